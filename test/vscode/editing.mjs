// Edits workflows by keyboard in a real VS Code, for what only its own lists and notifications can show.
import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ESSENTIAL, FULL } from "./flows.mjs";
import { goToLine, notification, openFile, paletteTitles, runCommand, save, suggest } from "./gestures.mjs";
import { withWorkbench } from "./workbench.mjs";

const node = (id, data = {}) => ({ id, position: { x: 0, y: 0 }, data });
const canvas = (...nodes) => JSON.stringify({ nodes, edges: [] }, null, 2);

function withoutOptionalInput() {
  const flow = JSON.parse(ESSENTIAL);
  flow.edges.shift();
  flow.nodes[1].data.inputs.pop();
  return JSON.stringify(flow, null, 2).replace('"edges": [', "$&\n");
}

const FILES = {
  "wiring.wt": withoutOptionalInput(),
  "empty.wt": "",
  "deleted.wt": FULL.replace('"title": "latest_tweets",', '$& "isDeleted": true,'),
  "formula.json": canvas(node("centroid"), node("plot", { formula: "op(/centroid)" })),
  "twins.json": canvas(node("twin"), node("twin")),
};

const folder = mkdtempSync(join(tmpdir(), "flowsift-editing-"));
const status = (page, text) => page.locator(".part.statusbar").getByText(text).waitFor();

/** Makes a file the only one that is open. */
async function start(page, name, format, line) {
  await runCommand(page, "View: Close All Editors");
  await page.locator(".tab").first().waitFor({ state: "hidden" });
  await openFile(page, name);
  await status(page, format);
  await goToLine(page, line);
}

async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

async function accept(page, label) {
  await suggest(page, label);
  await press(page, "Tab");
  await page.locator(".suggest-widget.visible").waitFor({ state: "hidden" });
}

async function saved(page, name) {
  await save(page);
  return JSON.parse(readFileSync(join(folder, name), "utf8"));
}

/** Puts the cursor inside the id of the first node of a canvas. */
async function startOnId(page, name) {
  await start(page, name, "React Flow", 4);
  await press(page, "End", "ArrowLeft", "ArrowLeft", "ArrowLeft");
}

const TESTS = {
  async "the edge snippet is filled in with the selected suggestions"(page) {
    await start(page, "wiring.wt", "Weather", FILES["wiring.wt"].split("\n").indexOf("") + 1);
    await accept(page, "edge");
    for (const [typed, label] of [
      ["", "feed"],
      ["", "latest_tweets"],
      ["ca", "calc"],
      ["", "input_data"],
    ]) {
      await page.keyboard.type(typed);
      await accept(page, label);
      await press(page, "Tab");
    }
    const { nodes, edges } = await saved(page, "wiring.wt");
    assert.deepEqual(Object.values(edges[0]).slice(1), ["feed", "latest_tweets", "calc", "input_data"]);
    assert.equal(nodes[1].data.inputs.at(-1).id, "input_data");
  },

  async "Convert to Full is offered only where it works"(page) {
    await start(page, "wiring.wt", "Weather", 1);
    await paletteTitles(page, "Flowsift: Convert to", "Flowsift: Convert to Full Form");
    await start(page, "twins.json", "React Flow", 1);
    const titles = await paletteTitles(page, "Flowsift: Convert to", "Flowsift: Convert to Essential Form");
    assert.ok(!titles.includes("Flowsift: Convert to Full Form"), titles.join());
  },

  async "an empty file offers a skeleton"(page) {
    await start(page, "empty.wt", "Weather", 1);
    await accept(page, "workflow");
    await page.keyboard.type("Mine");
    assert.deepEqual(await saved(page, "empty.wt"), { name: "Mine", nodes: [], edges: [] });
  },

  async "a save leaves a port that is marked as deleted, and says so"(page) {
    await start(page, "deleted.wt", "Weather", 1);
    await page.keyboard.type(" ");
    const [feed] = (await saved(page, "deleted.wt")).nodes;
    assert.deepEqual([feed.selected, feed.data.outputs[0].isDeleted], [undefined, true]);
    assert.match(await notification(page, "Removed 6 fields"), /Line \d+: Kept "isDeleted"/);
  },

  async "a rename says what it left behind"(page) {
    await startOnId(page, "formula.json");
    await press(page, "F2");
    await page.locator(".rename-box input:focus").fill("middle");
    await press(page, "Enter");
    assert.match(await notification(page, "Renamed"), /^Renamed "centroid" to "middle"\. Line \d+.*"centroid"/);
    assert.equal((await saved(page, "formula.json")).nodes[0].id, "middle");
  },

  async "a refactoring that is refused gives its plain reason"(page) {
    await startOnId(page, "twins.json");
    await runCommand(page, "Refactor...");
    await page.locator(".action-widget .monaco-list-row.focused", { hasText: /node "twin"/ }).waitFor();
    await press(page, "Enter");
    assert.equal(await notification(page, "twin"), 'Two nodes have the id "twin". Give one a fresh id first.');
  },
};

try {
  for (const [name, text] of Object.entries(FILES)) writeFileSync(join(folder, name), text);
  const settings = {
    "editor.codeActionsOnSave": { "source.convertToEssential.flowsift": "explicit" },
    "editor.quickSuggestions": { other: "off", strings: "off" },
    "[json]": { "editor.quickSuggestions": { strings: "off" } },
  };
  await withWorkbench(
    { folder, extensionDevelopmentPath: join(import.meta.dirname, "../.."), settings },
    async (page) => {
      for (const [name, test] of Object.entries(TESTS)) {
        await test(page);
        console.log(`ok    ${name}`);
      }
    },
  );
} finally {
  rmSync(folder, { recursive: true, force: true });
}
