// Seeded agentflows that need no model, and ways to break them. Whether the result runs rightly is for Flowise to say.
import { createHash } from "node:crypto";
import { makeRandom } from "../../server/src/util/random";
import { addCondition, addReply, addStart, Canvas, tokenFor } from "./canvas.mjs";

const MAX_DECISIONS = 3;

class Generator {
  canvas = new Canvas();
  decisions = 0;

  constructor(random) {
    this.random = random;
    this.start = addStart(this.canvas, { startState: [{ key: "topic", value: "tea" }] });
    this.sequence([{ node: this.start }], { earlier: [], keys: ["topic"], depth: 0 }, 2 + this.below(3));
  }

  below = (limit) => Math.floor(this.random() * limit);
  pick = (items) => items[this.below(items.length)];

  /** `ends` are the outputs that lead here. `place` tells what has certainly run. Gives the outputs that lead on. */
  sequence(ends, place, length) {
    for (let index = 0; index < length; index++) {
      const canNest = place.depth < 2;
      const canDecide = canNest && this.decisions < MAX_DECISIONS;
      const kinds = [
        ...["step", "step", "step"],
        ...(canDecide ? ["condition", "condition"] : []),
        ...(canDecide && !place.parent && this.below(2) ? ["approval"] : []),
        ...(canNest ? ["parallel"] : []),
        ...(canNest && !place.parent ? ["iteration"] : []),
      ];
      ends = this[this.pick(kinds)](ends, place);
    }
    if (place.depth === 0 && this.below(3) === 0) this.loop(ends, place);
    return ends;
  }

  after(ends, node) {
    for (const { node: source, output } of ends) this.canvas.connect(source, node, { output });
    return node;
  }

  inside = (place, more) => ({
    ...place,
    earlier: [...place.earlier],
    keys: [...place.keys],
    depth: place.depth + 1,
    ...more,
  });

  step(ends, place) {
    const variables = [
      "question",
      `$flow.state.${this.pick(place.keys)}`,
      ...place.earlier.map(({ id }) => id),
      ...(place.parent ? ["$iteration"] : []),
    ];
    const text = `on {{ ${this.pick(variables)} }}`;
    const key = `key${this.canvas.nodes.length}`;
    const node = this.below(2)
      ? addReply(this.canvas, text, place.parent)
      : this.canvas.add(
          "customFunctionAgentflow",
          {
            customFunctionInputVariables: [{ variableName: "text", variableValue: text }],
            customFunctionJavascriptFunction: "return `(${$text})`;",
            customFunctionUpdateState: [{ key, value: "{{ output }}" }],
          },
          { parent: place.parent },
        );
    if (node.data.name === "customFunctionAgentflow") place.keys.push(key);
    place.earlier.push(node);
    return [{ node: this.after(ends, node) }];
  }

  branches(decision, place) {
    this.decisions++;
    const ends = decision.data.outputAnchors.map((_, output) => {
      const branch = this.inside(place);
      return this.sequence(this.step([{ node: decision, output }], branch), branch, this.below(2));
    });
    return this.below(3) ? ends.flat() : this.pick(ends);
  }

  condition(ends, place) {
    return this.branches(this.after(ends, addCondition(this.canvas, 2 + this.below(2), place.parent)), place);
  }

  approval(ends, place) {
    const inputs = { humanInputDescriptionType: "fixed", humanInputDescription: "Go on?" };
    return this.branches(this.after(ends, this.canvas.add("humanInputAgentflow", inputs, { outputs: [0, 1] })), place);
  }

  parallel(ends, place) {
    const fork = this.step(ends, place);
    return this.step(
      [0, 1].flatMap(() => this.sequence(fork, this.inside(place), 1 + this.below(2))),
      place,
    );
  }

  iteration(ends, place) {
    const parent = this.after(ends, this.canvas.add("iterationAgentflow", { iterationInput: '["a", "b"]' }));
    this.sequence([], this.inside(place, { parent, earlier: [] }), 1 + this.below(2));
    place.earlier.push(parent);
    return [{ node: parent }];
  }

  loop(ends, place) {
    const target = this.pick(place.earlier);
    // A loop through a pause would ask for ever: the count starts afresh when the run resumes.
    if (!target || this.canvas.named("humanInputAgentflow").length > 0) return;
    this.after(ends, this.canvas.add("loopAgentflow", { loopBackToNode: `${target.id}-Back`, maxLoopCount: 2 }));
  }

