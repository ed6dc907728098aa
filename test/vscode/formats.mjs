// In the installed extension: the walkthrough, and following, renaming and drawing in n8n, Dify and Drupal's YAML,
// alone and beside another YAML extension.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { packageExtension, ROOT } from "../package/packaging.mjs";
import { cursorOn, goToLine, openFile, quickRows, runCommand, save } from "./gestures.mjs";
import { lineOf, runInOrder, titled, untilSaved, webviewOf, withFolder } from "./preview/driver.mjs";
import { withWorkbench } from "./workbench.mjs";

const example = (name) => readFileSync(join(ROOT, "examples", name), "utf8");

const drupalNode = (id, label, x) => `  -
    id: ${id}
    position:
      x: ${x}
      'y': 0
    data:
      label: ${label}
      config: {  }
      metadata:
        node_type_id: step
`;

const DRUPAL = `langcode: en
status: true
dependencies: {  }
id: relay
label: Relay
nodes:
${drupalNode("read.1", "Read", 0)}${drupalNode("send.1", "Send", 400)}edges:
  -
    id: first
    source: read.1
    sourceHandle: read.1-output-text
    target: send.1
    targetHandle: send.1-input-text
`;

/** `mention` is a text that ends within the node's id, and `definition` the one that defines it. */
const CASES = [
  {
    format: "n8n",
    name: "support.json",
    text: example("support.n8n.json"),
    mention: "= $('New",
    definition: '"name": "New ticket"',
    ids: ["New ticket", "Ticket"],
    title: "Page on-call",
  },
  {
    format: "Dify",
    name: "answer.yml",
    text: example("answer.dify.yml"),
    mention: "{{#dra",
    definition: "id: draft\n",
    ids: ["draft", "writer"],
    title: "Draft a reply",
  },
  {
    format: "FlowDrop",
    name: "flowdrop_workflow.flowdrop_workflow.relay.yml",
    text: DRUPAL,
    mention: "source: re",
    definition: "id: read.1",
    ids: ["read.1", "fetch.1"],
    title: "Send",
  },
];

async function goToEndOf(page, text, needle) {
  await goToLine(page, lineOf(text, needle));
  const column = text.indexOf(needle) - text.lastIndexOf("\n", text.indexOf(needle)) - 1 + needle.length;
  for (let count = 0; count < column; count++) await page.keyboard.press("ArrowRight");
}

async function renameAndSave(page, name) {
  await page.keyboard.press("F2");
  await page.locator(".rename-box input:focus").fill(name);
  await page.keyboard.press("Enter");
  await save(page);
}

const followRenameAndDraw = ({ format, name, text, mention, definition, ids: [old, id], title }) => [
  `${format}: a reference leads to its node, which is renamed and drawn`,
  async (page, folder) => {
    await runCommand(page, "View: Close All Editors");
    await openFile(page, name);
    await page.locator(".part.statusbar").getByText(`${format}:`).waitFor();
    await goToEndOf(page, text, mention);
    await page.keyboard.press("F12");
    await cursorOn(page, lineOf(text, definition)).waitFor();

    await renameAndSave(page, id);
    await untilSaved(folder, name, (saved) => saved === text.replaceAll(old, id));

    await runCommand(page, "Flowsift: Show Graph Preview");
    await titled(webviewOf(page), title).waitFor();
  },
];

const TESTS = {
  async "the walkthrough opens an example with a mistake"(page) {
    await runCommand(page, "Welcome: Open Walkthrough...");
    await page.keyboard.type("Flowsift");
    await quickRows(page).filter({ hasText: "Get Started with Flowsift" }).click();
    await page.locator(".getting-started-step .monaco-button", { hasText: "Open an Example" }).click();
    await page.locator('[id="status.problems"] [aria-label^="Errors: 1"]').waitFor();
  },
  async "its next step draws that example"(page) {
    await page.locator(".getting-started-step", { hasText: "See its graph" }).click();
    await page.locator(".getting-started-step .monaco-button", { hasText: "Show Graph Preview" }).click();
    await titled(webviewOf(page), "Page on-call").waitFor();
    await page.locator(".tab.dirty").click();
    await runCommand(page, "View: Revert and Close Editor");
    await page.locator(".tab.dirty").waitFor({ state: "detached" });
  },
  ...Object.fromEntries(CASES.map(followRenameAndDraw)),
};

const DIFY = CASES.find(({ format }) => format === "Dify");

/** A workflow with something for the other extension to rename, and to format. */
const ANCHORED = DIFY.text.replace("kind: app\n", "kind: &sort app  \n");

const BESIDE_ANOTHER = {
  async "both list their symbols"(page) {
    await openFile(page, "anchored.yml");
    for (const text of ["Other YAML is ready", "Dify:"])
      await page.locator(".part.statusbar").getByText(text).waitFor();
    await runCommand(page, "Go to Symbol in Editor...");
    await page.keyboard.type("draft");
    for (const hasText of ["Draft of a key", DIFY.title]) await quickRows(page).filter({ hasText }).first().waitFor();
    await page.keyboard.press("Escape");
  },
  async "the other formats a workflow, with no choice of formatter to make"(page, folder) {
    await runCommand(page, "Format Document");
    await save(page);
    await untilSaved(folder, "anchored.yml", (saved) => saved.includes("kind: &sort app\n"));
  },
  async "the other renames an anchor in it"(page, folder) {
    await goToEndOf(page, ANCHORED, "&so");
    await renameAndSave(page, "genre");
    await untilSaved(folder, "anchored.yml", (saved) => saved.includes("kind: &genre app\n"));
  },
  ...Object.fromEntries([followRenameAndDraw({ ...DIFY, name: "answer.pipeline" })]),
};

const FILES = {
  ...Object.fromEntries(CASES.map(({ name, text }) => [name, text])),
  "anchored.yml": ANCHORED,
  "answer.pipeline": DIFY.text,
};

const SETTINGS = { "editor.wordWrap": "off", "editor.minimap.enabled": false };

await withFolder(FILES, async (folder) => {
  const options = { folder, vsix: packageExtension(folder), settings: SETTINGS };
  await withWorkbench(options, (page) => runInOrder("formats", TESTS, page, folder));
  await withWorkbench({ ...options, extensionDevelopmentPath: join(ROOT, "test/vscode/other-yaml") }, (page) =>
    runInOrder("beside another YAML extension", BESIDE_ANOTHER, page, folder),
  );
});
