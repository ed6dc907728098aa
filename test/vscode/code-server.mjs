#!/usr/bin/env node
// Stands in for the desktop application: takes @vscode/test-electron's arguments, and exits with the suite's status.
import { parseArgs } from "node:util";
import { PATIENCE_MS } from "./patience.mjs";
import { withWorkbench } from "./workbench.mjs";

const TEST_RESULT = /^(ok|FAIL|\d+ tests) /;

const { values, positionals } = parseArgs({ strict: false });
/** Shown only after a failure. */
const workbenchLog = [];
let finish;
const finished = new Promise((resolve) => (finish = resolve));
/** Each result starts it again, so that a slow machine may take as long as it needs over the whole suite. */
const watchdog = setTimeout(fail, 4 * PATIENCE_MS, "The suite has stopped answering.").unref();

async function beforeLoad(page) {
  await page.exposeFunction("codeAutomationLog", (_type, args) => log(args.join(" ")));
  await page.exposeFunction("codeAutomationExit", finish);
  page.on("crash", () => fail("The browser crashed."));
}

function log(line) {
  if (!TEST_RESULT.test(line)) return void workbenchLog.push(line);
  console.log(line);
  watchdog.refresh();
}

function fail(reason) {
  console.error(reason);
  finish(1);
}

const { extensionDevelopmentPath, extensionTestsPath } = values;
process.exitCode = await withWorkbench(
  { folder: positionals[0], extensionDevelopmentPath, extensionTestsPath, beforeLoad },
  () => finished,
);
if (process.exitCode !== 0) console.error(workbenchLog.join("\n"));
