// Uses the packaged extension as a person does, by mouse and keyboard, in a folder that is not trusted.
import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { packageExtension } from "../package/packaging.mjs";
import { FULL } from "./flows.mjs";
import { openFile, runCommand, withWorkbench } from "./workbench.mjs";

async function useExtension(page) {
  const statusBar = page.locator(".part.statusbar");
  const status = (text) => statusBar.getByText(text);
  const notification = (text) => page.locator(".notification-list-item-message").filter({ hasText: text }).first();
  const previewButton = page.locator(".editor-actions").getByRole("button", { name: "Show Graph Preview" });

  await status("Restricted Mode").waitFor();
  await openFile(page, "flow.wt");
  await previewButton.waitFor();
  await status("Weather: Full").click();
  await status("Weather: Essential").waitFor();
  assert.match(await notification("bytes").innerText(), /6 .*fields/);
  console.log("ok    the status bar shows the form, and a click converts");

  await runCommand(page, "Flowsift: Compare with Git HEAD");
  await notification("needs a trusted folder").waitFor();
  console.log("ok    git is not run in Restricted Mode");

  await openFile(page, "other.json");
  await status("Weather").waitFor({ state: "hidden" });
  await previewButton.waitFor({ state: "hidden" });
  console.log("ok    other JSON has no status bar item and no preview button");
}

const folder = mkdtempSync(join(tmpdir(), "flowsift-installed-"));
try {
  writeFileSync(join(folder, "flow.wt"), FULL);
  writeFileSync(join(folder, "other.json"), "{}");
  const settings = { "security.workspace.trust.startupPrompt": "never" };
  await withWorkbench({ folder, vsix: packageExtension(folder), restricted: true, settings }, useExtension);
} finally {
  rmSync(folder, { recursive: true, force: true });
}
