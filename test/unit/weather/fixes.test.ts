// What `--fix` and `--fix --unsafe` may and may not do to a whole file.
import { describe, expect, test } from "vitest";
import { check, convert, fix } from "../../../server/src";
import { findingsOf } from "../../support/harness";
import { buy, code, edge, feed, flow, input, node, pair } from "../../support/weather";

const options = { dialect: "weather" };
const fixed = (value, unsafe = true) => JSON.parse(fix(JSON.stringify(value), { ...options, unsafe }).text);
const inputsOf = ({ data }) => Object.fromEntries(data.inputs.map(({ id, value }) => [id, value]));
const renamed = (object, from, to) => {
  object[to] = object[from];
  delete object[from];
};

describe("a misspelt key costs no edge", () => {
  test.each([
    ["the list of nodes", (value) => renamed(value, "nodes", "Nodes")],
    ["a node's id", (value) => renamed(value.nodes[0], "id", "ids")],
    ["a port's id", (value) => renamed(value.nodes[0].data.outputs[0], "id", "ids")],
    ["a list of ports", (value) => renamed(value.nodes[1].data, "inputs", "inputss")],
    ["nodes by id", (value) => (value.nodes = { feed: value.nodes[0], calc: value.nodes[1] })],
  ])("%s", (_, spoil) => {
    const value = pair();
    spoil(value);
    expect(fixed(value).edges).toEqual(pair().edges);
  });
});

test("an input under its former name is renamed, and not added again", () => {
  const trade = buy();
  trade.data.inputs[2].id = "amount_in_human_readble";
  expect(fixed(flow([trade])).nodes[0].data.inputs).toEqual(buy().data.inputs);
});

test("a default never takes the place of a value under a misspelt name", () => {
  const price = node("price", "price_node", { source: "coingecko", data_type: "kline", symbl: "ethereum" });
  expect(inputsOf(fixed(flow([price])).nodes[0])).not.toHaveProperty("symbol");
});

test("an edge to a port that the type has gets that port, and is not rewired", () => {
  const sender = node("send", "telegram_sender_node", { account_to_send: "@me" });
  const value = flow([{ ...feed(), data: { ...feed().data, outputs: [] } }, sender]);
  value.edges = [edge("feed:latest_tweets", "send:messages")];
  const result = fixed(value);
  expect(result.edges).toEqual(value.edges);
  expect(findingsOf(result, options)).toEqual([]);
  expect(findingsOf(value, options).map(({ fixes }) => fixes[0].title)).toContain('Add the output "latest_tweets"');
});

test.each([
  ["token", "token"],
  ["to_tokne", "to_token"],
])("the handle %s becomes %s", (written, expected) => {
  const swap = node("swap", "swap_node", { from_token: "APT", to_token: "" });
  const value = flow([code("calc"), swap], [edge("calc:output_data", `swap:${written}`)]);
  expect(fixed(value).edges[0].targetHandle).toBe(expected);
});

test.each([
  ["aptos-testnet", "aptos-testnet"],
  ["btc", "btc"],
  ["Aptos", "aptos"],
  ["flow-evm", "flow_evm"],
])("the chain %s becomes %s", (written, expected) => {
  const vault = node("vault", "vault_node", { vault_address: "0x1", chain: written });
  expect(inputsOf(fixed(flow([vault])).nodes[0]).chain).toBe(expected);
});

test("a deleted port is not revived without a word", () => {
  const value = pair();
  value.nodes[1].data.outputs[0].isDeleted = true;
  expect(fixed(value)).toEqual(value);
});

test("wiring that is only in the wrong place is kept, and stays an error", () => {
  const { edges, ...mirrored } = pair();
  const misnamed = { ...structuredClone(mirrored), connections: edges };
  mirrored.nodes[0].data.edges = edges;
  for (const value of [mirrored, misnamed]) expect(fixed(value, false)).toEqual(value);
  expect(JSON.parse(convert(JSON.stringify(mirrored)).text)).toEqual(mirrored);
});

test("a missing position is taken from where the node was last drawn", () => {
  const value = pair();
  renamed(value.nodes[1], "position", "positionAbsolute");
  expect(fixed(value, false).nodes[1].position).toEqual(value.nodes[1].positionAbsolute);
});

test("an actual value that differs only in its last digit is kept", () => {
  const text = JSON.stringify(flow([node("calc", "code_node", [input("timeout", 1, { _actualValue: 2 })])]));
  const differing = text.replace('1,"_actualValue":2', '9007199254740993,"_actualValue":9007199254740992');
  expect(convert(differing).text).toBe(differing);
  expect(convert(differing.replace("740992", "740993")).text).not.toContain("_actualValue");
});

test("a node in another of TradingFlow's shapes is told so", () => {
  const { findings } = check('{"nodes": [{"id": "a", "type": "code_node", "config": {}}], "edges": []}', options);
  expect(findings.map(({ message }) => message)).toContainEqual(expect.stringContaining("execution shape"));
});
