// Uses the packaged extension as a person does, by mouse and keyboard, in a folder that is not trusted.
import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { packageExtension } from "../package/packaging.mjs";
import { AGENTS, ESSENTIAL, FULL } from "./flows.mjs";
import {
  clickStatus,
  notification,
  openFile,
  quickInput,
  quickRows,
  reloadWindow,
  runCommand,
  save,
} from "./gestures.mjs";
import { withWorkbench } from "./workbench.mjs";

async function useExtension(page) {
  const statusBar = page.locator(".part.statusbar");
  const status = (text) => statusBar.getByText(text);
  const choices = quickRows(page);
  const choice = (text) => choices.filter({ hasText: text });
  const previewButton = page.locator(".editor-actions").getByRole("button", { name: "Show Graph Preview" });

  await status("Restricted Mode").waitFor();
  await openFile(page, "flow.wt");
  await previewButton.waitFor();
  await clickStatus(status("Weather: Full"));
  await status("Weather: Essential").waitFor();
  assert.match(await notification(page, "bytes"), /6 .*fields/);
  console.log("ok    the status bar shows the form, and a click converts");

  await runCommand(page, "Flowsift: Compare with Git HEAD");
  await notification(page, "needs a trusted folder");
  console.log("ok    git is not run in Restricted Mode");

  await openFile(page, "restored.wt");
  await openFile(page, "flow.wt");
  await save(page);
  await reloadWindow(page);
  await status("Weather: Essential").waitFor();
  await runCommand(page, "Flowsift: Convert All Workflows in Folder");
  await choice("closed.wt").waitFor();
  await quickInput(page).press("Enter");
  await notification(page, "Converted 2 workflows: removed 12 fields");
  for (const name of ["closed.wt", "restored.wt"]) assert.equal(readFileSync(join(folder, name), "utf8"), ESSENTIAL);
  console.log("ok    converting a folder lists the files, and leaves the disk as it reports");

  await openFile(page, "restored.wt");
  await page.keyboard.press("ControlOrMeta+Z");
  await status("Weather: Full").waitFor();
  console.log("ok    the conversion of a tab that was restored with the window can be undone");

  await openFile(page, "agents.json");
  await status("RAGFlow").waitFor();
  await page.locator(".codelens-decoration").getByText("3 downstream").click();
  await choice("Agents and tools").waitFor();
  assert.deepEqual(await choices.locator(".monaco-icon-label", { hasText: /./ }).allTextContents(), [
    "All3",
    "Agents1",
    "Agents and tools2",
  ]);
  await choice("Agents and tools").click();
  await choice("Tool:Search").waitFor();
  await quickInput(page).press("Escape");
  console.log("ok    a code lens offers all, agents, or agents and tools");

  await openFile(page, "other.json");
  await status("RAGFlow").waitFor({ state: "hidden" });
  await previewButton.waitFor({ state: "hidden" });
  console.log("ok    other JSON has no status bar item and no preview button");
}

const folder = mkdtempSync(join(tmpdir(), "flowsift-installed-"));
try {
  const files = { "flow.wt": FULL, "closed.wt": FULL, "restored.wt": FULL, "agents.json": AGENTS, "other.json": "{}" };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  await withWorkbench({ folder, vsix: packageExtension(folder), restricted: true }, useExtension);
} finally {
  rmSync(folder, { recursive: true, force: true });
}
