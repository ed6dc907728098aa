#!/usr/bin/env node
// Stands in for the desktop application: takes @vscode/test-electron's arguments, and exits with the suite's status.
import { parseArgs } from "node:util";
import { withWorkbench } from "./workbench.mjs";

const TIME_LIMIT_MS = 15 * 60_000;
const TEST_RESULT = /^(ok|FAIL|\d+ tests) /;

const { values, positionals } = parseArgs({ strict: false });
/** Shown only after a failure. */
const workbenchLog = [];
let finish;
const finished = new Promise((resolve) => (finish = resolve));

async function beforeLoad(page) {
  await page.exposeFunction("codeAutomationLog", (_type, args) => log(args.join(" ")));
  await page.exposeFunction("codeAutomationExit", finish);
  page.on("crash", () => fail("The browser crashed."));
}

function log(line) {
  if (TEST_RESULT.test(line)) console.log(line);
  else workbenchLog.push(line);
}

function fail(reason) {
  console.error(reason);
  finish(1);
}

setTimeout(fail, TIME_LIMIT_MS, "The suite did not end in time.").unref();
const { extensionDevelopmentPath, extensionTestsPath } = values;
process.exitCode = await withWorkbench(
  { folder: positionals[0], extensionDevelopmentPath, extensionTestsPath, beforeLoad },
  () => finished,
);
if (process.exitCode !== 0) console.error(workbenchLog.join("\n"));
