// What becomes of the preview and the views of the installed extension when tabs, files, settings and the window change.
// Usage: node test/vscode/preview-lifetime.mjs [VSIX]
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { packageExtension } from "../package/packaging.mjs";
import { ESSENTIAL, FULL } from "./flows.mjs";
import { cursorOn, openFile, runCommand } from "./gestures.mjs";
import {
  card,
  lineOf,
  reloadWindow,
  runInOrder,
  tab,
  titled,
  transformOf,
  webviewOf,
  withFolder,
} from "./preview/driver.mjs";
import { withWorkbench } from "./workbench.mjs";

const called = (title) => ESSENTIAL.replace("The feed", title);
const MOVED_DOWN = "\n".repeat(7) + called("Rewritten");

/** Conversion keeps `custom` unless it is told to drop unknown keys. It comes first, so that it is on the screen. */
const WITH_CUSTOM_KEY = FULL.replace('"id": "feed",', '"id": "feed", "custom": "kept", "width": 200,');

const FILES = {
  "first.wt": called("First"),
  "second.wt": called("Second"),
  "other.json": "{}",
  "full.wt": WITH_CUSTOM_KEY,
  "committed.wt": called("Before"),
  "flowsift.json": "{}",
  ".vscode/settings.json": "{}",
};

function commit(folder) {
  const identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"];
  for (const args of [["init"], ["add", "committed.wt"], [...identity, "commit", "-m", "Save"]]) {
    execFileSync("git", args, { cwd: folder, stdio: "pipe" });
  }
}

async function closeTab(page, label) {
  await tab(page, label).click({ button: "middle" });
  await tab(page, label).waitFor({ state: "detached" });
}

async function closeAllTabs(page) {
  await runCommand(page, "View: Close All Editors");
  await page.locator(".tab").first().waitFor({ state: "detached" });
}

const PREVIEW_TESTS = {
  async "it follows the active workflow, and not other JSON"(page) {
    await openFile(page, "first.wt");
    await runCommand(page, "Flowsift: Show Graph Preview");
    await titled(webviewOf(page), "First").waitFor();
    await openFile(page, "second.wt");
    await titled(webviewOf(page), "Second").waitFor();
    await openFile(page, "other.json");
    await page.locator(".part.statusbar").getByText("Weather").waitFor({ state: "hidden" });
    assert.equal(await tab(page, "Graph of second.wt").count(), 1);
  },

  async "locked, it stays with its file"(page) {
    await tab(page, "Graph of second.wt").click();
    await page.getByRole("button", { name: "Lock Graph Preview to This File" }).click();
    await tab(page, "[Graph] of second.wt").waitFor();
    await tab(page, "other.json").click();
    await openFile(page, "first.wt");
    await page.locator(".part.statusbar").getByText("Weather").waitFor();
    assert.equal(await tab(page, "[Graph] of second.wt").count(), 1);
  },

  async "it comes back after a reload, locked and zoomed as it was"(page) {
    const preview = webviewOf(page);
    for (const key of ["Home", "1"]) await preview.locator("#view").press(key);
    await preview.locator(".details").waitFor();
    const chosen = await transformOf(preview);
    await tab(page, "first.wt").click();
    await reloadWindow(page);
    await titled(preview, "Second").waitFor();
    await tab(page, "[Graph] of second.wt").waitFor();
    assert.equal(await transformOf(preview), chosen);
    await preview.locator("#fit").click();
  },

  async "with no tab for the text, it follows the disk and a click finds the node"(page, folder) {
    const preview = webviewOf(page);
    await closeTab(page, "second.wt");
    writeFileSync(join(folder, "second.wt"), MOVED_DOWN);
    await titled(preview, "Rewritten").waitFor();
    await card(preview, 2).click();
    await cursorOn(page, lineOf(MOVED_DOWN, '"id": "report"')).waitFor();
  },

  async "it follows a file that is renamed"(page) {
    await page.getByRole("treeitem", { name: "second.wt" }).click();
    await page.keyboard.press("F2");
    await page.locator(".explorer-folders-view input").fill("renamed.wt");
    await page.keyboard.press("Enter");
    await tab(page, "[Graph] of renamed.wt").waitFor();
    await titled(webviewOf(page), "Rewritten").waitFor();
  },

  async "it says that its file is gone, and draws it when it is back"(page, folder) {
    const preview = webviewOf(page);
    await closeTab(page, "renamed.wt");
    rmSync(join(folder, "renamed.wt"));
    await preview.locator("#notice", { hasText: "renamed.wt has been deleted or moved." }).waitFor();
    assert.equal(await preview.locator(".node").count(), 0);
    writeFileSync(join(folder, "renamed.wt"), called("Returned").replace('"target": "report"', '"target": "gone"'));
    await titled(preview, "Returned").waitFor();
  },

  async "with no tab for the text, it follows the configuration"(page, folder) {
    const errors = webviewOf(page).locator("#errors", { hasText: "error" });
    await errors.waitFor();
    writeFileSync(join(folder, "flowsift.json"), '{ "rules": { "dangling-edge": "off" } }');
    await errors.waitFor({ state: "hidden" });
  },
};

