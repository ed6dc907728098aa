// What a person does in the workbench, in ways that do not depend on how fast the machine is.
import { PATIENCE_MS } from "./patience.mjs";

const FIRST_WAIT_MS = 2000;

/** For a gesture that the workbench drops while it loads or redraws, and that does no harm when it is repeated. */
export async function repeatUntil(outcome, gesture) {
  const deadline = Date.now() + PATIENCE_MS;
  for (let timeout = FIRST_WAIT_MS; ; timeout *= 2) {
    try {
      await gesture({ timeout });
      return await outcome.waitFor({ timeout });
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

export const quickInput = (page) => page.locator(".quick-input-widget input[type=text]");
export const quickRows = (page) => page.locator(".quick-input-widget .monaco-list-row");

async function typeInQuickOpen(page, text, options) {
  // A list that was opened too early does not fill up by itself.
  if (await quickInput(page).isVisible()) await quickInput(page).press("Escape", options);
  await page.keyboard.press("F1");
  await quickInput(page).fill(text, options);
}

/** Rows are recycled, so only the highlight tells that the list already answers what was typed. */
async function quickOpen(page, prefix, label) {
  const match = page.locator(".label-name .highlight").getByText(label, { exact: true });
  const chosen = quickRows(page).and(page.locator(".focused")).filter({ has: match });
  await repeatUntil(chosen, (options) => typeInQuickOpen(page, prefix + label, options));
  await quickInput(page).press("Enter");
}

/** Runs a command by its full title in the palette, such as "Flowsift: Fix All". */
export function runCommand(page, title) {
  return quickOpen(page, ">", title);
}

/** Opens a file of the folder by its base name. */
export async function openFile(page, name) {
  await quickOpen(page, "", name);
  await page.locator(`.monaco-editor.focused[data-uri$="/${name}"] .view-line`).first().waitFor();
}

/** The margin is read, because the status bar has no position while a webview is the active editor. */
export function cursorOn(page, line) {
  return page.locator(".active-line-number").getByText(String(line), { exact: true });
}

/** Puts the cursor of the first editor group on a line, and the focus with it. */
export function goToLine(page, line) {
  const arrived = page.locator(".monaco-editor.focused", { has: cursorOn(page, line) });
  return repeatUntil(arrived, async (options) => {
    await page.locator(".tab").first().click(options);
    await page.locator(".editor-group-container.active .monaco-editor.focused").waitFor(options);
    await typeInQuickOpen(page, `:${line}`, options);
    await quickInput(page).press("Enter", options);
  });
}

/** Items shift as their neighbours come and go, so a pointer could go down on one and up on another. */
export function clickStatus(item) {
  return item.dispatchEvent("click");
}

/** The text of a notification. Toasts expire, and are dropped when they come in a burst; the centre keeps them all. */
export async function notification(page, text) {
  const centre = page.locator(".notifications-center");
  const toggle = () => clickStatus(page.locator('[id="status.notifications"] a'));
  await toggle();
  const message = await centre.locator(".notification-list-item-message", { hasText: text }).first().textContent();
  await toggle();
  await centre.waitFor({ state: "hidden" });
  return message;
}

/** Reloads the window, which restores its tabs and their unsaved edits. */
export async function reloadWindow(page) {
  await Promise.all([page.waitForEvent("load"), runCommand(page, "Developer: Reload Window")]);
  await page.locator(".monaco-workbench .part.statusbar").waitFor();
}

/** Opens the suggestions at the cursor, and waits until this one is selected. */
export function suggest(page, label) {
  const selected = page
    .locator(".suggest-widget.visible .monaco-list-row.focused .label-name")
    .getByText(label, { exact: true });
  return repeatUntil(selected, () => page.keyboard.press("Control+Space"));
}

/** The titles that the palette offers for some text, once it shows `expected` among them. */
export async function paletteTitles(page, text, expected) {
  const rows = quickRows(page).locator(".label-name");
  await repeatUntil(rows.getByText(expected, { exact: true }), (options) => typeInQuickOpen(page, `>${text}`, options));
  const titles = await rows.allTextContents();
  await quickInput(page).press("Escape");
  return titles;
}

/** Saves the active editor, which has unsaved edits. */
export async function save(page) {
  const unsaved = page.locator(".tab.active.dirty");
  await unsaved.waitFor();
  await page.keyboard.press("ControlOrMeta+S");
  await unsaved.waitFor({ state: "hidden" });
}