  /** Gives the name of the fault that it made. */
  damage() {
    const { canvas, pick, start } = this;
    const { nodes, edges } = canvas;
    const one = (name) => pick(canvas.named(`${name}Agentflow`));
    const [reply, condition, iteration, loop] = ["directReply", "condition", "iteration", "loop"].map(one);
    const [node, edge] = [pick(nodes.slice(1)), pick(edges)];
    const child = pick(nodes.filter(({ parentNode }) => parentNode));
    const later = (than, test = () => true) => pick(nodes.slice(nodes.indexOf(than) + 1).filter(test));
    const isBeside = (other) => (each) =>
      each.parentNode === other.parentNode &&
      !edges.some(({ source, target }) => source === other.id && target === each.id);
    const [next, outer] = [later(node, isBeside(node)), child && later(child, ({ parentNode }) => !parentNode)];
    const branches = edges.filter(({ source }) => source === condition?.id);
    const say = (variable) => reply && (() => (reply.data.inputs.directReplyMessage = `on {{ ${variable} }}`));
    const faults = {
      "stray node": () => addReply(canvas, "stray"),
      "second start": () => canvas.connect(addStart(canvas), node),
      "no start": () => {
        nodes.shift();
        canvas.edges = edges.filter(({ source }) => source !== start.id);
      },
      "no input type": () => delete start.data.inputs.startInputType,
      "lost edge": () => edges.splice(edges.indexOf(edge), 1),
      "extra edge": next && (() => canvas.connect(node, next)),
      "shared target":
        condition &&
        (() => Object.assign(branches[1], { target: branches[0].target, targetHandle: branches[0].target })),
      "shared exit":
        condition &&
        (() => {
          const exit = addReply(
            canvas,
            "exit",
            nodes.find(({ id }) => id === condition.parentNode),
          );
          condition.data.inputs.conditions.push({
            ...condition.data.inputs.conditions[0],
            value2: tokenFor(condition, branches.length - 1),
          });
          condition.data.outputAnchors.push({ id: `${condition.id}-output-${branches.length}`, name: branches.length });
          canvas.connect(condition, this.below(2) ? exit : nodes.find(({ id }) => id === branches[0].target), {
            output: branches.length,
          });
          if (!edges.some(({ target }) => target === exit.id)) nodes.pop();
        }),
      "branch fans out":
        condition &&
        (() =>
          canvas.connect(
            condition,
            addReply(
              canvas,
              "also",
              nodes.find(({ id }) => id === condition.parentNode),
            ),
          )),
      "lost condition": condition && (() => condition.data.inputs.conditions.pop()),
      "unknown operation":
        condition &&
        (() => (condition.data.inputs.conditions[0].operation = pick(["includes", "equals", "greaterThan"]))),
      "misspelt component": () => (node.data.name = node.data.name.replace("Agentflow", "Agentflw")),
      "invented component": () => (node.data.name = "summariseAgentflow"),
      "reference to any node": say(pick(nodes).id),
      "reference to a later node": reply && later(reply) && say(later(reply).id),
      "reference to a deleted node": say("llmAgentflow_99"),
      "undeclared state": say("$flow.state.subject"),
      "any key of the state":
        one("customFunction") &&
        say(`$flow.state.${one("customFunction").data.inputs.customFunctionUpdateState[0].key}`),
      "item anywhere": say("$iteration"),
      "misspelt variable": say("qestion"),
      "edge leaves iteration": outer && (() => canvas.connect(child, outer)),
      "edge enters iteration": child && (() => canvas.connect(start, child)),
      "child without extent": child && (() => delete child.extent),
      "iteration over text": iteration && (() => (iteration.data.inputs.iterationInput = "a, b")),
      "loop to a deleted node": loop && (() => (loop.data.inputs.loopBackToNode = "llmAgentflow_99-Gone")),
      "loop to any node":
        loop &&
        (() =>
          (loop.data.inputs.loopBackToNode = `${pick(nodes.filter((each) => !each.parentNode && each !== loop)).id}-Any`)),
      "empty inputParams": () => (node.data.inputParams = []),
      "no inputParams": () => delete node.data.inputParams,
    };
    const [name, apply] = pick(Object.entries(faults).filter(([, each]) => each));
    apply();
    return name;
  }
}

/** Every second one is damaged. The others can still meet the engine's own limits. */
export function generateFlow(seed) {
  const generator = new Generator(makeRandom(seed));
  const fault = seed % 2 === 0 ? "none" : generator.damage();
  return { fault, text: JSON.stringify(generator.canvas) };
}

export const SEEDS = [...Array(300).keys()];

/** Ties a recorded verdict to the very text that the server was given. */
export const digestOf = (text) => createHash("sha256").update(text).digest("hex").slice(0, 8);
