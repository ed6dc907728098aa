// Seeded chatflows that need no model and no network, in which every node leaves its mark on the reply.
import { createHash } from "node:crypto";
import { makeRandom, pick } from "../../server/src/util/random";
import * as build from "../unit/dify/build";

const { aggregator, answer, app, container, edge, ifElse, node, path, start, template, variable } = build;

/** Each takes the node before it and the value so far, and gives its nodes and edges. Its last node has the new value. */
const BLOCKS = {
  step: (id, from, value) => [[template(id(0), "s({{ v0 }})", value)], path(from, id(0))],
  choice: (id, from, value) => [
    [
      ifElse(id(0), ["1", "flag"]),
      template(id(1), "y({{ v0 }})", value),
      template(id(2), "n({{ v0 }})", value),
      aggregator(id(3), [id(1), "output"], [id(2), "output"]),
    ],
    [
      edge(from, id(0)),
      edge(id(0), id(1), "true"),
      edge(id(0), id(2), "false"),
      edge(id(1), id(3)),
      edge(id(2), id(3)),
    ],
  ],
  parallel: (id, from, value) => [
    [
      template(id(0), "a({{ v0 }})", value),
      template(id(1), "b({{ v0 }})", ["env", "greeting"]),
      template(id(2), "{{ v0 }}+{{ v1 }}", [id(0), "output"], [id(1), "output"]),
    ],
    [...path(from, id(0), id(2)), ...path(from, id(1), id(2))],
  ],
  guarded(id, from, value) {
    const risky = template(id(0), "g({{ v0 }}{{ 1 / (v1 == 'yes') }})", value, ["1", "flag"]);
    risky.data.error_strategy = "fail-branch";
    return [
      [
        risky,
        template(id(1), "ok({{ v0 }})", [id(0), "output"]),
        template(id(2), "failed({{ v0 }})", value),
        aggregator(id(3), [id(1), "output"], [id(2), "output"]),
      ],
      [...path(from, id(0), id(1), id(3)), edge(id(0), id(2), "fail-branch"), edge(id(2), id(3))],
    ];
  },
  iteration: (id, from, value) => [
    [
      ...container(id(0), "iteration", { iterator_selector: ["env", "items"], output_selector: [id(1), "output"] }, [
        template(id(1), "i({{ v0 }})", [id(0), "item"]),
      ]),
      template(id(2), "{{ v0 }}{{ v1 }}", value, [id(0), "output"]),
    ],
    [...path(from, id(0), id(2)), edge(`${id(0)}start`, id(1))],
  ],
  loop(id, from, value) {
    const counter = { label: "count", value: "0", value_type: "constant", var_type: "number" };
    const settings = { break_conditions: [], logical_operator: "and", loop_count: 3, loop_variables: [counter] };
    const increment = { input_type: "constant", operation: "+=", value: 1, variable_selector: [id(0), "count"] };
    return [
      [
        ...container(id(0), "loop", settings, [node(id(1), "assigner", { items: [increment], version: "2" })]),
        template(id(2), "{{ v0 }}x{{ v1 }}", value, [id(0), "count"]),
      ],
      [...path(from, id(0), id(2)), edge(`${id(0)}start`, id(1))],
    ];
  },
};

function soundFlow(random) {
  const [nodes, edges] = [[start("1", ["topic", "flag"])], []];
  let value = ["1", "topic"];
  for (let block = 1; block <= 4; block++) {
    const [more, wires] = pick(random, Object.values(BLOCKS))((index) => `${block}0${index}`, value[0], value);
    nodes.push(...more);
    edges.push(...wires);
    value = [more.at(-1).id, "output"];
  }
  nodes.push(answer("9", `{{#${value.join(".")}#}} {{#env.greeting#}}`));
  edges.push(edge(value[0], "9"));
  const variables = [variable("greeting", "hi"), variable("items", ["p", "q"], "array[string]")];
  return JSON.parse(JSON.stringify(app(nodes, edges, { environment_variables: variables })));
}

