// What the tests of the preview and of the views have in common.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { runCommand } from "../gestures.mjs";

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

/** Each test starts where the one before it ended. */
export async function runInOrder(subject, tests, ...args) {
  for (const [name, test] of Object.entries(tests)) {
    await test(...args);
    console.log(`ok  ${subject}: ${name}`);
  }
}
