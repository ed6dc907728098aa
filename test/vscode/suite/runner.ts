import * as vscode from "vscode";
import { PATIENCE_MS } from "../patience.mjs";

const POLL_MS = 50;

const tests: { name: string; body: () => Promise<void> }[] = [];

export function test(name: string, body: () => Promise<void>) {
  tests.push({ name, body });
}

/** Repeats `check` until it stops throwing. */
export async function eventually<T>(check: () => T | Thenable<T>): Promise<T> {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    }
  }
}

/** Closing an edited document in the ordinary way would ask whether to save it. */
async function closeEverything() {
  await vscode.commands.executeCommand("workbench.action.closeQuickOpen");
  await vscode.commands.executeCommand("notifications.clearAll");
  await eventually(async () => {
    await vscode.commands.executeCommand("workbench.action.revertAndCloseActiveEditor");
    if (vscode.window.tabGroups.all.some(({ tabs }) => tabs.length > 0)) throw new Error("An editor stays open.");
  });
}

export async function runAll() {
  const chosen = tests.filter(({ name }) => name.includes(process.env.FLOWSIFT_TEST_FILTER ?? ""));
  if (chosen.length === 0) throw new Error("No test has such a name.");
  let failures = 0;
  for (const { name, body } of chosen) {
    try {
      await body();
      console.log(`ok    ${name}`);
    } catch (error) {
      failures++;
      console.log(`FAIL  ${name}\n${error instanceof Error ? error.stack : error}`);
    }
    await closeEverything();
  }
  if (failures > 0) throw new Error(`${failures} of ${chosen.length} tests failed.`);
  console.log(`${chosen.length} tests passed.`);
}
