import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, it } from "vitest";
import { COMMANDS } from "../../server/src/lsp/protocol";
import { tempFolder } from "../support/cli";
import { corpusWorkflows, hasCorpus, readCorpus } from "../support/corpus";
import { RICH } from "../support/lsp-client";
import { pair } from "../support/weather";
import { codes, editing, ESSENTIAL, FULL, print, START, URI } from "./fixtures";

const uri = URI;
const statusOf = (client) => client.request("flowsift/status", { uri });

function weather(change) {
  const flow = pair();
  change(flow.nodes[0], flow);
  return print(flow);
}

const WITH_SUGGESTION = weather((node) => (node.data.inputs[0].valueDiff = { accepted: false }));

describe("the status", () => {
  it("is Full while conversion would remove a field that draws no finding", async () => {
    const client = await editing(weather((node) => (node.data.id = node.id)));
    expect(await client.diagnostics(uri)).toEqual([]);
    expect(await statusOf(client)).toMatchObject({ form: "full", frontendFields: 1 });
  });

  it("is Essential when conversion would keep the only field, until the settings let it go", async () => {
    const client = await editing(WITH_SUGGESTION, { capabilities: RICH });
    expect(await statusOf(client)).toMatchObject({
      form: "essential",
      notes: [expect.stringContaining('Kept "valueDiff"')],
    });
    client.settings = { convert: { unsafe: true } };
    await client.notify("workspace/didChangeConfiguration", { settings: null });
    expect(await statusOf(client)).toMatchObject({ form: "full", frontendFields: 1, notes: [] });
  });

  it("offers no conversion during a syntax error", async () => {
    expect(await statusOf(await editing(WITH_SUGGESTION.slice(0, -2)))).toMatchObject({
      refusal: { cause: "syntax error" },
      canConvertToFull: false,
    });
  });

  it.skipIf(!hasCorpus)("is conversion's own answer on real files", async () => {
    const client = await editing("");
    const json = corpusWorkflows().filter((name) => /\.(json|wt)$/.test(name));
    const sample = json.filter((name, index) => index % 8 === 0 || name.includes("depth_controlnet"));
    for (const name of sample) {
      const text = readCorpus(name);
      await client.change(uri, text);
      const { form, frontendFields } = await statusOf(client);
      const { ok, fieldsRemoved } = await client.request("flowsift/convertFile", { uri });
      const found = ok ? (client.text(uri) === text ? "essential" : "full") : undefined;
      expect([form, frontendFields], name).toEqual([found, fieldsRemoved]);
      expect((await statusOf(client)).form, name).toBe(ok ? "essential" : undefined);
    }
  });
});

it.each(["keep", "remove"])(
  "a save makes only safe changes and names the rest, with deletedPorts: %s",
  async (deletedPorts) => {
    const flow = JSON.parse(WITH_SUGGESTION);
    flow.nodes[0].data.outputs[0].isDeleted = true;
    flow.nodes[0].data.mine = 1;
    const left = print(flow);
    flow.nodes[0].selected = true;
    const settings = { convert: { deletedPorts, unsafe: true, dropUnknown: true } };
    const client = await editing(print(flow), { capabilities: RICH, settings });
    const onSave = () => client.actions(uri, START, ["source.convertToEssential.flowsift"]);
    await client.perform((await onSave())[0]);
    expect(client.text(uri)).toBe(left);
    expect(client.shown).toEqual([expect.stringMatching(/Line \d+.*: Kept "isDeleted"[^]*Kept "valueDiff"/)]);
    expect(codes(await client.diagnostics(uri))).toContain("deleted-port");
    expect(await onSave()).toEqual([]);

    await client.execute(COMMANDS.convertToEssential, { uri });
    expect(client.text(uri)).not.toMatch(/isDeleted|mine|valueDiff/);
  },
);

describe("a folder", () => {
  const uriIn = (folder, name = "") => pathToFileURL(join(folder, name)).href;
  const find = (client, folder) => client.request("flowsift/findConvertible", { folderUri: uriIn(folder) });

  it("is converted by an edit where a file is open, and otherwise on disk", async () => {
    const folder = tempFolder({ "a b/ü.json": FULL, "open.json": FULL, "done.json": ESSENTIAL, "other.json": "{}" });
    const [closed, open] = ["a b/ü.json", "open.json"].map((name) => uriIn(folder, name));
    const client = await editing(FULL, {}, open);
    const { uris } = await find(client, folder);
    expect(uris).toEqual([closed, open]);
    for (const uri of uris)
      expect(await client.request("flowsift/convertFile", { uri })).toMatchObject({ ok: true, fieldsRemoved: 4 });
    expect(readFileSync(join(folder, "a b/ü.json"), "utf8")).toBe(ESSENTIAL);
    expect(client.text(open)).toBe(ESSENTIAL);
    expect(await find(client, folder)).toEqual({ uris: [], unsavedUris: [open], notes: [], leftNotes: [] });
    expect(await client.request("flowsift/convertFile", { uri: `${closed}.gone` })).toMatchObject({
      ok: false,
      fieldsRemoved: 0,
    });
  });

  it("has its skipped workflows named, and no other JSON", async () => {
    const faulty = { "sub/flowsift.json": "[]", "sub/flow.json": FULL, "sub/other.json": "{}" };
    const folder = tempFolder({ "broken.wt": "{", "kept.wt": WITH_SUGGESTION, ...faulty });
    writeFileSync(join(folder, "latin.json"), Buffer.from('{"name": "é"}', "latin1"));
    writeFileSync(join(folder, "wide.json"), Buffer.from(`\ufeff${WITH_SUGGESTION}`, "utf16le"));
    const { notes, leftNotes } = await find(await editing(""), folder);
    expect(notes.map((note) => note.split(":")[0])).toEqual(["broken.wt", join("sub", "flow.json"), "wide.json"]);
    expect(leftNotes).toEqual([expect.stringMatching(/^kept\.wt: .*"valueDiff"/)]);
  });
});
