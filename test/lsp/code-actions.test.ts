import { describe, expect, it } from "vitest";
import { BASIC, RICH } from "../support/lsp-client";
import { CLIENTS, codes, edge, editing, ESSENTIAL, FULL, node, print, START, titled, URI } from "./fixtures";
import { pair } from "../support/weather";

const ids = (text) => JSON.parse(text).nodes.map(({ id }) => id);

describe.each(CLIENTS)("code actions for a client with %s", (_, capabilities) => {
  it("remove one field, a node's fields, or all of them with a report", async () => {
    const client = await editing(FULL, { capabilities });
    const onField = async () => client.actions(URI, (await client.diagnostics(URI))[0].range, ["quickfix"]);
    const [one, ...wider] = await onField();
    expect(one).toMatchObject({ kind: "quickfix", diagnostics: [{ code: "frontend-field" }] });
    expect(one.isPreferred).toBe(capabilities === RICH || undefined);
    expect(wider.map(({ title }) => title.split(" ")[0])).toEqual([
      "Remove",
      "Convert",
      ...(capabilities === RICH ? ["Suppress", "Suppress"] : []),
    ]);
    await client.perform(one);
    expect(client.text(URI)).toBe(FULL.replace('      "selected": true,\n', ""));

    await client.change(URI, FULL);
    await client.perform(titled(await onField(), "Remove all frontend fields of this node"));
    expect(JSON.parse(client.text(URI)).nodes.map((each) => "dragging" in each || "selected" in each)).toEqual([
      false,
      true,
      false,
    ]);

    const convert = titled(await onField(), "Convert");
    expect(convert.edit === undefined).toBe(capabilities === RICH);
    await client.perform(convert);
    expect(client.text(URI)).toBe(ESSENTIAL);
    expect(client.shown).toEqual([expect.stringContaining("2 fields")]);
  });

  it("fix all on save with safe fixes only, whatever the settings", async () => {
    const flow = (more) => print({ nodes: [node("start", more), node("finish")], edges: [edge("start", "finsh")] });
    const client = await editing(flow({ selected: true }), { capabilities, settings: { convert: { unsafe: true } } });
    await client.notify("workspace/didChangeConfiguration", { settings: { flowsift: client.settings } });
    const actions = await client.actions(URI, START, ["source.fixAll"]);
    expect(actions.map(({ kind }) => kind)).toEqual(["source.fixAll.flowsift"]);
    await client.perform(actions[0]);
    expect(client.text(URI)).toBe(flow({}));
    expect(codes(await client.diagnostics(URI))).toEqual(["dangling-edge"]);
    expect(await client.actions(URI, START, ["source"])).toEqual([]);
  });

  it("convert on save", async () => {
    const client = await editing(FULL, { capabilities });
    await client.perform((await client.actions(URI, START, ["source.convertToEssential.flowsift"]))[0]);
    expect(client.text(URI)).toBe(ESSENTIAL);
    expect(client.shown).toEqual([]);
  });

  it("delete and clone the nodes under the selection", async () => {
    const client = await editing(ESSENTIAL, { capabilities });
    const both = { start: client.rangeOf(URI, "Step a").start, end: client.rangeOf(URI, "Step b").end };
    await client.perform(titled(await client.actions(URI, both, ["refactor"]), "Clone 2 nodes"));
    expect(ids(client.text(URI))).toHaveLength(5);
    await client.change(URI, ESSENTIAL);
    await client.perform(titled(await client.actions(URI, client.rangeOf(URI, "Step b")), 'Delete node "b"'));
    expect(JSON.parse(client.text(URI))).toEqual({ nodes: [node("a"), node("c")], edges: [] });
  });

  it("give the plain reason of a refusal, and edit nothing", async () => {
    const text = print({ nodes: [node("a"), node("a")], edges: [] });
    const client = await editing(text, { capabilities });
    await client.perform(titled(await client.actions(URI, client.rangeOf(URI, "Step a"), ["refactor"]), "Delete"));
    expect(client.shown).toEqual(['Two nodes have the id "a". Give one a fresh id first.']);
    expect(client.text(URI)).toBe(text);
  });

  it("offer nothing in a file with syntax errors", async () => {
    const client = await editing(FULL.slice(0, -3), { capabilities });
    expect(await client.actions(URI, client.rangeOf(URI, "selected"))).toEqual([]);
  });
});

