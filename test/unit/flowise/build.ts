export const mirror = (id) => `{{${id}.data.instance}}`;
export const connect = (source, sourceHandle, target, targetHandle) => ({
  id: [source, sourceHandle, target, targetHandle].join("-"),
  source,
  sourceHandle,
  target,
  targetHandle,
});

export const component = (id, inputs = {}) => ({
  id,
  type: "customNode",
  position: { x: 0, y: 0 },
  data: {
    id,
    name: "conversationChain",
    category: "Chains",
    inputParams: [{ id: `${id}-input-login-password`, name: "login", type: "password", optional: true }],
    inputAnchors: [
      { id: `${id}-input-model-Model`, name: "model", type: "Model", optional: true },
      { id: `${id}-input-tools-Tool`, name: "tools", type: "Tool", list: true, optional: true },
      { id: `${id}-input-memory-Memory`, name: "memory", type: "Memory", optional: true },
    ],
    outputAnchors: [
      { name: "output", options: [{ id: `${id}-output-part-Model|Tool`, name: "part", type: "Model | Tool" }] },
    ],
    inputs,
  },
});
export const supply = (source, target, input = "model-Model") =>
  connect(source, `${source}-output-part-Model|Tool`, target, `${target}-input-${input}`);
export const chatflow = (id = "part_1") => ({
  nodes: [
    component(id),
    component("part_10", { model: mirror(id), tools: [mirror(id)], values: `{"a":"${mirror(id)}"}` }),
  ],
  edges: [supply(id, "part_10"), supply(id, "part_10", "tools-Tool")],
});

export const step = (id, inputs = {}, more = {}) => ({
  id,
  type: "agentFlow",
  position: { x: 0, y: 0 },
  data: {
    id,
    name: "llmAgentflow",
    version: 0,
    label: "Step",
    inputParams: [],
    inputAnchors: [],
    outputAnchors: [{ id: `${id}-output-0`, name: 0 }],
    inputs,
  },
  ...more,
});
function start() {
  const node = step("startAgentflow_0", { startInputType: "chatInput" });
  node.data.name = "startAgentflow";
  return node;
}
export const next = (source, target) => connect(source, `${source}-output-0`, target, target);
export const agentflow = (id = "llmAgentflow_0") => ({
  nodes: [
    step(id),
    step("llmAgentflow_1", {
      messages: [
        { content: `<span data-id="${id}.output.a" data-label="${id}">{{ ${id}.output.a }}</span> {{${id}}}` },
      ],
      prose: "llmAgentflow_0 is not {{ question }}, {{ $flow.state.a_1 }} or {{ name }}",
      loopBackToNode: `${id}-Step`,
    }),
    start(),
  ],
  edges: [next(id, "llmAgentflow_1"), next("startAgentflow_0", id)],
});
