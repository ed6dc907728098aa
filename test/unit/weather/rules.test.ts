import { describe, expect, test } from "vitest";
import { check as checkText } from "../../../server/src";
import { findingsOf } from "../../support/harness";
import { makeFlow } from "../../support/make-flow.mjs";
import { buy, code, edge, feed, flow, input, node, output, pair } from "../../support/weather";

const check = (value, options = {}) => findingsOf(value, { dialect: "weather", ...options });
const summary = (value, options = {}) =>
  check(value, options).map(({ severity, rule, pointer }) => `${severity} ${rule} ${pointer}`);

/** The valid pair of nodes after a change. */
function broken(change) {
  const value = pair();
  change(value, value.nodes[0], value.edges[0]);
  return value;
}
const alone = (...args) => flow([node("a", ...args)]);
const model = (values) => node("ai", "ai_model_node", { model: "m", prompt: "p", ...values }, ["ai_response"]);
const feeding = (target, handle) => flow([feed(), target], [edge("feed:latest_tweets", `${target.id}:${handle}`)]);
const VALUE = "/nodes/0/data/inputs";

describe("working flows draw nothing", () => {
  test.each([
    ["two wired nodes", pair()],
    ["a parameter list", feeding(model({ parameters: [{ name: " posts " }] }), "posts")],
    ["a parameter object", feeding(model({ parameters: { posts: "" } }), "posts")],
    ["parameters as JSON text", feeding(model({ parameters: '[{"id": "posts"}]' }), "posts")],
    ["a slot of the prompt", feeding(model({ prompt: "Read {posts}" }), "posts")],
    ["a required input that only an edge fills", feeding(model({ prompt: null }), "prompt")],
    [
      "RECEIVING INPUT on a wired input",
      feeding(buy({ amount_in_human_readable: "RECEIVING INPUT" }), "amount_in_human_readable"),
    ],
    ["a search without accounts", alone("x_listener_node", { keywords: "apt", query_type: "search" })],
    [
      "ports that only the engine knows",
      alone("telegram_sender_node", { chat_id: "1", messages: "m" }, ["result", "error_handle"]),
    ],
    ["a declared extra output", alone("code_node", { python_code: "x", output_handles: ["extra"] }, ["extra"])],
    ["an input in another case", alone("code_node", { Python_Code: "x" })],
    ["a number as text", alone("chaincatcher_node", { content_type: "2", limit: "30" })],
    ["a percentage", flow([buy({ amount_in_human_readable: { mode: "spend_percent", value: "100" } })])],
    ["a version in data", broken((_, first) => ((first.data.version = "^1.2.3"), delete first.version))],
    ["build metadata", broken((_, first) => (first.version = "1.0.0+build-1"))],
    ["a placeholder for a secret", alone("private_key_node", { chain: "aptos", private_key: "${WALLET_KEY}" })],
  ])("%s", (_, value) => {
    expect(summary(value)).toEqual([]);
  });

  test("a generated flow has only frontend fields", () => {
    expect(new Set(check(JSON.stringify(makeFlow(3))).map(({ rule }) => rule))).toEqual(new Set(["frontend-field"]));
  });
});

