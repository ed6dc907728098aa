import { expect, it } from "vitest";
import { code, edge, feed, flow, node } from "../support/weather";
import { editing, print } from "./fixtures";

const URI = "file:///nowhere/flow.wt";

const accept = (client, { textEdit, additionalTextEdits = [] }) =>
  client.apply({ changes: { [URI]: [textEdit, ...additionalTextEdits] } });

async function handlesOf(target) {
  const text = print(flow([feed(), target], [edge("feed:latest_tweets", "calc:")]));
  const client = await editing(text, {}, URI);
  const items = await client.ask("completion", URI, { position: client.rangeOf(URI, '"targetHandle": "').end });
  return { client, items: items.toSorted((a, b) => (a.sortText < b.sortText ? -1 : 1)) };
}

it("proposes an input that is free before one that has a value", async () => {
  const { items } = await handlesOf(code("calc"));
  expect([items[0].label, items.at(-1).label]).toEqual(["input_data", "python_code"]);
});

it("offers an optional input that the node leaves out, and adds it to the node", async () => {
  const { client, items } = await handlesOf(node("calc", "code_node", { python_code: "pass" }, ["output_data"]));
  await accept(client, items[0]);
  expect(JSON.parse(client.text(URI)).edges[0].targetHandle).toBe("input_data");
  expect(await client.diagnostics(URI)).toEqual([]);
});

it.each(["", "\n", "wor"])("offers a skeleton in a .wt file that holds %j", async (text) => {
  const client = await editing(text, {}, URI);
  const [skeleton] = await client.ask("completion", URI, { position: client.positionAt(URI, text.length) });
  await accept(client, skeleton);
  expect(JSON.parse(client.text(URI))).toEqual({ name: "", nodes: [], edges: [] });
});
