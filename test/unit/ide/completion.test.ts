import { describe, expect, it } from "vitest";
import { requireWorkflow } from "../../../server/src/dialects/open";
import { completionsAt } from "../../../server/src/ide/completion";
import { checkFile } from "../../../server/src/operations/check";
import { canvas, COMFY, COMFY_OPTIONS, completed, labels, marked, pointAt, ragflow } from "./marked";

const WEATHER = { fileName: "flow.wt" };

describe("node ids", () => {
  it.each([
    ['{ "source": "‸" }', '{ "source": "load" }'],
    ['{ "source": "l‸xx" }', '{ "source": "load" }'],
    ['{ "source": ‸ }', '{ "source": "load" }'],
    ['{ "source": lo‸ }', '{ "source": "load" }'],
    ['{ "source": "lo‸\n}', '{ "source": "load"\n}'],
    ['{ "source": "lo‸, "target": "save" }', '{ "source": "load", "target": "save" }'],
    ['{ "source": ‸\n"data": { "a": 1, "b": 2 } }', '{ "source": "load"\n"data": { "a": 1, "b": 2 } }'],
    ['{ "id": "e" /* c */, "target": /* c */ "‸" }', '{ "id": "e" /* c */, "target": /* c */ "load" }'],
  ])("are offered in %j", (before, after) => {
    expect(labels(canvas(before))).toEqual(["load", "save"]);
    expect(completed(canvas(before), "load")).toBe(canvas(after));
  });

  it.each(['"', '"l', ""])("are offered where the text breaks off after %j", (rest) => {
    const text = `{"nodes": [{"id": "load", "position": {"x": 0, "y": 0}}], "edges": [{"source": ${rest}‸`;
    expect(labels(text, { dialect: "react-flow" })).toEqual(["load"]);
  });

  it("are offered as a parent, except the node's own", () => {
    expect(labels(canvas("", ', "parentId": "‸"'))).toEqual(["save"]);
  });

  it("stay numbers where the file has numbers", () => {
    expect(completed(pointAt(COMFY, "[7, ‸1,"), "2")).toContain("[7, 2, 0");
  });

  it.each(['{ "source": "load"‸ }', '{ "source": /* ‸ */ "load" }', '{ "source" ‸ }', '{ "source": "load" }‸'])(
    "are not offered in %j",
    (edge) => expect(labels(canvas(edge))).toEqual([]),
  );
});

it("offers the handles of that very node, on that side", () => {
  expect(labels(canvas('{ "source": "load", "sourceHandle": "‸", "target": "save" }'))).toEqual(["rows", "errors"]);
  expect(labels(canvas('{ "source": "load", "targetHandle": ‸\n "target": "save" }'))).toEqual(["table"]);
  expect(labels(canvas('{ "source": "gone", "sourceHandle": "‸" }'))).toEqual([]);
});

it("offers the handles that other edges use, where the node lists none", () => {
  const edges = '{ "source": "save", "sourceHandle": "done" }, { "source": "save", "sourceHandle": "x‸" }';
  expect(labels(canvas(edges).replace(/"handles": .*\], /, ""))).toEqual(["done"]);
});

describe("from the catalogue", () => {
  const weather = (node) => `{"nodes": [{"id": "n", "position": {"x": 0, "y": 0}, ${node}}], "edges": []}`;

  it("offers types and enumerated values", () => {
    expect(labels(weather('"type": "‸"'), WEATHER)).toContain("code_node");
    expect(labels(pointAt(COMFY, '"‸Saver"'), COMFY_OPTIONS)).toEqual(expect.arrayContaining(["Loader", "Saver"]));
    expect(labels(pointAt(COMFY, '"sm‸all"'), COMFY_OPTIONS)).toEqual(["small", "large"]);
  });

  it("offers the ports that a node lacks", () => {
    const found = labels(
      weather('"type": "buy_node", "data": {"inputs": [{"id": "buy_token"}, {"id": "‸"}]}'),
      WEATHER,
    );
    expect(found).toContain("base_token");
    expect(found).not.toContain("buy_token");
  });

  it("offers the inputs of a prompt's node as keys", () => {
    const prompt = '{"1": {"class_type": "Loader", "inputs": {"steps": 2, "‸"}}}';
    expect(labels(prompt, COMFY_OPTIONS)).toEqual(["model"]);
  });

  it("offers the missing keys, and never a frontend-only one", () => {
    const found = labels(weather("‸"), WEATHER);
    expect(found).toEqual(expect.arrayContaining(["type", "data"]));
    for (const key of ["id", "width", "selected", "dragging", "positionAbsolute", "node_type"])
      expect(found).not.toContain(key);
  });
});

it.each([
  ['{ "sou‸" }', '{ "source": $1 }'],
  ['{ ‸\n"target": "save" }', '{ "source": $1,\n"target": "save" }'],
  ['{ "id": "e", "s‸\n}', '{ "id": "e", "source": $1\n}'],
])("writes a key with its colon in %j", (before, after) => {
  expect(completed(canvas(before), "source", "snippet")).toBe(canvas(after));
});

it("rewrites a key that has a value", () => {
  expect(completed(canvas('{ "s‸": "load", "target": "save" }'), "source")).toBe(
    canvas('{ "source": "load", "target": "save" }'),
  );
});

it("offers references inside a string, past escapes", () => {
  const source = ragflow('"Quoted"\n{Ag‸');
  const label = labels(source).find((each) => each.includes("Agent:Ask"));
  expect(JSON.parse(completed(source, label)).graph.nodes[2].data.form.content[0]).toMatch(/^"Quoted"\n\{Agent:Ask/);
});

describe("snippets", () => {
  const complaints = (text) =>
    checkFile(requireWorkflow(text, { ...WEATHER, rules: { "exposed-secret": "off" } })).map(({ message }) => message);

  it("give every Weather node, which passes once filled in", () => {
    const source = '{\n\t"name": "Flow",\n\t"nodes": [‸],\n\t"edges": []\n}';
    const found = completionsAt(...marked(source, WEATHER));
    expect(found.length).toBeGreaterThan(8);
    for (const { text, snippet, label } of found) {
      expect(complaints(source.replace("‸", () => snippet.replace(/\$\d+/g, "1"))), label).toEqual([]);
      expect(text).toContain('\n\t"id"');
    }
  });

  it("give an edge that passes once filled in", () => {
    const values = ["", "load", "errors", "save", "table"];
    const before = canvas('‸{ "id": "edge_2", "source": "load", "target": "save" }');
    const text = completed(before, "edge", "snippet").replace(/\$(\d)/g, (_, stop) => values[stop]);
    expect(checkFile(requireWorkflow(text))).toEqual([]);
    expect(JSON.parse(text).edges).toHaveLength(2);
  });
});