describe("each fault is found once, at its place", () => {
  test.each([
    ["error missing-field /edges/0", broken((_, __, wire) => delete wire.id)],
    ["error missing-field /edges/0", broken((_, __, wire) => delete wire.targetHandle)],
    ["error missing-field /nodes/0", broken((_, first) => delete first.position)],
    ["error missing-field /nodes/0", broken((_, first) => delete first.data)],
    [
      "error missing-field /nodes/0/positon",
      broken((_, first) => ((first.positon = first.position), delete first.position)),
    ],
    ["error missing-field ", { name: "n", nodes: [feed()] }],
    ["warning missing-field ", broken((value) => delete value.name)],
    ["warning missing-field /nodes/0/data", broken((_, first) => delete first.data.title)],
    ["error invalid-field /nodes/0/position/x", broken((_, first) => (first.position.x = "-900"))],
    ["error invalid-field /nodes/2", broken((value) => value.nodes.push(null))],
    ["error invalid-field /edges/0/source", broken((_, __, wire) => (wire.source = ""))],
    ["warning invalid-field /name", broken((value) => (value.name = "n".repeat(101)))],
    ["warning invalid-field /thumbnailUrl", broken((value) => (value.thumbnailUrl = "data:image/gif;base64,AA"))],
    ["warning invalid-field /nodes", flow([])],
    [`warning invalid-field ${VALUE}/0/inputType`, broken((_, first) => (first.data.inputs[0].inputType = "button"))],
    [
      "error duplicate-id /nodes/1/id",
      flow([feed("x"), code("x"), code("y")], [edge("x:output_data", "y:input_data")]),
    ],
    [`error duplicate-id ${VALUE}/1/id`, broken((_, first) => first.data.inputs.push(first.data.inputs[0]))],
    ["error dangling-edge /edges/0/target", broken((_, __, wire) => (wire.target = "clac"))],
    ["error unknown-handle /edges/0/targetHandle", broken((_, __, wire) => (wire.targetHandle = "Input_Data"))],
    ["error unknown-handle /edges/0/targetHandle", broken((_, __, wire) => (wire.targetHandle = "calc__input_data"))],
    ["warning unknown-handle /edges/0/sourceHandle", broken((_, __, wire) => (wire.sourceHandle = "accounts"))],
    ["warning handle-suffix /edges/0/targetHandle", feeding(model({ prompt: null }), "prompt-handle")],
    ["warning duplicate-edge /edges/1", broken((value, _, wire) => value.edges.push({ ...wire, id: "again" }))],
    ["error cycle /edges/0", flow([code("a")], [edge("a:output_data", "a:input_data")])],
    ["warning unconnected-node /nodes/2/id", broken((value) => value.nodes.push(feed("lone")))],
    ["warning unknown-node-type /nodes/0/type", broken((_, first) => (first.type = "x_listner_node"))],
    ["warning retired-node-type /nodes/0/type", alone("dataset_input_node", { doc_link: "d" })],
    [
      "warning retired-port /nodes/0/data/outputs/0/id",
      flow(
        [node("f", "x_listener_node", { accounts: "a" }, ["latest tweets"]), code("c")],
        [edge("f:latest tweets", "c:input_data")],
      ),
    ],
    [`warning retired-port ${VALUE}/4/id`, flow([buy({ order_type: "limit" })])],
    [`warning unknown-input ${VALUE}/4/id`, flow([buy({ slipery: 1 })])],
    ["warning unknown-output /nodes/0/data/outputs/0/id", alone("code_node", { python_code: "x" }, ["outptu_data"])],
    ["warning missing-input /nodes/0/id", alone("price_node", { source: "coingecko", symbol: "aptos" })],
    ["warning missing-input /nodes/0/id", alone("x_listener_node", { keywords: "k", query_type: "user_timeline" })],
    [`warning empty-input ${VALUE}/0/value`, alone("x_listener_node", { accounts: [] })],
    [`warning empty-input ${VALUE}/0/value`, alone("ai_model_node", { model: "", prompt: "p" })],
    [`warning leftover-stand-in ${VALUE}/0/value`, flow([buy({ buy_token: "RECEIVING_INPUT" })])],
    [`warning invalid-value ${VALUE}/1/value`, alone("vault_node", { vault_address: "0x1", chain: "apots" })],
    [`warning invalid-value ${VALUE}/1/value`, alone("x_listener_node", { accounts: "a", limit: "101" })],
    [`warning invalid-value ${VALUE}/1/value`, alone("x_listener_node", { accounts: "a", query_type: "Latest" })],
    [
      `warning invalid-value ${VALUE}/1/value`,
      alone("x_listener_node", [input("accounts", "a"), input("limit", 9, { max: 5 })]),
    ],
    [`warning invalid-amount ${VALUE}/2/value`, flow([buy({ amount_in_human_readable: "0" })])],
    [
      `warning invalid-amount ${VALUE}/2/value/value`,
      flow([buy({ amount_in_human_readable: { mode: "percentage", value: "150" } })]),
    ],
    [
      `warning invalid-amount ${VALUE}/2/value/mode`,
      flow([buy({ amount_in_human_readable: { mode: "spend_pecent", value: "50" } })]),
    ],
    [
      `warning invalid-parameter ${VALUE}/2/value/0/value`,
      flow([model({ parameters: [{ name: "temperature", value: "3" }] })]),
    ],
    ["warning type-mismatch /edges/0", feeding(buy(), "vault")],
    ["warning missing-version /nodes/0/id", broken((_, first) => delete first.version)],
    ["error invalid-version /nodes/0/version", broken((_, first) => (first.version = "1.0"))],
    ["warning prerelease-version /nodes/0/version", broken((_, first) => (first.version = "1.0.0-beta.1"))],
    [
      "warning overlapping-nodes /nodes/1/position",
      broken((value, { position }) => (value.nodes[1].position = { x: position.x + 100, y: 60 })),
    ],
    ["warning id-mismatch /nodes/0/data/id", broken((_, first) => (first.data.id = "other"))],
    ["warning unroutable-id /nodes/0/id", flow([feed("a.1"), code("c")], [edge("a.1:latest_tweets", "c:input_data")])],
    [
      "warning deleted-port /nodes/0/data/outputs/0/isDeleted",
      broken((_, first) => (first.data.outputs = [output("latest_tweets", { isDeleted: true })])),
    ],
    [`warning exposed-secret ${VALUE}/1/value`, alone("x_listener_node", { accounts: "a", api_key: "hunter2hunter2" })],
  ])("%s (%#)", (expected, value) => {
    expect(summary(value)).toEqual([expected]);
  });
});

