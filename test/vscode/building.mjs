// Edits a prompt as a document, and adds and wires a node from the palette, in the installed extension.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { packageExtension } from "../package/packaging.mjs";
import { ESSENTIAL } from "./flows.mjs";
import {
  goToLine,
  notification,
  openFile,
  quickInput,
  quickRows,
  repeatUntil,
  runCommand,
  suggest,
} from "./gestures.mjs";
import { lineOf, runInOrder, tab, untilSaved, withFolder } from "./preview/driver.mjs";
import { withWorkbench } from "./workbench.mjs";

const PROMPT = 'You lead a "team".\nKeep it short.';

function ragflow(prompt) {
  const node = (id, type, form, x) => ({
    id,
    type,
    position: { x, y: 0 },
    data: { label: id.split(":")[0], name: id, form },
  });
  const component = (component_name, params, downstream, upstream) => ({
    obj: { component_name, params },
    downstream,
    upstream,
  });
  const [begin, agent] = [{ inputs: { topic: { type: "line" } } }, { sys_prompt: prompt, llm_id: "model" }];
  const nodes = [node("begin", "beginNode", begin, 0), node("Agent:Lead", "agentNode", agent, 400)];
  nodes[0].data.label = "Begin";
  const edges = [{ id: "e", source: "begin", sourceHandle: "start", target: "Agent:Lead", targetHandle: "end" }];
  const components = {
    begin: component("Begin", begin, ["Agent:Lead"], []),
    "Agent:Lead": component("Agent", agent, [], ["begin"]),
  };
  return JSON.stringify({ components, graph: { nodes, edges } }, null, 2);
}

const FILES = { "agent.json": ragflow(PROMPT), "flow.wt": ESSENTIAL };
const TEXT_TAB = "Agent:Lead sys_prompt.md";

async function choose(page, placeholder, text) {
  await page.locator(`.quick-input-widget input[placeholder*="${placeholder}"]`).waitFor();
  await quickInput(page).fill(text);
  await quickRows(page).filter({ hasText: text }).first().click();
}

/** Saving a text saves its workflow too, so for a moment two tabs are unsaved. */
async function saveAll(page) {
  await page.locator(".tab.dirty").first().waitFor();
  await page.keyboard.press("ControlOrMeta+s");
  await page.locator(".tab.dirty").first().waitFor({ state: "detached" });
}

const line = (page, text) => page.locator(".view-line", { hasText: text }).last();

const TESTS = {
  async "a lens opens a prompt unescaped, as Markdown"(page) {
    await openFile(page, "agent.json");
    await goToLine(page, lineOf(FILES["agent.json"], "sys_prompt"));
    // A lens is dead for a moment whenever the editor asks for them again.
    const lens = page.locator(".codelens-decoration").getByText("Edit as document").first();
    await repeatUntil(tab(page, TEXT_TAB), (options) => lens.click(options));
    await page.locator(".part.statusbar").getByText("Markdown").waitFor();
  },

  async "references complete in it, and a dead one is marked"(page) {
    await line(page, /^Keep\sit/).click();
    await page.keyboard.press("End");
    await page.keyboard.type(" About {begin@");
    await suggest(page, "begin@topic");
    await page.keyboard.press("Tab");
    await line(page, /About\s\{begin@topic\}$/).waitFor();
    await page.keyboard.press("End");
    await page.keyboard.insertText(" {Agent:Gone@content}");
    await page
      .locator(".editor-group-container.active")
      .locator(".squiggly-error, .squiggly-warning")
      .first()
      .waitFor();
    for (let count = 0; count < " {Agent:Gone@content}".length; count++) await page.keyboard.press("Backspace");
  },

  async "saving writes both copies, as one step to undo"(page, folder) {
    await saveAll(page);
    await untilSaved(folder, "agent.json", (text) => text === ragflow(`${PROMPT} About {begin@topic}`));
    await tab(page, "agent.json").click();
    await page.keyboard.press("ControlOrMeta+z");
    await saveAll(page);
    await untilSaved(folder, "agent.json", (text) => text === FILES["agent.json"]);
    await line(page, /^Keep\sit\sshort\.$/).waitFor();
  },

  async "it refuses to save over a value that changed meanwhile"(page, folder) {
    await line(page, /^Keep\sit/).click();
    await page.keyboard.insertText("Mine");
    writeFileSync(join(folder, "agent.json"), ragflow("Theirs\nnow"));
    await line(page, "Theirs").waitFor();
    await page.keyboard.press("ControlOrMeta+s");
    await notification(page, "has changed in the workflow");
    assert.equal(readFileSync(join(folder, "agent.json"), "utf8"), ragflow("Theirs\nnow"));

    await runCommand(page, "File: Revert File");
    await line(page, /^now$/).click();
    await page.keyboard.press("End");
    await page.keyboard.insertText("!");
    await saveAll(page);
    await untilSaved(folder, "agent.json", (text) => text === ragflow("Theirs\nnow!"));
  },

  async "the hover opens it too"(page) {
    await runCommand(page, "View: Close All Editors");
    await openFile(page, "agent.json");
    await goToLine(page, lineOf(FILES["agent.json"], "sys_prompt"));
    for (const key of ["End", "ArrowLeft", "ArrowLeft", "ArrowLeft"]) await page.keyboard.press(key);
    await runCommand(page, "Show or Focus Hover");
    await page.locator(".monaco-hover").getByText("Edit as document").click();
    await tab(page, TEXT_TAB).waitFor();
  },

  async "Add Node and Connect Nodes build on a workflow"(page, folder) {
    await runCommand(page, "View: Close All Editors");
    await openFile(page, "flow.wt");
    await page.locator(".part.statusbar").getByText("Weather").waitFor();
    await runCommand(page, "Flowsift: Add Node");
    await choose(page, "type", "price_node");
    await notification(page, 'Added "price_node_0"');
    await runCommand(page, "Flowsift: Connect Nodes");
    await choose(page, "to which node", "The calc");
    await choose(page, "ports", "data → calc.input_data");
    await notification(page, "Connected");
    await saveAll(page);
    await untilSaved(folder, "flow.wt", (text) => JSON.parse(text).edges[2]?.source === "price_node_0");
  },
};

await withFolder(FILES, (folder) =>
  withWorkbench(
    { folder, vsix: packageExtension(folder), settings: { "workbench.editor.enablePreview": false } },
    (page) => runInOrder("building", TESTS, page, folder),
  ),
);
