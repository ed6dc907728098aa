// What the tests of the preview and of the views have in common.
import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { runCommand } from "../gestures.mjs";
import { PATIENCE_MS } from "../patience.mjs";

/** The page in a webview. Where several are open, `extension` tells whose is meant. */
export function webviewOf(page, extension = "flowsift.flowsift") {
  return page.frameLocator(`iframe.webview[src*="extensionId=${extension}"]:visible`).frameLocator("#active-frame");
}

export const card = (preview, index, state = "") => preview.locator(`.node[data-node="${index}"]${state}`);
export const titled = (preview, text) => preview.locator(".title", { hasText: text }).first();
export const transformOf = (preview) => preview.locator("#sheet").evaluate((sheet) => sheet.style.transform);
export const lineOf = (text, needle) => text.slice(0, text.indexOf(needle)).split("\n").length;
export const tab = (page, label) => page.locator(".tab").filter({ has: page.getByText(label, { exact: true }) });

export async function reloadWindow(page) {
  await Promise.all([page.waitForEvent("load"), runCommand(page, "Developer: Reload Window")]);
  await page.locator(".monaco-workbench .part.statusbar").waitFor();
}

/** Gives `use` a temporary folder that holds the files. */
export async function withFolder(files, use) {
  const folder = mkdtempSync(join(tmpdir(), "flowsift-preview-"));
  try {
    for (const [name, text] of Object.entries(files)) {
      mkdirSync(dirname(join(folder, name)), { recursive: true });
      writeFileSync(join(folder, name), text);
    }
    await use(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true, maxRetries: 10 });
  }
}

export async function untilSaved(folder, name, isRight) {
  const end = Date.now() + PATIENCE_MS;
  while (!isRight(readFileSync(join(folder, name), "utf8"))) {
    assert.ok(Date.now() < end, `${name} is not as expected:\n${readFileSync(join(folder, name), "utf8")}`);
    await setTimeout(100);
  }
}

/** Each test starts where the one before it ended. */
export async function runInOrder(subject, tests, ...args) {
  for (const [name, test] of Object.entries(tests)) {
    await test(...args);
    await photograph(args[0], name);
    console.log(`ok  ${subject}: ${name}`);
  }
}

/** For a person to look at, when FLOWSIFT_SCREENSHOTS names a folder. */
async function photograph(page, name) {
  const folder = process.env.FLOWSIFT_SCREENSHOTS;
  if (folder) await page.screenshot({ path: join(folder, `${name.replace(/\W+/g, "-")}.png`) });
}
