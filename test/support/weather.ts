// Small, valid Weather flows for tests to break.
let placed = 0;

export const input = (id, value, more = {}) => ({ id, title: id, type: "text", inputType: "text", value, ...more });
export const output = (id, more = {}) => ({ id, title: id, type: "object", ...more });

export function node(id, type, values = {}, outputs = [], more = {}) {
  const inputs = Array.isArray(values) ? values : Object.entries(values).map(([name, value]) => input(name, value));
  const ports = outputs.map((port) => (typeof port === "string" ? output(port) : port));
  const data = { title: id, description: "", collection: "compute", inputs, outputs: ports };
  return { position: { x: 600 * placed++, y: 0 }, id, type, version: "latest", data, ...more };
}

export function edge(from, to, more = {}) {
  const [[source, sourceHandle], [target, targetHandle]] = [from.split(":"), to.split(":")];
  const id = `edge_${source}_${sourceHandle}_to_${target}_${targetHandle}`;
  return { id, source, target, sourceHandle, targetHandle, ...more };
}

export const flow = (nodes, edges = []) => ({ name: "Test", nodes, edges });
export const feed = (id = "feed") => node(id, "x_listener_node", { accounts: ["news"] }, ["latest_tweets"]);
export const code = (id) => node(id, "code_node", { python_code: "pass", input_data: "" }, ["output_data"]);

export function buy(values = {}) {
  const usual = { buy_token: "APT", base_token: "USDC", amount_in_human_readable: "25", vault: { chain: "aptos" } };
  return node("buy", "buy_node", { ...usual, ...values }, ["trade_receipt"]);
}

/** A feed wired to a code node. */
export const pair = () => flow([feed(), code("calc")], [edge("feed:latest_tweets", "calc:input_data")]);