/** Each changes a flow in place. `any` picks an item, and gives up on the change if there is none. */
const CHANGES = {
  none() {},
  "edge to a missing node": ({ edges, any }) => (any(edges).target = "404"),
  "edge left out": ({ edges, any }) => edges.splice(edges.indexOf(any(edges)), 1),
  "numeric node id": ({ templates, any }) => (any(templates).id *= 1),
  "numeric edge end": ({ edges, any }) => (any(edges).target *= 1),
  "boolean handle": ({ edges, any }) => (any(edges.filter((each) => each.sourceHandle === "true")).sourceHandle = true),
  "null handle": ({ edges, any }) => (any(edges).sourceHandle = null),
  "wrong branch": ({ branches, any }) => (any(branches).sourceHandle = "else"),
  "branch without a handle": ({ branches, any }) => delete any(branches).sourceHandle,
  "numeric version": ({ templates, any }) => (any(templates).data.version = 1),
  "required key left out": ({ templates, any }) => delete any(templates).data.variables,
  "unconnected node without a required key": ({ nodes }) => nodes.push(node("8", "answer")),
  "repeated node id": ({ nodes, templates, any }) => nodes.push(template(any(templates).id, "twin")),
  cycle: ({ edges, outer, any }) => edges.push(edge("9", any(outer).id)),
  "self-edge": ({ edges, outer, any }, { id } = any(outer)) => edges.push(edge(id, id)),
  "unreachable node feeds a live one": ({ nodes, edges, outer, any }) => {
    edges.push(edge("8", any(outer).id));
    nodes.push(template("8", "stray"));
  },
  "dead text reference": ({ reply }) => (reply.answer = reply.answer.replace(/#\d+/, "#404")),
  "wrong output in a text": ({ reply }) => (reply.answer = reply.answer.replace(".output", ".text")),
  "dead variable": ({ reply }) => (reply.answer = reply.answer.replace("greeting", "greting")),
  "spaces in a reference": ({ reply }) => (reply.answer = reply.answer.replace("{{#", "{{# ")),
  "reference without its marks": ({ reply }) => (reply.answer = reply.answer.replaceAll("#", "")),
  "reference in a template": ({ templates, any }) => (any(templates).data.template += "{{#1.topic#}}"),
  "dead selector": ({ selectors, any }) => (any(selectors)[0] = "404"),
  "wrong output in a selector": ({ selectors, any }) => (any(selectors)[1] = "result"),
  "selector in one piece": ({ selectors, any }, list = any(selectors)) => list.splice(0, 2, list.join(".")),
  "selector of a later node": ({ selectors, any }) => any(selectors).splice(0, 2, "9", "answer"),
  "dead container start": ({ containers, any }) => (any(containers).data.start_node_id = "404"),
  "edge from a child to its container": ({ edges, children, any }, child = any(children)) =>
    edges.push(edge(child.id, child.parentId)),
  "edge out of a container": ({ edges, children, any }, child = any(children)) =>
    (edges.find(({ source }) => source === child.parentId).source = child.id),
  "wrong comparison": ({ nodes, any }) =>
    (any(nodes.filter(({ data }) => data.cases)).data.cases[0].conditions[0].comparison_operator = "=="),
  "no start": ({ nodes }) => (nodes[0].data = template("1", "x").data),

  // Those that the engine does not mind.
  "unconnected node": ({ nodes }) => nodes.push(template("8", "{{ v0 }}", ["404", "text"])),
  "other handle without branches": ({ edges }) => (edges[0].sourceHandle = "out"),
  "no handles": ({ edges }) => delete edges[0].sourceHandle && delete edges[0].targetHandle,
  "no drawing": ({ nodes }) => nodes.forEach((each) => delete each.position && delete each.type),
  "stale kind on an edge": ({ edges, any }) => (any(edges).data = { sourceType: "llm" }),
  "dead leftover": ({ reply }) => (reply.variables = [{ value_selector: ["404", "text"], variable: "old" }]),
  note: ({ nodes }) => nodes.push(node("8", "", { text: "{{#404.text#}}" }, { type: "custom-note" })),
  "child before its container": ({ nodes }) => nodes.reverse(),
};

export const SEEDS = Array.from({ length: Object.keys(CHANGES).length * 5 }, (_, seed) => seed);

/** A sound flow, and the same with one change. */
export function generateFlow(seed) {
  const random = makeRandom(seed);
  const [change, make] = Object.entries(CHANGES)[seed % Object.keys(CHANGES).length];
  for (;;) {
    const sound = soundFlow(random);
    const changed = structuredClone(sound);
    try {
      make(partsOf(changed.workflow.graph, random));
      return { change, sound, changed };
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
    }
  }
}

function partsOf({ nodes, edges }, random) {
  const templates = nodes.filter(({ data }) => data.template);
  return {
    nodes,
    edges,
    templates,
    outer: templates.filter(({ parentId }) => !parentId),
    containers: nodes.filter(({ data }) => data.start_node_id),
    children: nodes.filter(({ data }) => data.iteration_id ?? data.loop_id),
    branches: edges.filter(({ sourceHandle }) => sourceHandle !== "source"),
    selectors: templates.map(({ data }) => data.variables[0].value_selector),
    reply: nodes.at(-1).data,
    any(items) {
      if (items.length === 0) throw new RangeError("This flow has no place for the change.");
      return pick(random, items);
    },
  };
}

export const digestOf = (value) => createHash("sha256").update(JSON.stringify(value)).digest("hex").slice(0, 8);
