import { findingsOf } from "../../support/harness";

const withModel = (id, form) => (/^(Agent|Categorize):/.test(id) ? { ...form, llm_id: "model@Vendor" } : form);

/** A node as `[id, form, parentId]`, and an edge as `[source, target, sourceHandle]`. */
export function canvas(nodes, edges) {
  return {
    nodes: nodes.map(([id, form = {}, parentId], index) => ({
      id,
      type: id === "begin" || id === "File" ? "beginNode" : "ragNode",
      position: { x: index * 300, y: 0 },
      data: {
        label: id === "begin" ? "Begin" : id.split(":")[0],
        name: id.split(":").at(-1),
        form: withModel(id, form),
      },
      ...(parentId && { parentId, extent: "parent" }),
    })),
    edges: edges.map(([source, target, sourceHandle = "start"]) => {
      const targetHandle = sourceHandle === "agentBottom" ? "agentTop" : "end";
      const id = `xy-edge__${source}${sourceHandle}-${target}${targetHandle}`;
      return { id, source, sourceHandle, target, targetHandle };
    }),
  };
}

/** A full DSL whose two copies agree. */
export function dsl(nodes, edges) {
  const targets = (id, test) => edges.filter(([from, , by = "start"]) => from === id && test(by)).map(([, to]) => to);
  const paramsOf = (id) => {
    const { items, ...params } = withModel(id, nodes.find(([other]) => other === id)[1] ?? {});
    if (params.tools) {
      const entry = (sub) => ({ component_name: "Agent", id: sub, name: sub.split(":")[1], params: paramsOf(sub) });
      params.tools = [...params.tools, ...targets(id, (by) => by === "agentBottom").map(entry)];
      params.exception_goto = targets(id, (by) => by === "agentException");
    }
    const category = ({ name, uuid, description, examples }) => [
      name,
      { description, examples: examples.map(({ value }) => value), to: targets(id, (by) => by === uuid) },
    ];
    return items ? { ...params, category_description: Object.fromEntries(items.map(category)) } : params;
  };
  const isRun = ([id]) => !/^(Tool|Note):/.test(id) && !edges.some(([, to, by]) => to === id && by === "agentBottom");
  const component = ([id, , parentId]) => ({
    obj: { component_name: id === "begin" ? "Begin" : id.split(":")[0], params: paramsOf(id) },
    downstream: targets(id, (by) => !["agentBottom", "tool", "agentException"].includes(by)),
    upstream: edges.filter(([, to]) => to === id).map(([from]) => from),
    ...(parentId && { parent_id: parentId }),
  });
  const components = Object.fromEntries(nodes.filter(isRun).map((node) => [node[0], component(node)]));
  const globals = { "sys.query": "", "sys.conversation_turns": 0, "sys.files": [], "env.tone": "dry" };
  const value = { components, graph: canvas(nodes, edges), globals, history: [], path: [], retrieval: [] };
  return JSON.parse(JSON.stringify(value));
}

export const chain = () =>
  dsl(
    [
      ["begin", { inputs: { topic: { type: "line" } } }],
      ["Agent:Writer", { sys_prompt: "Write on {begin@topic}.", temperature: 0.1, tools: [] }],
      ["Message:Reply", { content: ["{Agent:Writer@content}"] }],
    ],
    [
      ["begin", "Agent:Writer"],
      ["Agent:Writer", "Message:Reply"],
    ],
  );

const search = (api_key = "") => ({ component_name: "TavilySearch", id: "TavilySearch:Web", params: { api_key } });

export const team = (key?) =>
  dsl(
    [
      ["begin"],
      ["Agent:Lead", { sys_prompt: "Lead.", exception_method: "goto", tools: [search()] }],
      ["Tool:LeadBox"],
      ["Agent:Scout", { sys_prompt: "Look up {sys.query}.", tools: [search(key)] }],
      ["Tool:ScoutBox"],
      ["Agent:Intern", { sys_prompt: "Help.", tools: [] }],
      ["Message:Reply", { content: ["{Agent:Lead@content}"] }],
      ["Message:Sorry", { content: ["Sorry."] }],
    ],
    [
      ["begin", "Agent:Lead"],
      ["Agent:Lead", "Tool:LeadBox", "tool"],
      ["Agent:Lead", "Agent:Scout", "agentBottom"],
      ["Agent:Scout", "Tool:ScoutBox", "tool"],
      ["Agent:Scout", "Agent:Intern", "agentBottom"],
      ["Agent:Lead", "Message:Reply"],
      ["Agent:Lead", "Message:Sorry", "agentException"],
    ],
  );

const when = (value, to) => ({ items: [{ cpn_id: "sys.query", operator: "=", value }], to });
const item = (name) => ({ name, uuid: `uuid-${name}`, description: name, examples: [{ value: `so ${name}` }] });

export const branches = () =>
  dsl(
    [
      ["begin"],
      [
        "Switch:Fork",
        { conditions: [when("a", ["Message:A"]), when("b", ["Message:B"])], end_cpn_ids: ["Categorize:Mood"] },
      ],
      ["Categorize:Mood", { query: "sys.query", items: [item("glad"), item("sad")] }],
      ["Message:A", { content: ["a"] }],
      ["Message:B", { content: ["b"] }],
    ],
    [
      ["begin", "Switch:Fork"],
      ["Switch:Fork", "Message:A", "Case 1"],
      ["Switch:Fork", "Message:B", "Case 2"],
      ["Switch:Fork", "Categorize:Mood", "end_cpn_ids"],
      ["Categorize:Mood", "Message:A", "uuid-glad"],
      ["Categorize:Mood", "Message:B", "uuid-sad"],
    ],
  );

export const LOOP_NODES = [
  ["begin"],
  ["Iteration:Each", { items_ref: "sys.files", outputs: { all: { ref: "Message:Inner@content" } } }],
  ["IterationItem:Start", {}, "Iteration:Each"],
  ["Message:Inner", { content: ["{IterationItem:Start@item} {item}"] }, "Iteration:Each"],
  ["Message:After", { content: ["{Iteration:Each@all}"] }],
];

export const LOOP_EDGES = [
  ["begin", "Iteration:Each"],
  ["IterationItem:Start", "Message:Inner"],
  ["Iteration:Each", "Message:After"],
];

export const loop = () => dsl(LOOP_NODES, LOOP_EDGES);

export const nodeOf = (value, id) => value.graph.nodes.find((node) => node.id === id);
export const formOf = (value, id) => nodeOf(value, id).data.form;
export const paramsOf = (value, id) => value.components[id].obj.params;

export function without(value, ...keys) {
  return Object.fromEntries(Object.entries(value).filter(([key]) => !keys.includes(key)));
}

export function changed(value, change) {
  change(value);
  return value;
}

export const brief = (findings) => findings.map(({ severity, rule, pointer }) => `${severity} ${rule} ${pointer}`);
/** For tests of the file's own structure, whose nodes are neither all connected nor all filled in. */
export const STRUCTURE = {
  rules: Object.fromEntries(
    ["unreachable-node", "missing-input", "unusable-setting", "unknown-node-type", "missing-components"].map((id) => [
      id,
      "off",
    ]),
  ),
};

export const summaryOf = (value) => brief(findingsOf(JSON.stringify(value), STRUCTURE));
export const inBoth = (value, id, change) =>
  changed(value, () => [formOf(value, id), paramsOf(value, id)].forEach(change));