test("only the real cycle is reported, with its path", () => {
  const wires = ["a:b", "b:a", "c:a"].map((ends) => edge(`${ends[0]}:output_data`, `${ends[2]}:input_data`));
  expect(check(flow(["a", "b", "c"].map(code), wires)).map(({ message }) => message)).toEqual([
    expect.stringContaining('"a" → "b" → "a"'),
  ]);
});

test("a misspelt target is offered the node that was meant, before removal", () => {
  const [{ fixes }] = check(broken((_, __, wire) => (wire.target = "Calc")));
  expect(fixes.map(({ result }) => result.edges[0]?.target)).toEqual(["calc", undefined]);
});

test("a required input is added with its default", () => {
  const [{ fixes }] = check(alone("price_node", { source: "coingecko", symbol: "aptos" }));
  expect(check(fixes[0].result)).toEqual([]);
});

test("the user's own types are checked as declared", () => {
  const nodeTypes = {
    open_node: {},
    my_node: { inputs: [{ id: "speed", enum: ["slow"], required: true }], outputs: [] },
  };
  expect(summary(alone("open_node", { any: 1 }, ["thing"]), { nodeTypes })).toEqual([]);
  expect(summary(alone("my_node", { speed: "fast" }), { nodeTypes })).toEqual([
    `warning invalid-value ${VALUE}/0/value`,
  ]);
});

describe("node_type", () => {
  const fixesFor = (change) => {
    const finding = check(broken(change)).find(({ rule }) => rule.startsWith("bare-node-type"));
    return [finding.severity, ...finding.fixes.map(({ title, safe }) => (safe ? `${title}!` : title))];
  };
  const [ID, VISUAL] = ['Rename to "node_type_id"', 'Rename to "visual_type"'];

  test.each([
    [
      "for a missing type",
      (_, first) => ((first.node_type = first.type), delete first.type),
      ["error", 'Rename to "type"!', ID, VISUAL],
    ],
    ["beside the same type", (_, first) => (first.node_type = first.type), ["error", 'Remove "node_type"!']],
    ["beside another type", (_, first) => (first.node_type = "x"), ["error", ID, VISUAL, 'Remove "node_type"']],
    ["in data", (_, first) => (first.data.node_type = "x"), ["error", ID, VISUAL]],
    ["in a value", (_, first) => (first.data.inputs[0].value = [{ node_type: "x", visual_type: "y" }]), ["hint", ID]],
    ["below a custom key", (_, first) => (first.data.mine = { node_type: "x" }), ["hint", ID, VISUAL]],
  ])("%s", (_, change, expected) => {
    expect(fixesFor(change)).toEqual(expected);
  });
});

test("a chain of 50,000 nodes at one position, closed into a ring, is checked without recursion", () => {
  const size = 50_000;
  const nodes = Array.from({ length: size }, (_, index) => ({ ...code(`n${index}`), position: { x: 0, y: 0 } }));
  const edges = nodes.map(({ id }, index) => edge(`${id}:output_data`, `n${(index + 1) % size}:input_data`));
  const rules = checkText(JSON.stringify(flow(nodes, edges))).findings.map(({ rule }) => rule);
  expect(rules.filter((rule) => rule !== "overlapping-nodes")).toEqual(["cycle"]);
  expect(rules).toHaveLength(size);
});
