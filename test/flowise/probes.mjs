// Single flows for what the generator does not make: chatflows, sequential agents and stale handles.
import { addCondition, addReply, addStart, Canvas } from "./canvas.mjs";

/** Nothing in these flows gets as far as asking the model. */
const addModel = (canvas) =>
  canvas.add(
    "chatOllama",
    { modelName: "none", baseUrl: "file:///none" },
    { outputs: ["chatOllama-BaseChatModel|BaseLanguageModel"] },
  );

function functions(change) {
  const canvas = new Canvas();
  const first = canvas.add("customFunction", { javascriptFunction: 'return "tea";' }, { outputs: ["output-json"] });
  const last = canvas.add("customFunction", {
    javascriptFunction: 'if ($drink !== "tea") throw "No tea"; return $drink;',
    functionInputVariables: `{"drink":"{{${first.id}.data.instance}}"}`,
  });
  last.data.outputs.output = "EndingNode";
  change({ canvas, first, last, edge: canvas.connect(first, last, { input: "functionInputVariables" }) });
  return { type: "CHATFLOW", canvas };
}

function chain(template, change) {
  const canvas = new Canvas();
  const prompt = canvas.add("promptTemplate", { template }, { outputs: ["promptTemplate-BasePromptTemplate"] });
  const node = canvas.add("llmChain");
  node.data.outputs.output = "llmChain";
  canvas.connect(prompt, node, { input: "prompt" });
  if (change !== "no model") canvas.connect(addModel(canvas), node, { input: "model" });
  return { type: "CHATFLOW", canvas };
}

function sequential({ names = ["one", "two"], starts = 1, hasEnd = true, isOpen }) {
  const canvas = new Canvas();
  const model = addModel(canvas);
  let ends = Array.from({ length: starts }, () => canvas.add("seqStart", {}, { outputs: ["seqStart-Start"] }));
  for (const start of ends) canvas.connect(model, start, { input: "model" });
  const add = (name, inputs) => {
    const node = canvas.add(name, inputs, { outputs: [`${name}-CustomFunction`] });
    for (const end of ends) canvas.connect(end, node, { input: "sequentialNode" });
    ends = [node];
  };
  for (const functionName of names)
    add("seqCustomFunction", { functionName, javascriptFunction: 'return "done";', returnValueAs: "aiMessage" });
  if (isOpen) {
    add("seqCondition", {
      conditionName: "check",
      conditionFunction: 'return "Open";',
      selectedConditionFunctionTab_seqCondition_4: "conditionFunction",
    });
    const options = ["Closed", "Open"].map((label) => ({
      id: `${ends[0].id}-output-${label}-Condition`,
      name: label,
      label,
    }));
    ends[0].data.outputAnchors = [{ name: "output", options }];
  }
  if (hasEnd) add("seqEnd", {});
  return { type: "MULTIAGENT", canvas };
}

function replying(change) {
  const canvas = new Canvas();
  change({ canvas, edge: canvas.connect(addStart(canvas), addReply(canvas, "Hello")) });
  return { type: "AGENTFLOW", canvas };
}

/** Each with the findings, of at least a warning, that it must draw. */
export const PROBES = {
  "a chatflow": [functions(() => undefined)],
  "a chatflow with a stale handle": [functions(({ edge }) => (edge.sourceHandle += "|Old")), "warning unknown-handle"],
  "a chatflow with no end": [functions(({ last }) => (last.data.outputs = {})), "error missing-end"],
  "a chatflow whose variables are no JSON": [
    functions(({ last }) => (last.data.inputs.functionInputVariables += "}")),
    "error malformed-json",
  ],
  "a chatflow that refers to an unconnected node": [
    functions(({ canvas, last }) => {
      const apart = canvas.add("customFunction", { javascriptFunction: 'return "tea";' });
      last.data.inputs.functionInputVariables = `{"drink":"{{${apart.id}.data.instance}}"}`;
    }),
    "warning unready-reference",
  ],
  "a chatflow with a cycle": [
    functions(({ canvas, first }) => {
      const other = canvas.add("customFunction", { javascriptFunction: "return 1;" }, { outputs: ["output-json"] });
      canvas.connect(other, first, { input: "functionInputVariables" });
      canvas.connect(first, other, { input: "functionInputVariables" });
    }),
    "error cycle",
  ],
  "a chain with no model": [chain("Say {what}", "no model"), "error missing-input"],
  "a prompt with two open variables": [chain("Say {what} to {whom}"), "warning unfilled-prompt"],
  "a prompt with one open variable twice": [chain("Say {what}, and {what} again"), "warning unfilled-prompt"],
  "sequential agents": [sequential({})],
  "sequential agents with one name": [sequential({ names: ["A step", "a step"] }), "error duplicate-step-name"],
  "sequential agents with two starts": [sequential({ starts: 2 }), "error extra-start"],
  "sequential agents with an open branch": [sequential({ isOpen: true }), "warning broken-branch"],
  "sequential agents with no end": [sequential({ hasEnd: false }), "error missing-end"],
  "an agentflow with stale handles": [
    replying(({ edge }) => Object.assign(edge, { sourceHandle: "old", targetHandle: "old" })),
    "warning unknown-handle",
    "warning unknown-handle",
  ],
  "an agentflow that ends at a condition": [
    replying(({ canvas }) => canvas.connect(canvas.nodes[1], addCondition(canvas, 2))),
  ],
};
