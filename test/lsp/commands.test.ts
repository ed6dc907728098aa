import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, it } from "vitest";
import { COMMANDS } from "../../server/src/lsp/protocol";
import { tempFolder } from "../support/cli";
import { RICH } from "../support/lsp-client";
import { makeFlow } from "../support/make-flow.mjs";
import { editing, ESSENTIAL, FULL, print, START, URI } from "./fixtures";

const uri = URI;

it("converts and fixes by command, and says what it did", async () => {
  const client = await editing(FULL);
  expect(await client.request("flowsift/status", { uri })).toMatchObject({
    dialect: "react-flow",
    form: "full",
    frontendFields: 4,
  });
  expect(await client.request("flowsift/essentialText", { uri })).toMatchObject({ ok: true, text: ESSENTIAL });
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
  await client.change(uri, "{}");
  expect(await reason(COMMANDS.convertToEssential, { uri })).toContain("not a recognised workflow");
  expect(await client.request("flowsift/status", { uri })).toBeNull();
});

it("lists, exports, draws and compares", async () => {
  const client = await editing(ESSENTIAL);
  const idsFrom = async (method, params) => (await client.request(method, { uri, ...params })).map(({ id }) => id);
  const ranges = [client.rangeOf(uri, "Step b")];
  expect(await idsFrom("flowsift/nodes")).toEqual(["a", "b", "c"]);
  expect(await idsFrom("flowsift/nodes", { ranges })).toEqual(["b"]);
  expect(await idsFrom("flowsift/downstream", { nodeId: "a", follow: "all" })).toEqual(["b", "c"]);
  expect(await idsFrom("flowsift/downstream", { nodeId: "a", follow: "agents" })).toEqual([]);
  const { text } = await client.request("flowsift/export", { uri, context: "clone", ranges });
  expect(JSON.parse(text).nodes).toHaveLength(4);
  expect(JSON.parse((await client.execute(COMMANDS.promote, { uri, ranges })).text).nodes).toHaveLength(1);
  expect(JSON.stringify(await client.request("flowsift/picture", { uri }))).toContain("Step c");
  const oldText = ESSENTIAL.replace("Step b", "Former");
  expect((await client.request("flowsift/diff", { uri, oldText })).text).toContain("Former");
  await client.change(uri, ESSENTIAL.slice(0, -2));
  expect(await client.request("flowsift/picture", { uri })).toEqual({ version: 2 });
});

it("converts a folder: open files by an edit, the others on disk", async () => {
  const folder = tempFolder({
    "a b/ü.json": FULL,
    "open.json": ESSENTIAL,
    "done.json": ESSENTIAL,
    "broken.wt": "{",
    "other.json": "{}",
  });
  const [closed, open] = ["a b/ü.json", "open.json"].map((name) => pathToFileURL(join(folder, name)).href);
  const client = await editing(FULL, {}, open);
  const { uris, notes } = await client.request("flowsift/findConvertible", { folderUri: pathToFileURL(folder).href });
  expect(uris.toSorted()).toEqual([closed, open]);
  expect(notes).toEqual([expect.stringContaining("broken.wt")]);
  for (const uri of uris)
    expect(await client.request("flowsift/convertFile", { uri })).toMatchObject({ ok: true, fieldsRemoved: 4 });
  expect(readFileSync(join(folder, "a b/ü.json"), "utf8")).toBe(ESSENTIAL);
  expect(client.text(open)).toBe(ESSENTIAL);
  expect(await client.request("flowsift/convertFile", { uri: `${closed}.gone` })).toMatchObject({
    ok: false,
    fieldsRemoved: 0,
  });
});
