import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as vscode from "vscode";
import { ESSENTIAL, FULL } from "../flows.mjs";
import {
  after,
  applyAction,
  execute,
  expectActive,
  expectFindings,
  expectText,
  findings,
  folderWith,
  open,
  replace,
  ruleOf,
  show,
} from "./editor";
import { eventually, test } from "./runner";

for (const name of ["flow.wt", "flow.json", "flow.jsonc", "naïve 流 #1.wt"]) {
  test(`frontend fields are faded warnings in ${name}`, async () => {
    const document = await open(FULL, name);
    const [first] = await expectFindings(document, "frontend-field", 6);
    assert.equal(document.getText(first.range), '"selected": false');
    assert.equal(first.severity, vscode.DiagnosticSeverity.Warning);
    assert.deepEqual(first.tags, [vscode.DiagnosticTag.Unnecessary]);
  });
}

test("diagnostics follow typing", async () => {
  const document = await open(ESSENTIAL);
  await replace(document, '"target": "calc"', '"target": "clac"');
  await expectFindings(document, "dangling-edge", 1);
  await replace(document, "clac", "calc");
  await expectFindings(document, "dangling-edge", 0);
});

test("an untitled buffer is checked and converted", async () => {
  const document = await vscode.workspace.openTextDocument({ language: "json", content: FULL });
  await vscode.window.showTextDocument(document);
  await expectActive(document);
  await expectFindings(document, "frontend-field", 6);
  await execute("flowsift.convertToEssential");
  await expectText(document, ESSENTIAL);
});

test("syntax errors are left to the built-in JSON support", async () => {
  const document = await open(FULL.replace('"Example",', '"Example"'));
  await expectFindings(document, "frontend-field", 6);
  await eventually(() => {
    const errors = vscode.languages.getDiagnostics(document.uri).filter(({ range }) => range.start.line <= 2);
    assert.deepEqual(
      errors.map(({ source }) => source),
      ["json"],
    );
  });
  assert.ok(!findings(document).map(ruleOf).includes("syntax-error"));
});

test("other JSON is left alone", async () => {
  const text = '{ "node_type": "cache.t3.micro", "selected": true }';
  const document = await open(text, "cluster.json");
  const outcome = await execute("flowsift.convertToEssential");
  assert.match(outcome.summary, /cluster\.json is not a workflow/);
  assert.equal(document.getText(), text);
  assert.deepEqual(findings(document), []);
});

test("a quick-fix suppresses a finding for one node", async () => {
  const folder = folderWith({ "flow.wt": FULL, "flowsift.json": "{\n  // Ours.\n}\n" });
  const document = await show(join(folder, "flow.wt"));
  const [first] = await expectFindings(document, "frontend-field", 6);
  await applyAction(document, first.range, "quickfix", /^Suppress frontend-field for node "feed"$/);
  await expectFindings(document, "frontend-field", 4);
  assert.match(readFileSync(join(folder, "flowsift.json"), "utf8"), /Ours\.[^]*"node": "feed"/);
});

test("a suppression in a flowsift.json with unsaved edits brings that up, and is added once", async () => {
  const folder = folderWith({ "flow.wt": FULL, "flowsift.json": '{ "dropUnknown": false }' });
  const config = await show(join(folder, "flowsift.json"));
  await replace(config, "false", "true");
  for (let tries = 0; tries < 2; tries++) {
    const document = await show(join(folder, "flow.wt"));
    const [first] = await expectFindings(document, "frontend-field", 6);
    await applyAction(document, first.range, "quickfix", /^Suppress frontend-field in this file$/);
    await expectActive(config);
  }
  assert.equal(JSON.parse(config.getText()).suppress.length, 1);
  assert.ok(config.isDirty);
});

test("flowsift.json completes rule ids, and shows a wrong one", async () => {
  const document = await open('{ "rules": { "cycles": "off", } }', "flowsift.json");
  const [error] = await expectFindings(document, "configuration", 1);
  assert.equal(document.getText(error.range), '"cycles"');
  await eventually(async () => {
    const position = after(document, '"off", ');
    const list = await execute<vscode.CompletionList>("vscode.executeCompletionItemProvider", document.uri, position);
    assert.ok(list.items.some(({ label }) => label === "dangling-edge"));
  });
});

test("a change to flowsift.json takes effect", async () => {
  const folder = folderWith({ "flow.wt": FULL, "flowsift.json": "{}" });
  const document = await show(join(folder, "flow.wt"));
  await expectFindings(document, "frontend-field", 6);
  const writeConfig = () => writeFileSync(join(folder, "flowsift.json"), '{ "rules": { "frontend-field": "off" } }');
  // The editor's file watcher misses what is written while it is still starting.
  const writing = setInterval(writeConfig, 1000);
  await expectFindings(document, "frontend-field", 0).finally(() => clearInterval(writing));
});

test("flowsift.json may have comments, and is checked against its schema", async () => {
  const document = await open('// Ours.\n{ "weatherEdition": "modern" }', "flowsift.json");
  await eventually(() => {
    const marked = vscode.languages.getDiagnostics(document.uri).map(({ range }) => document.getText(range));
    assert.deepEqual(marked, ['"modern"']);
  });
});

test("Restart Server brings everything back, even when run twice at once", async () => {
  const document = await open(FULL);
  await expectFindings(document, "frontend-field", 6);
  const failures = await Promise.all([execute("flowsift.restartServer"), execute("flowsift.restartServer")]);
  assert.deepEqual(failures, [undefined, undefined]);
  await replace(document, '"selected": false,', "");
  await expectFindings(document, "frontend-field", 5);
  assert.ok((await execute("flowsift.fixAll")).ok);
});
