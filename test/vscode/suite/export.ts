import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import * as vscode from "vscode";
import { ESSENTIAL, FULL } from "../flows.mjs";
import {
  after,
  applyAction,
  execute,
  expectText,
  folderWith,
  open,
  replace,
  select,
  show,
  withSetting,
} from "./editor";
import { eventually, test } from "./runner";

const idsIn = (text: string) => JSON.parse(text).nodes.map(({ id }: { id: string }) => id);

const newDocumentText = () =>
  eventually(() => {
    const { document } = vscode.window.activeTextEditor!;
    assert.ok(document.isUntitled);
    assert.equal(document.languageId, "json");
    return document.getText();
  });

function repositoryWith(files: Record<string, string>) {
  const cwd = folderWith(files);
  const settings = ["user.name=Test", "user.email=test@example.com", "commit.gpgsign=false"].flatMap((each) => [
    "-c",
    each,
  ]);
  for (const args of [["init"], ["add", "."], ["commit", "-m", "Start"]]) {
    execFileSync("git", [...settings, ...args], { cwd, stdio: "pipe" });
  }
  return cwd;
}

test("Export Workflow opens the Essential form as a new document", async () => {
  const document = await open(FULL);
  await execute("flowsift.exportWorkflow");
  assert.equal(await newDocumentText(), ESSENTIAL);
  assert.equal(document.getText(), FULL);
});

test("Export Prompt opens the execution form as a new document", async () => {
  await open(FULL);
  await execute("flowsift.exportPrompt");
  assert.deepEqual(JSON.parse(await newDocumentText()).nodes[0].config.accounts, ["news"]);
});

/** Opens a ComfyUI workflow of one node, and gives the path of its `object_info`. */
async function openComfy() {
  const node = { id: 1, type: "Show", pos: [0, 0], size: [99, 99], flags: {}, order: 0, mode: 0, properties: {} };
  const workflow = {
    last_node_id: 1,
    last_link_id: 0,
    nodes: [{ ...node, widgets_values: ["hello"] }],
    links: [],
    version: 0.4,
  };
  const classes = { Show: { input: { required: { text: ["STRING", {}] } }, output: [], output_node: true } };
  const folder = folderWith({ "flow.json": JSON.stringify(workflow), "classes.json": JSON.stringify(classes) });
  return {
    document: await show(join(folder, "flow.json")),
    dump: vscode.workspace.asRelativePath(join(folder, "classes.json")),
  };
}

test("Export Prompt for ComfyUI needs the objectInfo setting", async () => {
  const { dump } = await openComfy();
  assert.match((await execute("flowsift.exportPrompt")).summary, /object_info/);
  await withSetting("flowsift.objectInfo", dump, async () => {
    await eventually(async () => assert.ok((await execute("flowsift.exportPrompt")).ok));
    assert.deepEqual(JSON.parse(await newDocumentText())[1].inputs, { text: "hello" });
  });
});

test("Promote Widget to Subgraph Input takes the widget under the cursor", async () => {
  const { document, dump } = await openComfy();
  select(after(document, "hel"));
  await withSetting("flowsift.objectInfo", dump, () =>
    eventually(async () => assert.match((await execute("flowsift.promoteWidget")).summary, /Promoted "1.text"/)),
  );
  await eventually(() => assert.equal(JSON.parse(document.getText()).definitions.subgraphs[0].inputs[0].name, "text"));
});

test("Clone Nodes with New Seeds draws a seed for the copy", async () => {
  const document = await open('{ "1": { "class_type": "Sampler", "inputs": { "seed": 5 } } }', "prompt.json");
  select(after(document, "Sampler"));
  await execute("flowsift.cloneNodesWithNewSeeds");
  await eventually(() => assert.notEqual(JSON.parse(document.getText())[2].inputs.seed, 5));
});

test("Clone Nodes copies the node under the cursor, in one undo step", async () => {
  const document = await open(ESSENTIAL);
  select(after(document, "The calc"));
  await execute("flowsift.cloneNodes");
  await eventually(() => assert.equal(new Set(idsIn(document.getText())).size, 4));
  assert.equal(document.getText().match(/The calc/g)?.length, 2);
  await execute("undo");
  await expectText(document, ESSENTIAL);
});

test("Promote Nodes to Subgraph makes a workflow of the selected nodes", async () => {
  const document = await open(ESSENTIAL);
  select(after(document, "The calc"), after(document, "The report"));
  await execute("flowsift.promoteNodes");
  assert.deepEqual(idsIn(await newDocumentText()), ["calc", "report"]);
  assert.equal(document.getText(), ESSENTIAL);
});

test("cloning is a refactoring too", async () => {
  const document = await open(ESSENTIAL);
  const range = new vscode.Range(after(document, "The calc"), after(document, "The report"));
  await applyAction(document, range, "refactor", /^Clone/);
  await eventually(() => assert.equal(new Set(idsIn(document.getText())).size, 5));
});

test("promoting by Refactor opens the new workflow", async () => {
  const document = await open(ESSENTIAL);
  const position = after(document, "The calc");
  await applyAction(document, new vscode.Range(position, position), "refactor", /^Promote/);
  await eventually(() => {
    const shown = vscode.window.activeTextEditor!.document;
    assert.match(shown.fileName, /flow\.part\.wt$/);
    assert.deepEqual(idsIn(shown.getText()), ["calc"]);
  });
});

test("Compare with Git HEAD shows unsaved changes of meaning only", async () => {
  const document = await show(join(repositoryWith({ "my flows/flow.wt": FULL }), "my flows/flow.wt"));
  await execute("flowsift.convertToEssential");
  await replace(document, '"news"', '"sport"');
  const { text } = await execute("flowsift.compareWithHead");
  assert.match(text!, /sport/);
  assert.doesNotMatch(text!, /selected/);
  const labels = () => vscode.window.tabGroups.all.flatMap(({ tabs }) => tabs.map(({ label }) => label));
  await eventually(() => assert.ok(labels().includes("flow.wt since HEAD")));
});

test("Compare with Git HEAD says when there is no committed version", async () => {
  await open(FULL);
  const { ok, summary } = await execute("flowsift.compareWithHead");
  assert.equal(ok, false);
  assert.match(summary, /^Cannot read flow\.wt at HEAD: ./);
});
