// Drives the graph preview in a real VS Code. Usage: node test/vscode/preview.mjs [BUILT_EXTENSION_FOLDER]
/* global document, getComputedStyle */
import assert from "node:assert/strict";
import { join } from "node:path";
import { ESSENTIAL, FULL } from "./flows.mjs";
import { cursorOn, goToLine, openFile, runCommand } from "./gestures.mjs";
import { card, lineOf, runInOrder, titled, transformOf, webviewOf, withFolder } from "./preview/driver.mjs";
import { withWorkbench } from "./workbench.mjs";

const HOSTILE_TITLE = '<img src=x onerror="document.title=1"> &amp;\n\u0000\ud800</text><script>';
const TEXT = ESSENTIAL.replace('"The report"', JSON.stringify(HOSTILE_TITLE));

/** Ten steps in a row, which all have the same position. */
const STEPS = Array.from({ length: 10 }, (_, index) => ({
  id: `n${index}`,
  position: { x: 0, y: 0 },
  data: { label: `Step ${index}` },
}));
const LONG = JSON.stringify(
  {
    nodes: STEPS,
    edges: STEPS.slice(1).map(({ id }, index) => ({ id: `e${index}`, source: `n${index}`, target: id })),
  },
  null,
  2,
);
const FAULTY = FULL.replace('"target": "report"', '"target": "nowhere"');
const FILES = {
  "flow.wt": TEXT,
  "faulty.wt": FAULTY,
  "long.json": LONG,
};

/** The middle of each node that is in the file, on the screen, once it has come to rest. */
const middlesIn = (preview) =>
  preview.locator(".node:not(.missing) .outline").evaluateAll(async (outlines) => {
    await Promise.all(document.getAnimations().map(({ finished }) => finished));
    const boxes = outlines.map((outline) => outline.getBoundingClientRect());
    return boxes.map(({ x, y, width, height }) => [Math.round(x + width / 2), Math.round(y + height / 2)]);
  });

const TESTS = {
  async "a hostile title stays text"(page, preview) {
    assert.match(await card(preview, 2).locator(".title").textContent(), /^<img src=x ?onerror=/);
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
    await cursorOn(page, lineOf(TEXT, '"id": "report"')).waitFor();
    await card(preview, 0).click();
    await cursorOn(page, lineOf(TEXT, '"id": "feed"')).waitFor();
  },

  async "the cursor's node is highlighted with everything downstream"(page, preview) {
    await goToLine(page, lineOf(TEXT, '"The calc"'));
    await card(preview, 1, ".current").waitFor();
    assert.equal(await card(preview, 2, ".downstream").count(), 1);
    assert.equal(await preview.locator(".node.downstream").count(), 1);
  },

  async "the keyboard moves between nodes and reveals them"(page, preview) {
    await page.keyboard.press("Control+2");
    await preview.locator("#view:focus-within").waitFor();
    await preview.locator("#view").press("ArrowRight");
    await card(preview, 2, ".current").press("Enter");
    await cursorOn(page, lineOf(TEXT, '"id": "report"')).waitFor();
  },

  async "typing redraws without losing the zoom, and a syntax error keeps the picture"(page, preview) {
    await preview.locator("#view").press("0");
    await preview.locator("#view").press("Shift+ArrowUp");
    await goToLine(page, lineOf(TEXT, '"The feed"'));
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
    await cursorOn(page, lineOf(TEXT, '"id": "calc"') + 1).waitFor();
  },

  async "the footer leaves out frontend fields, and the keyboard reaches findings and wires"(page, preview) {
    await goToLine(page, 1);
    await openFile(page, "faulty.wt");
    await preview.locator("#errors", { hasText: "1 error" }).waitFor();
    // One for each node's missing version, and none for the six frontend fields.
    assert.equal(await preview.locator("#warnings").textContent(), "3 warnings");
    await preview.locator("#view").press("f");
    await preview.locator("#caption .error", { hasText: "nowhere" }).waitFor();
    await preview.locator(".edge.current").press("Enter");
    await cursorOn(page, lineOf(FAULTY, '"nowhere"')).waitFor();

    await preview.locator("#view").press("Home");
    await card(preview, 0, ".current").press("w");
    await preview.locator("#caption", { hasText: "The feed (latest_tweets) → The calc (input_data)" }).waitFor();
    await preview.locator(".edge.current").press("Enter");
    await cursorOn(page, lineOf(FAULTY, '"sourceHandle"') + 3).waitFor();
  },

  async "a long workflow opens with every title in view and readable"(page, preview) {
    await openFile(page, "long.json");
    await titled(preview, "Step 9").waitFor();
    const titles = await preview.locator(".title").evaluateAll((elements) => {
      const view = document.getElementById("view").getBoundingClientRect();
      return elements.map((title) => {
        const { left, right, top, bottom } = title.getBoundingClientRect();
        return {
          isReadable: parseFloat(getComputedStyle(title).fontSize) * title.getScreenCTM().a >= 10,
          isInView: left >= 0 && top >= 0 && right <= view.right && bottom <= view.bottom,
        };
      });
    });
    assert.deepEqual(titles, Array(10).fill({ isReadable: true, isInView: true }));
  },

  async "an automatic layout stays still while an id is typed"(page, preview) {
    await card(preview, 4).click();
    await page.locator(".monaco-editor.focused", { has: cursorOn(page, lineOf(LONG, '"id": "n4"')) }).waitFor();
    const before = await middlesIn(preview);
    for (const key of ["End", "ArrowLeft", "ArrowLeft", "x"]) await page.keyboard.press(key);
    await preview.locator(".node.missing").waitFor();
    assert.deepEqual(await middlesIn(preview), before);
  },

  async "zooming in goes to the details of the selection, and stays on it"(page, preview) {
    for (const key of ["+", "+", "+"]) await preview.locator("#view").press(key);
    await preview.locator(".details .node.current", { hasText: "Step 4" }).waitFor();
    const before = (await middlesIn(preview))[4];
    await preview.locator("#view").press("+");
    assert.deepEqual((await middlesIn(preview))[4], before);
    await preview.locator("#fit").click();
    await preview.locator(".overview").waitFor();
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

await withFolder(FILES, (folder) => {
  const extensionDevelopmentPath = process.argv[2] ?? join(import.meta.dirname, "../..");
  const settings = { "workbench.colorTheme": "Dark Modern" };
  return withWorkbench({ folder, extensionDevelopmentPath, settings }, async (page) => {
    await openFile(page, "flow.wt");
    await runCommand(page, "Flowsift: Show Graph Preview");
    const preview = webviewOf(page);
    await card(preview, 0).waitFor();
    await runInOrder("preview", TESTS, page, preview);
  });
});
