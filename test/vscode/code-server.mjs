#!/usr/bin/env node
// Stands in for the desktop application: takes @vscode/test-electron's arguments, and exits with the suite's status.
import { parseArgs } from "node:util";
import { withWorkbench } from "./workbench.mjs";

const TIME_LIMIT_MS = 15 * 60_000;

const { values, positionals } = parseArgs({ strict: false });
let finish;
const finished = new Promise((resolve) => (finish = resolve));

async function beforeLoad(page) {
  await page.exposeFunction("codeAutomationLog", (_type, args) => console.log(...args));
  await page.exposeFunction("codeAutomationExit", finish);
  page.on("crash", () => fail("The browser crashed."));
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
