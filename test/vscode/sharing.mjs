// Scrubs a workflow through its preview, and lists what it needs, in the installed extension.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { packageExtension } from "../package/packaging.mjs";
import { notification, openFile, runCommand, save } from "./gestures.mjs";
import { runInOrder, tab, untilSaved, withFolder } from "./preview/driver.mjs";
import { withWorkbench } from "./workbench.mjs";

const KEY = "Qz7mK2pV9xLw4RtB8nYc3HdF6gJs5AeU";
const prompt = (image, api_key) =>
  JSON.stringify(
    {
      1: { class_type: "LoadImage", inputs: { image } },
      2: { class_type: "Describe", inputs: { image: ["1", 0], api_key } },
    },
    null,
    2,
  );
const FILES = { "prompt.json": prompt("/home/someone/in.png", KEY) };

const TESTS = {
  async "the preview of a scrub changes nothing"(page, folder) {
    await openFile(page, "prompt.json");
    await page.locator(".part.statusbar").getByText("ComfyUI").waitFor();
    await runCommand(page, "Flowsift: Scrub for Publishing");
    await tab(page, "prompt.json ↔ Scrubbed").waitFor();
    await page.locator(".monaco-diff-editor .line-insert").first().waitFor();
    assert.ok(!(await notification(page, "Preview only")).includes(KEY));
    assert.equal(readFileSync(join(folder, "prompt.json"), "utf8"), FILES["prompt.json"]);
  },

  async "its button scrubs the file"(page, folder) {
    await page.locator('.editor-actions [aria-label^="Scrub the File"]').click();
    await tab(page, "prompt.json ↔ Scrubbed").waitFor({ state: "detached" });
    await save(page);
    await untilSaved(folder, "prompt.json", (text) => text === prompt("in.png", ""));
  },

  async "what it requires opens beside it"(page) {
    await runCommand(page, "Flowsift: Show What the Workflow Requires");
    await page.locator(".view-line", { hasText: /in\.png,\sin\sinput/ }).waitFor();
  },
};

await withFolder(FILES, (folder) =>
  withWorkbench({ folder, vsix: packageExtension(folder) }, (page) => runInOrder("sharing", TESTS, page, folder)),
);