it("promotes nodes to a new file, and opens it, where the format has no subgraphs", async () => {
  const client = await editing(ESSENTIAL, { capabilities: RICH });
  await client.perform((await client.actions(URI, client.rangeOf(URI, "Step b"), ["refactor.extract"]))[0]);
  expect(ids(client.text("file:///nowhere/flow.part.json"))).toEqual(["b"]);
  expect(client.text(URI)).toBe(ESSENTIAL);
  expect(client.opened).toEqual(["file:///nowhere/flow.part.json"]);
});

it("says why it makes no edit during a syntax error, to a client that can show that", async () => {
  const capabilities = { textDocument: { codeAction: { ...BASIC.textDocument.codeAction, disabledSupport: true } } };
  const client = await editing(FULL.slice(0, -3), { capabilities });
  expect(await client.actions(URI, client.rangeOf(URI, "Step b"), ["refactor"])).toMatchObject([
    { kind: "refactor.rewrite", disabled: { reason: expect.stringContaining("syntax error at line") } },
  ]);
});

it.each(CLIENTS)("fixes a finding beyond those shown, for a client with %s", async (_, capabilities) => {
  const flow = (count) =>
    print({
      nodes: Array.from({ length: 4000 }, (_, i) => node(`n${i}`, i < count ? { selected: true } : {})),
      edges: [],
    });
  const client = await editing(flow(4000), { capabilities });
  await client.perform((await client.actions(URI, client.rangeOf(URI, "selected", "Step n3999"), ["quickfix"]))[0]);
  expect(client.text(URI)).toBe(flow(3999));
});

it("fixes a repeated key that the editor itself reports", async () => {
  const text = ESSENTIAL.replace('"id": "a",', '"id": "a",\n      "id": "a",');
  const client = await editing(text, { initializationOptions: { editorChecksSyntax: true } });
  const range = { start: client.rangeOf(URI, '"id"').start, end: client.rangeOf(URI, '"position"').start };
  await client.perform((await client.actions(URI, range, ["quickfix"]))[0]);
  expect(client.text(URI)).toBe(ESSENTIAL);
});

it("keeps the light bulb off where there is nothing to fix", async () => {
  const client = await editing(FULL, { capabilities: RICH });
  const context = { diagnostics: [], triggerKind: 2 };
  expect(await client.ask("codeAction", URI, { range: client.rangeOf(URI, "Step c"), context })).toEqual([]);
});

it("refuses to resolve an action of an older version", async () => {
  const client = await editing(FULL, { capabilities: RICH });
  const convert = titled(await client.actions(URI, client.rangeOf(URI, "selected")), "Convert");
  await client.change(URI, "\n", START);
  await expect(client.request("codeAction/resolve", convert)).rejects.toMatchObject({ code: -32801 });
  await client.execute(convert.command.command, ...convert.command.arguments);
  expect(client.shown).toEqual([expect.stringContaining("changed meanwhile")]);
});

it("says in the title of an unsafe quick-fix what is lost", async () => {
  const flow = pair();
  flow.nodes[0].data.outputs[0].isDeleted = true;
  flow.nodes[1].data.inputs[0].valueDiff = { accepted: false };
  const client = await editing(print(flow));
  const titlesAt = async (key) =>
    (await client.actions(URI, client.rangeOf(URI, key), ["quickfix"])).map(({ title }) => title);
  expect(await titlesAt("isDeleted")).toEqual([
    'Remove the output "latest_tweets" and its edge (unsafe)',
    "Keep the output and drop the flag, which undoes its deletion (unsafe)",
  ]);
  expect((await titlesAt("valueDiff"))[0]).toMatch(/^Remove "valueDiff": .* discards the suggestion \(unsafe\)$/);
});
