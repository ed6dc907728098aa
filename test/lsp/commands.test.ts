import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { COMMANDS } from "../../server/src/lsp/protocol";
import { tempFolder } from "../support/cli";
import { RICH } from "../support/lsp-client";
import { makeFlow } from "../support/make-flow.mjs";
import { COMFY, COMFY_OPTIONS } from "../unit/ide/marked";
import { AGENTS } from "../vscode/flows.mjs";
import { editing, ESSENTIAL, FULL, print, START, titled, URI } from "./fixtures";

const uri = URI;

it("converts and fixes by command, and says what it did", async () => {
  const client = await editing(FULL);
  expect(await client.request("flowsift/status", { uri })).toMatchObject({
    dialect: "react-flow",
    form: "full",
    frontendFields: 4,
  });
  expect(await client.request("flowsift/export", { uri, context: "workflow" })).toMatchObject({
    ok: true,
    text: ESSENTIAL,
  });
  expect(client.text(uri)).toBe(FULL);
  for (const command of [COMMANDS.convertToEssential, COMMANDS.fixAll]) {
    await client.change(uri, FULL);
    expect(await client.execute(command, { uri })).toMatchObject({ ok: true, summary: expect.stringContaining("4") });
    expect(client.text(uri)).toBe(ESSENTIAL);
  }
  expect(await client.request("flowsift/status", { uri })).toMatchObject({
    form: "essential",
    canConvertToFull: false,
  });
});

it("converts Weather both ways, in the edition of the settings", async () => {
  const client = await editing(print(makeFlow(3)), { capabilities: RICH });
  await client.execute(COMMANDS.convertToEssential, { uri });
  const classic = client.text(uri);
  await client.execute(COMMANDS.convertToFull, { uri });
  expect(client.text(uri)).toContain('"menuItems"');
  client.settings = { weatherEdition: "lean" };
  await client.notify("workspace/didChangeConfiguration", { settings: null });
  await client.execute(COMMANDS.convertToEssential, { uri });
  expect(classic).toContain('"handle"');
  expect(client.text(uri)).not.toContain('"handle"');
});

it("does not apply an edit to a document that has changed meanwhile", async () => {
  const client = await editing(FULL, { capabilities: RICH });
  client.beforeEdit = () => client.change(uri, "\n", START);
  expect(await client.execute(COMMANDS.convertToEssential, { uri })).toMatchObject({
    ok: false,
    summary: expect.stringContaining("changed"),
  });
  expect(client.text(uri)).toBe(`\n${FULL}`);
});

it("gives a reason for every refusal", async () => {
  const client = await editing(ESSENTIAL);
  const reason = async (...args) => {
    const { ok, summary } = await client.execute(...args);
    return ok ? "accepted" : summary;
  };
  expect(await reason(COMMANDS.clone, { uri, ranges: [START] })).toContain("No node is selected");
  expect(await reason(COMMANDS.clone, { uri, nodeIds: ["bb"] })).toContain('Did you mean "b"');
  expect(await reason(COMMANDS.fixAll)).toContain("uri");
  expect(await reason(COMMANDS.fixAll, { uri: "untitled:closed" })).toContain("not open");
  await client.change(uri, FULL.slice(0, -2));
  expect(await reason(COMMANDS.convertToEssential, { uri })).toContain("syntax error");
  expect(await reason(COMMANDS.fixAll, { uri })).toContain("syntax error at line");
  await client.change(uri, "{}");
  expect(await reason(COMMANDS.convertToEssential, { uri })).toContain("not a recognised workflow");
  expect(await client.request("flowsift/status", { uri })).toBeNull();
});

it("lists, promotes, draws and compares", async () => {
  const client = await editing(ESSENTIAL);
  const idsFrom = async (method, params) =>
    (await client.request(method, { uri, ...params })).map(({ key }) => key.nodeId);
  const ranges = [client.rangeOf(uri, "Step b")];
  expect(await idsFrom("flowsift/nodes")).toEqual(["a", "b", "c"]);
  expect(await idsFrom("flowsift/nodes", { ranges })).toEqual(["b"]);
  expect(await idsFrom("flowsift/downstream", { graph: 0, nodeId: "a", follow: "all" })).toEqual(["b", "c"]);
  expect(await idsFrom("flowsift/downstream", { graph: 0, nodeId: "a", follow: "agents" })).toEqual([]);
  expect(JSON.parse((await client.execute(COMMANDS.promote, { uri, ranges })).text).nodes).toHaveLength(1);
  expect(JSON.stringify(await client.request("flowsift/picture", { uri }))).toContain("Step c");
  const oldText = ESSENTIAL.replace("Step b", "Former");
  expect((await client.request("flowsift/diff", { uri, oldText })).text).toContain("Former");
  await client.change(uri, ESSENTIAL.slice(0, -2));
  expect(await client.request("flowsift/picture", { uri })).toEqual({ version: 2 });
});

it("takes the node that Go to Definition would", async () => {
  const flow = JSON.parse(AGENTS);
  flow.components["Agent:Lead"].obj.params.tools = [
    { component_name: "Agent", id: "Agent:Helper", params: { prompt: "Help" } },
  ];
  const client = await editing(print(flow));
  for (const [needle, after] of [
    ["Agent:Helper", '"tools"'],
    ["Agent:Helper", '"agentBottom"'],
    ["Help", '"prompt"'],
  ]) {
    const { start } = client.rangeOf(uri, needle, after);
    const range = { start, end: start };
    expect((await client.actions(uri, range, ["refactor"]))[0].title).toBe('Delete node "Agent:Helper"');
    expect(await client.request("flowsift/nodes", { uri, ranges: [range] })).toMatchObject([
      { key: { nodeId: "Agent:Helper" } },
    ]);
  }
});

