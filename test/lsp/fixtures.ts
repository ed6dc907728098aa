import { onTestFinished, expect } from "vitest";
import { BASIC, RICH, startClient } from "../support/lsp-client";

export const URI = "file:///nowhere/flow.json";
export const START = { start: { line: 0, character: 0 }, end: { line: 0, character: 0 } };

export const CLIENTS = [
  ["few capabilities", BASIC],
  ["every capability", RICH],
];

export const node = (id, more = {}) => ({ id, position: { x: 0, y: 0 }, data: { label: `Step ${id}` }, ...more });
export const edge = (source, target) => ({ id: `${source}-${target}`, source, target });
export const print = (value) => JSON.stringify(value, null, 2);

/** A React Flow chain a -> b -> c. `more` goes into the first two nodes. */
export const chain = (more = {}) =>
  print({ nodes: [node("a", more), node("b", more), node("c")], edges: [edge("a", "b"), edge("b", "c")] });

export const ESSENTIAL = chain();
export const FULL = chain({ selected: true, dragging: false });

/** A client with `text` open. The server must log no error, and must exit cleanly when the test ends. */
export async function editing(text, options = {}, uri = URI) {
  const client = await startClient(options);
  onTestFinished(async () => {
    expect(await client.stop()).toBe(0);
    expect(client.errors).toEqual([]);
  });
  await client.open(uri, text);
  return client;
}

export const codes = (diagnostics) => diagnostics.map(({ code }) => code);
export const titled = (actions, start) => actions.find(({ title }) => title.startsWith(start));
