// Drives the graph preview in a real VS Code. Usage: node test/vscode/preview.mjs [BUILT_EXTENSION_FOLDER]
/* global document, getComputedStyle */
import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ESSENTIAL } from "./flows.mjs";
import { cursorOn, goToLine, openFile, runCommand } from "./gestures.mjs";
import { withWorkbench } from "./workbench.mjs";

const HOSTILE_TITLE = '<img src=x onerror="document.title=1"> &amp;\n\u0000\ud800</text><script>';
const TEXT = ESSENTIAL.replace('"The report"', JSON.stringify(HOSTILE_TITLE));
const lineOf = (needle) => TEXT.slice(0, TEXT.indexOf(needle)).split("\n").length;

const card = (preview, index, state = "") => preview.locator(`[data-node="${index}"]${state}`);
const transformOf = (preview) => preview.locator("#sheet").evaluate((sheet) => sheet.style.transform);

const TESTS = {
  async "a hostile title stays text"(page, preview) {
    assert.match(await card(preview, 2).locator(".title").textContent(), /^<img src=x onerror=/);
    assert.match(await card(preview, 2).locator("title").textContent(), /&amp; \\u0000.<\/text><script>/);
    assert.equal(await preview.locator("#sheet :is(img, script, parsererror, [style])").count(), 0);
  },

  async "the policy admits the picture's styles and blocks inline ones"(page, preview) {
    const outline = card(preview, 0).locator(".outline");
    const fill = await outline.evaluate((element) => {
      element.setAttribute("style", "fill: red");
      return getComputedStyle(element).fill;
    });
    assert.equal(fill, "none");
  },

  async "a click reveals the node's JSON"(page, preview) {
    await card(preview, 2).click();
    await cursorOn(page, lineOf('"id": "report"')).waitFor();
    await card(preview, 0).click();
    await cursorOn(page, lineOf('"id": "feed"')).waitFor();
  },

  async "the cursor's node is highlighted with everything downstream"(page, preview) {
    await goToLine(page, lineOf('"The calc"'));
    await card(preview, 1, ".current").waitFor();
    assert.equal(await card(preview, 2, ".downstream").count(), 1);
    assert.equal(await preview.locator(".node.downstream").count(), 1);
  },

  async "the keyboard moves between nodes and reveals them"(page, preview) {
    await page.keyboard.press("Control+2");
    await preview.locator("#view:focus-within").waitFor();
    await preview.locator("#view").press("ArrowRight");
    await card(preview, 2, ".current").press("Enter");
    await cursorOn(page, lineOf('"id": "report"')).waitFor();
  },

  async "typing redraws without losing the zoom, and a syntax error keeps the picture"(page, preview) {
    await preview.locator("#view").press("-");
    await goToLine(page, lineOf('"The feed"'));
    await card(preview, 0, ".current").waitFor();
    const chosen = await transformOf(preview);
    for (const key of ["End", "ArrowLeft", "ArrowLeft"]) await page.keyboard.press(key);
    await page.keyboard.type("back");
    await preview.locator(".title", { hasText: "The feedback" }).waitFor();

    for (const key of ["End", "Enter", "x"]) await page.keyboard.press(key);
    await preview.locator("#notice", { hasText: "syntax error" }).waitFor();
    assert.equal(await preview.locator(".node").count(), 3);
    assert.equal(await transformOf(preview), chosen);
    await card(preview, 1).click();
    await cursorOn(page, lineOf('"id": "calc"') + 1).waitFor();
  },

  async "it follows the theme"(page, preview) {
    const colours = () =>
      preview
        .locator(".title")
        .first()
        .evaluate((title) => [getComputedStyle(title).fill, getComputedStyle(document.body).backgroundColor]);
    await preview.locator("body.vscode-dark").waitFor();
    const before = await colours();
    await runCommand(page, "Preferences: Toggle between Light/Dark Themes");
    await preview.locator("body.vscode-light").waitFor();
    const after = await colours();
    assert.notEqual(after[0], before[0]);
    assert.notEqual(after[1], before[1]);
  },
};

const folder = mkdtempSync(join(tmpdir(), "flowsift-preview-"));
try {
  writeFileSync(join(folder, "flow.wt"), TEXT);
  const extensionDevelopmentPath = process.argv[2] ?? join(import.meta.dirname, "../..");
  const settings = { "workbench.colorTheme": "Dark Modern" };
  await withWorkbench({ folder, extensionDevelopmentPath, settings }, async (page) => {
    await openFile(page, "flow.wt");
    await runCommand(page, "Flowsift: Show Graph Preview");
    const preview = page.frameLocator("iframe.webview").frameLocator("#active-frame");
    await card(preview, 0).waitFor();
    for (const [name, test] of Object.entries(TESTS)) {
      await test(page, preview);
      console.log(`ok  preview: ${name}`);
    }
  });
} finally {
  rmSync(folder, { recursive: true, force: true });
}
