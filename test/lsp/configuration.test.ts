import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, it, onTestFinished } from "vitest";
import { runCli, tempFolder } from "../support/cli";
import { RICH, startClient } from "../support/lsp-client";
import { code, pair } from "../support/weather";

const flow = pair();
flow.nodes.push(code("spare"), code("other"));
const TEXT = JSON.stringify(flow, null, 2);

async function workspace(files, { folders = [""], capabilities = RICH } = {}) {
  const root = tempFolder(files);
  const uriOf = (name) => pathToFileURL(join(root, name)).href;
  const workspaceFolders = folders.map((name) => ({ name, uri: uriOf(name) }));
  const client = await startClient({ capabilities, workspaceFolders });
  onTestFinished(() => client.stop());
  for (const name of Object.keys(files).filter((each) => each.endsWith(".wt"))) await client.open(uriOf(name), TEXT);
  const suppressions = async (name) => {
    const actions = await client.actions(uriOf(name), client.rangeOf(uriOf(name), '"spare"'), ["quickfix"]);
    return actions.filter(({ title }) => title.startsWith("Suppress"));
  };
  const save = (name) => {
    writeFileSync(join(root, name), client.text(uriOf(name)));
    return client.notify("textDocument/didSave", { textDocument: { uri: uriOf(name) } });
  };
  const messages = async (name) => (await client.diagnostics(uriOf(name))).map(({ message }) => message);
  return { root, uriOf, client, suppressions, save, messages };
}

it("a quick-fix creates flowsift.json in the file's workspace folder, and the command line agrees", async () => {
  const files = { "one/deep/a.wt": TEXT, "one/b.wt": TEXT, "two/a.wt": TEXT };
  const { root, client, suppressions, save, messages } = await workspace(files, { folders: ["two", "one"] });
  const actions = await suppressions("one/deep/a.wt");
  expect(actions.map(({ title }) => title)).toEqual([
    'Suppress unconnected-node for node "spare"',
    "Suppress unconnected-node in this file",
  ]);
  await client.perform(actions[0]);
  await save("one/flowsift.json");

  const shown = await Promise.all(Object.keys(files).map(messages));
  expect(shown.map(({ length }) => length)).toEqual([1, 2, 2]);
  const report = JSON.parse((await runCli(["check", "--format", "json", ...Object.keys(files)], { cwd: root })).stdout);
  expect(report.files.map(({ findings }) => findings.map(({ message }) => message))).toEqual(shown);
});

it("with no folder open, it goes beside the file", async () => {
  const { client, suppressions, save, messages } = await workspace({ "deep/a.wt": TEXT }, { folders: [] });
  await client.perform((await suppressions("deep/a.wt"))[1]);
  await save("deep/flowsift.json");
  expect(await messages("deep/a.wt")).toEqual([]);
});

it("an open flowsift.json is edited as it stands, and left alone while it is half typed", async () => {
  const { client, uriOf, suppressions } = await workspace({ "a.wt": TEXT, "flowsift.json": "{}" });
  const config = uriOf("flowsift.json");
  await client.open(config, '{ "rules": ');
  expect(await suppressions("a.wt")).toEqual([]);
  await client.change(config, '{ "dropUnknown": true }');
  await client.perform((await suppressions("a.wt"))[1]);
  expect(JSON.parse(client.text(config))).toEqual({
    dropUnknown: true,
    suppress: [{ rule: "unconnected-node", files: ["/a.wt"] }],
  });
});

it("each mistake in flowsift.json is marked there", async () => {
  const { client, uriOf } = await workspace({}, { capabilities: {} });
  const config = uriOf("flowsift.json");
  await client.open(config, '{\n  "exclud": [],\n  "rules": { "cycle": "warn" }\n}');
  const marked = (await client.diagnostics(config)).map(({ range }) => client.text(config, range));
  expect(marked).toEqual(['"exclud"', '"warn"']);
});

it("a flowsift.json that appears unannounced is noticed when a document is saved", async () => {
  const { root, save, messages } = await workspace({ "deep/a.wt": TEXT });
  expect(await messages("deep/a.wt")).toHaveLength(2);
  writeFileSync(join(root, "flowsift.json"), '{ "rules": { "unconnected-node": "off" } }');
  await save("deep/a.wt");
  expect(await messages("deep/a.wt")).toEqual([]);
});

it("a mistake in flowsift.json stops edits, with the reason, but not navigation", async () => {
  const { client, uriOf, suppressions } = await workspace({ "a.wt": TEXT, "flowsift.json": "[]" });
  const uri = uriOf("a.wt");
  expect(await client.ask("documentSymbol", uri)).toHaveLength(4);
  expect(await suppressions("a.wt")).toEqual([]);
  const renaming = client.ask("rename", uri, { position: client.rangeOf(uri, "spare").start, newName: "extra" });
  await expect(renaming).rejects.toThrow("flowsift.json:1:1");
});

it("a suppression in an unsaved flowsift.json says that it waits to be saved, and is added once", async () => {
  const { client, uriOf, suppressions, save, messages } = await workspace({ "a.wt": TEXT, "flowsift.json": "{}" });
  const config = uriOf("flowsift.json");
  await client.open(config, '{ "dropUnknown": true }');
  for (let tries = 0; tries < 2; tries++) await client.perform((await suppressions("a.wt"))[1]);
  expect(JSON.parse(client.text(config)).suppress).toHaveLength(1);
  expect(client.shown).toEqual(Array(2).fill(expect.stringContaining("Save it")));
  expect(client.opened).toEqual([config, config]);
  await save("flowsift.json");
  expect(await messages("a.wt")).toEqual([]);
});

it("hides what the baseline lists, and follows its updates", async () => {
  const { root, client, uriOf, messages, save } = await workspace({
    "a.wt": TEXT,
    "flowsift.json": '{ "baseline": "old.json" }',
  });
  expect(await messages("a.wt")).toEqual([expect.stringContaining("--update-baseline")]);
  await runCli(["check", "--update-baseline"], { cwd: root });
  await save("a.wt");
  expect(await messages("a.wt")).toEqual([]);
  await client.open(uriOf("a.wt"), TEXT.replaceAll("spare", "fresh"));
  expect(await messages("a.wt")).toEqual([expect.stringContaining('"fresh"')]);
});
