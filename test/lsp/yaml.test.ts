import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, it, onTestFinished } from "vitest";
import { tempFolder } from "../support/cli";
import { DIGEST, FILE_NAME, SITE, TYPE } from "../support/drupal";
import { RICH, startClient } from "../support/lsp-client";
import { codes, titled } from "./fixtures";

async function site(text = DIGEST) {
  const root = tempFolder({ ...SITE, [FILE_NAME]: text });
  const uriOf = (name) => pathToFileURL(join(root, name)).href;
  const client = await startClient({ capabilities: RICH });
  onTestFinished(async () => expect([await client.stop(), client.errors]).toEqual([0, []]));
  const uri = uriOf(FILE_NAME);
  await client.open(uri, text, "yaml");
  /** Writes a file beside the workflow, or with no text deletes it, as another program would. */
  const onDisk = (name, content = undefined) => {
    if (content === undefined) rmSync(join(root, name));
    else writeFileSync(join(root, name), content);
    return client.notify("workspace/didChangeWatchedFiles", { changes: [{ uri: uriOf(name), type: 2 }] });
  };
  return { client, uri, onDisk, rules: async () => codes(await client.diagnostics(uri)) };
}

it("a workflow is checked again when a node type beside it changes, goes or comes", async () => {
  const { onDisk, rules } = await site();
  const name = `${TYPE}fetch.yml`;
  expect(await rules()).toEqual([]);
  await onDisk(name, SITE[name].replace("body:", "text:"));
  expect(await rules()).toEqual(["unknown-handle"]);
  await onDisk(name);
  expect(await rules()).toEqual([]);
  await onDisk("core.extension.yml", "module: {  }\n");
  expect(await rules()).toEqual(["unknown-node-type", "missing-dependency"]);
});

it("a reference is followed, described and renamed, with quotes where the new id needs them", async () => {
  const { client, uri } = await site();
  const { start: position } = client.rangeOf(uri, "log.1", "target:");
  expect((await client.ask("definition", uri, { position })).range).toEqual(client.rangeOf(uri, "log.1"));
  expect((await client.ask("hover", uri, { position })).contents.value).toContain("Log");
  expect((await client.ask("documentSymbol", uri)).length).toBeGreaterThan(0);
  await client.apply(await client.ask("rename", uri, { position, newName: "17" }));
  expect(client.text(uri)).toBe(DIGEST.replaceAll("log.1\n", "'17'\n").replace("log.1-", "17-"));
});

it("a port is completed from its type's file, and a misspelt one is fixed", async () => {
  const { client, uri } = await site(DIGEST.replace("input-message", "input-mesage"));
  const range = client.rangeOf(uri, "log.1-input-mesage");
  const [first] = await client.ask("completion", uri, { position: range.end });
  expect(first.textEdit).toEqual({ range, newText: "log.1-input-message" });
  await client.perform((await client.actions(uri, range, ["quickfix"]))[0]);
  expect(client.text(uri)).toBe(DIGEST);
});

it("a syntax error is shown, since an editor may have no other YAML server, and navigation goes on", async () => {
  const { client, uri, rules } = await site(DIGEST.replace("    position:", "    half\n    position:"));
  expect(await rules()).toEqual(["syntax-error"]);
  const { start: position } = client.rangeOf(uri, "log.1", "target:");
  expect((await client.ask("definition", uri, { position })).range).toEqual(client.rangeOf(uri, "log.1"));
});

it("deleting a node takes its edge and its dependency", async () => {
  const { client, uri } = await site();
  await client.perform(titled(await client.actions(uri, client.rangeOf(uri, "log.1")), "Delete"));
  expect(client.text(uri)).not.toContain("log");
});
