const port = (id, rest) => ({ id, title: id, type: "text", ...rest });
const input = (id, value) => port(id, { inputType: "text", value });

function node(id, index, type, collection, inputs, output) {
  const data = { title: `The ${id}`, description: "", collection, inputs, outputs: [port(output, { type: "object" })] };
  return { id, type, position: { x: 400 * index, y: 0 }, data };
}

function codeNode(id, index) {
  const inputs = [input("python_code", "output_data = 1"), input("input_data", "")];
  return node(id, index, "code_node", "compute", inputs, "output_data");
}

function flow(frontendFields) {
  const feed = node("feed", 0, "x_listener_node", "input", [input("accounts", ["news"])], "latest_tweets");
  const nodes = [feed, codeNode("calc", 1), codeNode("report", 2)].map((each) => ({ ...each, ...frontendFields }));
  const edges = [
    { id: "e1", source: "feed", sourceHandle: "latest_tweets", target: "calc", targetHandle: "input_data" },
    { id: "e2", source: "calc", sourceHandle: "output_data", target: "report", targetHandle: "input_data" },
  ];
  return `${JSON.stringify({ name: "Example", nodes, edges }, null, 2)}\n`;
}

/** A Weather workflow: feed -> calc -> report. */
export const ESSENTIAL = flow({});
/** The same with six frontend fields. */
export const FULL = flow({ selected: false, dragging: false });

function agents() {
  const nodes = ["Agent:Lead", "Agent:Helper", "Tool:Search", "Message:Reply"].map((id, index) => {
    const [label, name] = id.split(":");
    return {
      id,
      type: `${label.toLowerCase()}Node`,
      position: { x: 400 * index, y: 0 },
      data: { label, name, form: {} },
    };
  });
  const edges = [
    ["agentBottom", "Agent:Helper", "agentTop"],
    ["tool", "Tool:Search", "end"],
    ["start", "Message:Reply", "end"],
  ].map(([sourceHandle, target, targetHandle]) => ({
    id: target,
    source: "Agent:Lead",
    sourceHandle,
    target,
    targetHandle,
  }));
  const component = (name, upstream, downstream) => ({
    obj: { component_name: name, params: {} },
    upstream,
    downstream,
  });
  const components = {
    "Agent:Lead": component("Agent", [], ["Message:Reply"]),
    "Message:Reply": component("Message", ["Agent:Lead"], []),
  };
  return JSON.stringify({ graph: { nodes, edges }, components }, null, 2);
}

/** A RAGFlow agent with a sub-agent, a tool and a next step. */
export const AGENTS = agents();
