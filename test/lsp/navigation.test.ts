import { pathToFileURL } from "node:url";
import { describe, expect, it } from "vitest";
import { tempFolder } from "../support/cli";
import { RICH } from "../support/lsp-client";
import { COMFY, COMFY_OPTIONS } from "../unit/ide/marked";
import { CLIENTS, edge, editing, ESSENTIAL, FULL, node, print, URI } from "./fixtures";

const onEdgeTarget = (client) => ({ position: client.rangeOf(URI, "b", '"target": "').start });

describe.each(CLIENTS)("navigation for a client with %s", (_, capabilities) => {
  it("completes, hovers and finds a node", async () => {
    const client = await editing(ESSENTIAL, { capabilities });
    const at = onEdgeTarget(client);
    const items = await client.ask("completion", URI, at);
    expect(items.map(({ label }) => label)).toEqual(["a", "b", "c"]);
    expect(items[2].textEdit).toEqual({ range: client.rangeOf(URI, '"b', '"target": '), newText: '"c' });
    expect((await client.ask("hover", URI, at)).contents.value).toContain("Step b");
    expect(await client.ask("definition", URI, at)).toEqual({ uri: URI, range: client.rangeOf(URI, "b", '"Step a"') });
    expect(await client.ask("references", URI, { ...at, context: { includeDeclaration: false } })).toHaveLength(4);
    expect((await client.ask("documentHighlight", URI, at)).map(({ kind }) => kind)).toEqual([3, 2, 2, 2, 2]);
    const symbols = await client.ask("documentSymbol", URI);
    expect(symbols.map(({ name }) => name)).toEqual(["Step a", "Step b", "Step c"]);
    expect(symbols[0]).toHaveProperty(capabilities === RICH ? "selectionRange" : "location");
    const [edge] = await client.ask("completion", URI, { position: client.rangeOf(URI, '"edges": [').end });
    expect(edge.textEdit.newText.includes("$1")).toBe(capabilities === RICH);
  });

  it("renames a node and back, and refuses a collision", async () => {
    const client = await editing(ESSENTIAL, { capabilities });
    expect(await client.ask("prepareRename", URI, onEdgeTarget(client))).toMatchObject({ placeholder: "b" });
    expect(await client.ask("prepareRename", URI, { position: client.rangeOf(URI, "Step a").start })).toBeNull();
    await expect(client.ask("rename", URI, { ...onEdgeTarget(client), newName: "c" })).rejects.toThrow("already has");
    await client.apply(await client.ask("rename", URI, { ...onEdgeTarget(client), newName: "bridge" }));
    expect(JSON.parse(client.text(URI)).edges[0]).toEqual({ id: "a-bridge", source: "a", target: "bridge" });
    await client.apply(await client.ask("rename", URI, { ...onEdgeTarget(client), newName: "b" }));
    expect(client.text(URI)).toBe(ESSENTIAL);
  });
});

it("shows downstream as outgoing calls, and upstream as incoming", async () => {
  const client = await editing(ESSENTIAL);
  const [item] = await client.ask("prepareCallHierarchy", URI, onEdgeTarget(client));
  expect(await client.request("callHierarchy/outgoingCalls", { item })).toMatchObject([{ to: { name: "Step c" } }]);
  expect(await client.request("callHierarchy/incomingCalls", { item })).toMatchObject([{ from: { name: "Step a" } }]);
});

it("counts lazily in code lenses, which need a line of their own and can be turned off", async () => {
  const client = await editing(ESSENTIAL);
  const lenses = await client.ask("codeLens", URI);
  expect(lenses.map(({ command }) => command)).toEqual([undefined, undefined, undefined]);
  expect((await client.request("codeLens/resolve", lenses[0])).command).toEqual({
    title: "0 upstream, 2 downstream",
    command: "flowsift.showDownstream",
    arguments: [{ uri: URI, graph: 0, nodeId: "a" }],
  });
  await client.change(URI, JSON.stringify(JSON.parse(ESSENTIAL)));
  expect(await client.ask("codeLens", URI)).toEqual([]);
  await client.change(URI, ESSENTIAL);
  await client.notify("workspace/didChangeConfiguration", { settings: { flowsift: { codeLens: false } } });
  expect(await client.ask("codeLens", URI)).toEqual([]);
});

it("counts in a lens what its list holds, in a loop too", async () => {
  const client = await editing(print({ nodes: [node("a"), node("b")], edges: [edge("a", "b"), edge("b", "a")] }));
  const { command } = await client.request("codeLens/resolve", (await client.ask("codeLens", URI))[0]);
  expect(command.title).toBe("2 upstream, 2 downstream");
  expect(await client.request("flowsift/downstream", { ...command.arguments[0], follow: "all" })).toHaveLength(2);
});

it("gives the notes of a rename once it is applied, and only then", async () => {
  const nodes = [node("centroid"), node("plot", { data: { formula: "op(/centroid)" } })];
  const client = await editing(print({ nodes, edges: [] }));
  const position = client.rangeOf(URI, "centroid").start;
  const edit = await client.ask("rename", URI, { position, newName: "middle" });
  await client.diagnostics(URI);
  expect(client.shown).toEqual([]);
  await client.apply(edit);
  await client.diagnostics(URI);
  expect(client.shown).toEqual([
    expect.stringMatching(/^Renamed "centroid" to "middle"\.\nLines \d+ and \d+ still say "centroid"/),
  ]);
});

it("does not repeat in a hover what the finding there says", async () => {
  const client = await editing(FULL.replace('"target": "c"', '"target": "gone"'), { capabilities: RICH });
  const hover = (needle) => client.ask("hover", URI, { position: client.rangeOf(URI, needle).start });
  expect((await hover("selected")).contents.value).toBe("`selected`: **frontend-only, not Essential**");
  expect(await hover("gone")).toBeNull();
});

const RECORDS = Array.from({ length: 80_000 }, (_, id) => ({ id, source: "a", node_type: "b", nodes: [id] }));

it.each([
  ["other JSON", '{"source": "a", "nodes": 3}'],
  ["5 MB of other JSON", JSON.stringify(RECORDS, null, 1)],
  ["5 MB of other JSON that is cut short", JSON.stringify(RECORDS, null, 1).slice(0, -9)],
])("has nothing to say about %s", async (_, text) => {
  const client = await editing(text);
  expect(await client.diagnostics(URI)).toEqual([]);
  for (const method of ["completion", "hover", "definition", "documentSymbol", "codeLens"]) {
    expect(await client.ask(method, URI, { position: { line: 0, character: 12 } }), method).toBeNull();
  }
});

it("names ComfyUI's widget values from the dump in the settings, and says when it is missing", async () => {
  const rootUri = pathToFileURL(tempFolder({ "dump.json": JSON.stringify(COMFY_OPTIONS.objectInfo) })).href;
  const uri = "untitled:Untitled-1";
  const client = await editing(COMFY, { capabilities: RICH, rootUri, settings: { objectInfo: "dump.json" } }, uri);
  const range = client.rangeOf(uri, '"small", 20');
  expect(await client.ask("inlayHint", uri, { range })).toMatchObject([
    { label: "model:", position: range.start },
    { label: "steps:" },
  ]);
  client.settings = { objectInfo: "gone.json" };
  await client.notify("workspace/didChangeConfiguration", { settings: null });
  expect(await client.diagnostics(uri)).toMatchObject([{ message: expect.stringContaining("gone.json") }]);
});
