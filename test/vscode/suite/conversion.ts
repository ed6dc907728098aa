import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import * as vscode from "vscode";
import { ESSENTIAL, FULL } from "../flows.mjs";
import {
  answering,
  applyAction,
  execute,
  expectActive,
  expectFindings,
  expectText,
  folderWith,
  open,
  replace,
  show,
  withSetting,
} from "./editor";
import { eventually, test } from "./runner";

const MISNAMED = FULL.replace('"type": "code_node"', '"node_type": "code_node"');

test("a quick-fix removes one field", async () => {
  const document = await open(FULL);
  const [{ range }] = await expectFindings(document, "frontend-field", 6);
  await applyAction(document, range, "quickfix", /^Remove .*selected/);
  await expectText(document, FULL.replace('      "selected": false,\n', ""));
});

test("a quick-fix converts the file", async () => {
  const document = await open(FULL);
  const [{ range }] = await expectFindings(document, "frontend-field", 6);
  await applyAction(document, range, "quickfix", /^Convert/);
  await expectText(document, ESSENTIAL);
});

test("Convert to Essential Form reports what it removed, and is one undo step", async () => {
  const document = await open(FULL);
  const { summary } = await execute("flowsift.convertToEssential");
  assert.match(summary, new RegExp(`6 .*fields.* ${FULL.length - ESSENTIAL.length} bytes`));
  await expectText(document, ESSENTIAL);
  await execute("undo");
  await expectText(document, FULL);
});

test("Convert to Full Form, and back, gives the same text", async () => {
  const document = await open(ESSENTIAL);
  await execute("flowsift.convertToFull");
  await eventually(() => assert.match(document.getText(), /"menuItems"/));
  await execute("flowsift.convertToEssential");
  await expectText(document, ESSENTIAL);
});

test("a file with a syntax error is not converted", async () => {
  const broken = FULL.replace('"Example",', '"Example"');
  const document = await open(broken);
  const { ok, summary } = await execute("flowsift.convertToEssential");
  assert.equal(ok, false);
  assert.match(summary, /syntax/);
  assert.equal(document.getText(), broken);
});

test("conversion follows the settings", async () => {
  const document = await open(FULL.replace('"description": "",', '"description": "",\n        "mine": 1,'));
  await execute("flowsift.convertToEssential");
  await eventually(() => assert.doesNotMatch(document.getText(), /"selected"/));
  assert.match(document.getText(), /"mine"/);
  await withSetting("flowsift.convert.dropUnknown", true, async () => {
    await eventually(async () => {
      await execute("flowsift.convertToEssential");
      assert.equal(document.getText(), ESSENTIAL);
    });
  });
});

test("Fix All applies the safe fixes", async () => {
  const document = await open(MISNAMED);
  await execute("flowsift.fixAll");
  await expectText(document, ESSENTIAL);
});

test("Preview Essential Form opens a diff that follows the file, and converts from there", async () => {
  const document = await open(FULL);
  await execute("flowsift.previewEssential");
  const { original, modified } = await eventually(() => {
    const input = vscode.window.tabGroups.activeTabGroup.activeTab?.input;
    assert.ok(input instanceof vscode.TabInputTextDiff);
    return input;
  });
  const preview = await vscode.workspace.openTextDocument(modified);
  assert.equal(original.toString(), document.uri.toString());
  assert.equal(preview.getText(), ESSENTIAL);
  assert.equal(document.getText(), FULL);
  await replace(document, "Example", "Renamed");
  await expectText(preview, ESSENTIAL.replace("Example", "Renamed"));
  await expectActive(preview);
  await execute("flowsift.convertToEssential");
  await expectText(document, preview.getText());
});

for (const kind of ["source.fixAll.flowsift", "source.convertToEssential.flowsift"]) {
  test(`${kind} runs on save`, async () => {
    const document = await open(MISNAMED);
    await expectFindings(document, "bare-node-type", 1);
    await withSetting("editor.codeActionsOnSave", { [kind]: "explicit" }, async () => {
      await replace(document, "Example", "Saved");
      await execute("workbench.action.files.save");
      await eventually(() =>
        assert.equal(readFileSync(document.fileName, "utf8"), ESSENTIAL.replace("Example", "Saved")),
      );
    });
  });
}

test("Convert All Workflows in Folder leaves the disk as it reports", async () => {
  const untouched = { "other.json": '{ "selected": true }', "broken.wt": FULL.slice(0, -9), "edited.wt": FULL };
  const converted = ["closed.wt", "deep/closed.json", "open.wt"];
  const folder = folderWith({ ...Object.fromEntries(converted.map((name) => [name, FULL])), ...untouched });
  const read = (name: string) => readFileSync(join(folder, name), "utf8");
  const edited = await show(join(folder, "edited.wt"));
  await replace(edited, "Example", "Unsaved");
  const clean = await show(join(folder, "open.wt"));

  const outcome = await eventually(async () => {
    const answered = await answering(execute("flowsift.convertFolder", vscode.Uri.file(folder)));
    assert.ok(answered, "The list was accepted before it had its files.");
    return answered;
  });
  assert.equal(outcome.ok, false);
  assert.match(outcome.summary, /^Converted 3 workflows \(1 left unsaved, 1 skipped\): removed 18 fields/);
  assert.match(outcome.notes.join("\n"), /yours to save: .*edited\.wt\.\nSkipped .*broken\.wt: .*syntax error/);
  assert.deepEqual(converted.map(read), [ESSENTIAL, ESSENTIAL, ESSENTIAL]);
  assert.deepEqual(Object.keys(untouched).map(read), Object.values(untouched));
  await expectText(edited, ESSENTIAL.replace("Example", "Unsaved"));
  assert.equal(clean.isDirty, false);

  const again = await execute("flowsift.convertFolder", vscode.Uri.file(folder));
  assert.equal(again.summary, "Converted 0 workflows (1 left unsaved, 1 skipped).");
});

test("Convert All Workflows in Folder does nothing unless confirmed", async () => {
  const folder = folderWith({ "flow.wt": FULL });
  const running = execute("flowsift.convertFolder", vscode.Uri.file(folder));
  assert.equal(await answering(running, "workbench.action.closeQuickOpen"), undefined);
  assert.equal(readFileSync(join(folder, "flow.wt"), "utf8"), FULL);
});