describe("in ComfyUI", () => {
  function comfy(text = COMFY) {
    const dump = join(tempFolder({ "dump.json": JSON.stringify(COMFY_OPTIONS.objectInfo) }), "dump.json");
    return editing(text, { capabilities: RICH, settings: { objectInfo: dump } });
  }
  const subgraphsOf = (client) => JSON.parse(client.text(uri)).definitions.subgraphs;

  it("promotes a widget, with a new subgraph only for a node that is in none", async () => {
    const client = await comfy();
    const actions = await client.actions(uri, client.rangeOf(uri, "small"), ["refactor.extract"]);
    await client.perform(titled(actions, 'Promote widget "model"'));
    expect(client.shown).toEqual([expect.stringContaining('Promoted "1.model".')]);

    const widgets = await client.request("flowsift/widgets", { uri, ranges: [START] });
    const { range } = widgets.find(({ name, key }) => name === "steps" && key.graph === 1);
    expect(await client.request("flowsift/widgets", { uri, ranges: [range] })).toMatchObject([{ name: "steps" }]);
    expect(await client.execute(COMMANDS.promoteWidget, { uri, ranges: [range] })).toMatchObject({ ok: true });
    expect(subgraphsOf(client)).toMatchObject([{ inputs: [{ name: "model" }, { name: "steps" }] }]);
    expect(await client.execute(COMMANDS.promoteWidget, { uri, ranges: [START] })).toMatchObject({ ok: false });
  });

  it.each([false, true])("clones with reseed: %s", async (reseed) => {
    const client = await comfy(print({ 1: { class_type: "Sampler", inputs: { seed: 5 } } }));
    await client.execute(COMMANDS.clone, { uri, nodeIds: ["1"], reseed });
    const seeds = Object.values(JSON.parse(client.text(uri))).map(({ inputs }) => inputs.seed === 5);
    expect(seeds).toEqual([true, !reseed]);
  });

  it("tells a subgraph's node from one of the same id outside", async () => {
    const { nodes, links } = JSON.parse(COMFY);
    const subgraphs = [{ id: "0b9c1c3e-5a1d-4c58-9d0e-7f3a2b6c8d11", name: "Inner", nodes, links }];
    const client = await comfy(print({ ...JSON.parse(COMFY), links: [], definitions: { subgraphs } }));
    const downstream = async ({ key }) => client.request("flowsift/downstream", { ...key, follow: "all" });
    const [outer, , inner] = await client.request("flowsift/nodes", { uri });
    expect(await downstream(outer)).toEqual([]);
    expect(await downstream(inner)).toMatchObject([{ name: "Saver", detail: "2 · in Inner" }]);
  });

  const SUBGRAPH_ID = "0b9c1c3e-5a1d-4c58-9d0e-7f3a2b6c8d11";

  function withInstance() {
    const flow = JSON.parse(COMFY);
    const subgraphs = [{ id: SUBGRAPH_ID, name: "Inner", nodes: flow.nodes, links: flow.links }];
    return print({
      ...flow,
      nodes: [flow.nodes[0], { ...flow.nodes[1], type: SUBGRAPH_ID }],
      definitions: { subgraphs },
    });
  }

  it.each([COMMANDS.clone, COMMANDS.promote])("%s refuses nodes of several graphs, and names them", async (command) => {
    const client = await comfy(withInstance());
    const [outer, , , inner] = await client.request("flowsift/nodes", { uri });
    expect(await client.execute(command, { uri, ranges: [outer.range, inner.range] })).toMatchObject({
      ok: false,
      summary: expect.stringContaining('"1" in the main graph and "2" in the subgraph "Inner"'),
    });
    expect(client.text(uri)).toBe(withInstance());
  });

  it("names an instance after its subgraph", async () => {
    const client = await comfy(withInstance());
    const [, instance] = await client.request("flowsift/nodes", { uri });
    const onLink = { position: client.rangeOf(uri, "2", '\n  "links"').start };
    const answers = [
      instance,
      (await client.ask("documentSymbol", uri))[1],
      await client.ask("prepareCallHierarchy", uri, { position: instance.range.start }),
      await client.ask("hover", uri, { position: client.rangeOf(uri, SUBGRAPH_ID).start }),
      await client.ask("hover", uri, onLink),
      await client.ask("completion", uri, onLink),
    ];
    for (const answer of answers.map((each) => JSON.stringify(each))) {
      expect(answer).toContain("Inner");
      expect(answer).not.toContain(SUBGRAPH_ID);
    }
  });
});

it("previews a scrub, makes it, and says what a workflow needs", async () => {
  const key = "Qz7mK2pV9xLw4RtB8nYc3HdF6gJs5AeU";
  const text = print({ 1: { class_type: "LoadImage", inputs: { image: "/home/someone/in.png", api_key: key } } });
  const client = await editing(text);
  const preview = await client.request("flowsift/scrub", { uri });
  expect(preview.text).toBe(text.replace(key, "").replace("/home/someone/", ""));
  expect(client.text(uri)).toBe(text);
  expect(await client.execute(COMMANDS.scrub, { uri })).toMatchObject({ ok: true });
  expect(client.text(uri)).toBe(preview.text);
  expect((await client.request("flowsift/requires", { uri })).text).toContain("in.png, in input");
});