const converted = (page, text) =>
  page.locator(".editor.modified .view-lines:not(.line-delete)").getByText(text).first();
const comparison = (page) => webviewOf(page).locator("body");

const VIEW_TESTS = {
  async "Preview Essential Form follows the settings and the configuration"(page, folder) {
    await closeAllTabs(page);
    await openFile(page, "full.wt");
    await runCommand(page, "Flowsift: Preview Essential Form");
    await converted(page, "kept").waitFor();
    writeFileSync(join(folder, ".vscode/settings.json"), '{ "flowsift.convert.dropUnknown": true }');
    await converted(page, "kept").waitFor({ state: "detached" });
    writeFileSync(join(folder, "flowsift.json"), '{ "dropUnknown": false }');
    await converted(page, "kept").waitFor();
  },

  async "it comes back after a reload, and says why when there is nothing to show"(page, folder) {
    await reloadWindow(page);
    await converted(page, "kept").waitFor();
    writeFileSync(join(folder, "full.wt"), WITH_CUSTOM_KEY.replace("200,", "200,,"));
    await converted(page, /No.preview.*syntax/).waitFor();
    writeFileSync(join(folder, "full.wt"), WITH_CUSTOM_KEY);
    await converted(page, /No.preview/).waitFor({ state: "detached" });
  },

  async "once it is applied, the file takes its place"(page) {
    await page.locator(".editor-actions").getByRole("button", { name: "Convert to Essential Form" }).click();
    await page.locator(".tab", { hasText: "Essential form" }).waitFor({ state: "detached" });
    await tab(page, "full.wt").and(page.locator(".active.dirty")).waitFor();
    await page.keyboard.press("ControlOrMeta+s");
    await page.locator(".tab.dirty").waitFor({ state: "detached" });
  },

  async "a comparison comes back after a reload, and can be run again"(page, folder) {
    await closeAllTabs(page);
    writeFileSync(join(folder, "committed.wt"), called("Afterwards"));
    await openFile(page, "committed.wt");
    await runCommand(page, "Flowsift: Compare with Git HEAD");
    await titled(comparison(page), "Afterwards").waitFor();
    await reloadWindow(page);
    await titled(comparison(page), "Afterwards").waitFor();
    await closeTab(page, "committed.wt since HEAD");
    await openFile(page, "committed.wt");
    await runCommand(page, "Flowsift: Compare with Git HEAD");
    await titled(comparison(page), "Afterwards").waitFor();
  },

  async "a click on a changed node shows what changed in it"(page) {
    await comparison(page).locator(".node.changed").click();
    await comparison(page).locator("#changed", { hasText: '"Before" → "Afterwards"' }).waitFor();
  },

  async "it follows the text and HEAD"(page, folder) {
    writeFileSync(join(folder, "committed.wt"), called("Lastly"));
    await titled(comparison(page), "Lastly").waitFor();
    commit(folder);
    await comparison(page).locator("#summary", { hasText: "No differences in meaning" }).waitFor();
    rmSync(join(folder, "committed.wt"));
    await comparison(page)
      .getByText("The comparison cannot be drawn. committed.wt has been deleted or moved.")
      .waitFor();
  },
};

await withFolder(FILES, (folder) => {
  commit(folder);
  const vsix = process.argv[2] ?? packageExtension(folder);
  const settings = { "workbench.editor.enablePreview": false };
  return withWorkbench({ folder, vsix, settings }, async (page) => {
    await runInOrder("preview", PREVIEW_TESTS, page, folder);
    await runInOrder("views", VIEW_TESTS, page, folder);
  });
});
