// Tests the extension in a real VS Code. Usage: npm run test:vscode [-- PART_OF_A_TEST_NAME | BROWSER_TEST_FILE]
// It downloads VS Code, unless FLOWSIFT_CODE_SERVER names a code-server program to use instead.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { runTests } from "@vscode/test-electron";
import { build } from "esbuild";
import { buildBundles } from "../../esbuild.mjs";
import { writeUserSettings } from "./workbench.mjs";

const here = import.meta.dirname;
const root = join(here, "../..");
const usesCodeServer = Boolean(process.env.FLOWSIFT_CODE_SERVER);
const filter = process.argv[2] ?? "";
/** These click and look, which the extension API cannot do. */
const BROWSER_TESTS = [
  ...readdirSync(here).filter((name) => /^preview.*\.mjs$/.test(name)),
  "editing.mjs",
  "building.mjs",
  "formats.mjs",
  "sharing.mjs",
  "installed.mjs",
];

async function runSuite(scratch) {
  const suite = join(root, ".vscode-test/suite.js");
  await build({
    entryPoints: [join(here, "suite/index.ts")],
    outfile: suite,
    bundle: true,
    platform: "node",
    external: ["vscode"],
  });
  const [workspace, profile] = [join(scratch, "workspace"), join(scratch, "profile")];
  mkdirSync(join(workspace, ".vscode"), { recursive: true });
  writeFileSync(join(workspace, ".vscode/settings.json"), "{}");
  writeUserSettings(profile);
  await runTests({
    vscodeExecutablePath: usesCodeServer ? join(here, "code-server.mjs") : undefined,
    extensionDevelopmentPath: root,
    extensionTestsPath: suite,
    extensionTestsEnv: { FLOWSIFT_TEST_FILTER: filter },
    launchArgs: [workspace, `--user-data-dir=${profile}`],
  });
}

function runInBrowser(test) {
  execFileSync(process.execPath, [join(here, test)], { stdio: "inherit" });
}

const scratch = mkdtempSync(join(tmpdir(), "flowsift-vscode-"));
try {
  await buildBundles(["extension", "server", "preview"]);
  if (BROWSER_TESTS.includes(filter)) {
    runInBrowser(filter);
  } else {
    await runSuite(scratch);
    if (usesCodeServer && !filter) BROWSER_TESTS.forEach(runInBrowser);
  }
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
} finally {
  rmSync(scratch, { recursive: true, force: true, maxRetries: 10 });
}
