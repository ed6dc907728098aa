// The real VS Code workbench without a desktop: code-server on the loopback address, shown in headless Chromium.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join, resolve } from "node:path";
import { promisify } from "node:util";
import { chromium } from "playwright-core";
import { PATIENCE_MS } from "./patience.mjs";

const HOST = "127.0.0.1";

/** Keeps out whatever would cover or move the editor, edit a file unasked, or close a list when the focus is late. */
const QUIET_SETTINGS = {
  "chat.disableAIFeatures": true,
  "editor.acceptSuggestionOnCommitCharacter": false,
  "editor.acceptSuggestionOnEnter": "off",
  "editor.hover.enabled": "off",
  "editor.stickyScroll.enabled": false,
  "extensions.ignoreRecommendations": true,
  "files.autoSave": "off",
  "git.enabled": false,
  "json.schemaDownload.enable": false,
  "security.workspace.trust.banner": "never",
  "security.workspace.trust.startupPrompt": "never",
  "workbench.quickOpen.closeOnFocusLost": false,
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.startupEditor": "none",
  "workbench.tips.enabled": false,
};

/** The program that the environment variable names, or else the one on PATH. */
function findProgram(variable, fallback) {
  const name = process.env[variable] || fallback;
  const folders = name.includes("/") ? ["."] : process.env.PATH.split(delimiter);
  const found = folders.map((folder) => resolve(folder, name)).find((path) => existsSync(path));
  if (!found) throw new Error(`Cannot find ${name}. Set ${variable} to its path.`);
  return found;
}

export function writeUserSettings(userDataDir, settings) {
  mkdirSync(join(userDataDir, "User"), { recursive: true });
  writeFileSync(join(userDataDir, "User", "settings.json"), JSON.stringify({ ...QUIET_SETTINGS, ...settings }));
}

function listeningPort(server) {
  return new Promise((resolvePort, reject) => {
    let log = "";
    const fail = (reason) => reject(new Error(`code-server ${reason}:\n${log}`));
    const read = (chunk) => {
      log += chunk;
      const port = /HTTP server listening on http:\/\/[\d.]+:(\d+)\//.exec(log)?.[1];
      if (port) resolvePort(port);
    };
    server.stdout.on("data", read);
    server.stderr.on("data", read);
    server.on("error", reject).on("exit", () => fail("ended"));
    setTimeout(fail, PATIENCE_MS, "did not start in time").unref();
  });
}

function killGroup(server) {
  try {
    process.kill(-server.pid, "SIGKILL");
  } catch (error) {
    if (error.code !== "ESRCH") throw error;
  }
}

async function startCodeServer({ vsix, settings, restricted }, defer) {
  const program = findProgram("FLOWSIFT_CODE_SERVER", "code-server");
  const home = mkdtempSync(join(tmpdir(), "flowsift-workbench-"));
  defer(() => rmSync(home, { recursive: true, force: true, maxRetries: 10 }));
  writeUserSettings(join(home, "data"), settings);

  const folders = ["--config", join(home, "config.yaml"), "--user-data-dir", join(home, "data")];
  folders.push("--extensions-dir", join(home, "extensions"));
  // Its extension host needs the Node that was installed with it.
  const env = { ...process.env, PATH: dirname(program) + delimiter + process.env.PATH, EXTENSIONS_GALLERY: "{}" };
  // In a VS Code terminal, this would hand the arguments to that editor.
  delete env.VSCODE_IPC_HOOK_CLI;
  if (vsix) await promisify(execFile)(program, [...folders, "--install-extension", resolve(vsix)], { env });

  const flags = ["--auth", "none", "--bind-addr", `${HOST}:0`, "--disable-telemetry", "--disable-update-check"];
  if (!restricted) flags.push("--disable-workspace-trust");
  const server = spawn(program, [...folders, ...flags], { env, detached: true, stdio: ["ignore", "pipe", "pipe"] });
  const kill = () => killGroup(server);
  // A detached process group would outlive an interrupted run.
  process.once("exit", kill);
  defer(async () => {
    process.off("exit", kill);
    const ended = server.exitCode === null && server.signalCode === null ? once(server, "exit") : undefined;
    kill();
    await ended;
  });
  return `${HOST}:${await listeningPort(server)}`;
}

async function openPage({ viewport = { width: 1280, height: 800 }, deviceScaleFactor }, defer) {
  const browser = await chromium.launch({
    executablePath: findProgram("FLOWSIFT_CHROMIUM", "chromium"),
    // Every host but the loopback address is unreachable.
    args: ["--disable-gpu", "--disable-quic", `--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE ${HOST}`],
  });
  defer(() => browser.close());
  const page = await browser.newPage({ viewport, deviceScaleFactor });
  page.setDefaultTimeout(PATIENCE_MS);
  return page;
}

function workbenchUrl(authority, { folder, extensionDevelopmentPath, extensionTestsPath }) {
  const paths = Object.entries({ extensionDevelopmentPath, extensionTestsPath }).filter(([, path]) => path);
  const payload = paths.map(([key, path]) => [key, `vscode-remote://${authority}${resolve(path)}`]);
  payload.push(["skipWelcome", "true"]);
  return `http://${authority}/?${new URLSearchParams({ folder: realpathSync(folder), payload: JSON.stringify(payload) })}`;
}

/**
 * Opens a folder in a fresh workbench, gives `use` its Playwright page, and then stops and removes everything.
 *
 * @param {object} options
 * @param {string} options.folder
 * @param {string} [options.vsix] A package to install first.
 * @param {string} [options.extensionDevelopmentPath] A built extension to load in place.
 * @param {string} [options.extensionTestsPath] A module whose `run` the extension host calls.
 * @param {object} [options.settings] User settings, such as `workbench.colorTheme`.
 * @param {boolean} [options.restricted] Leaves the folder untrusted.
 * @param {{ width: number, height: number }} [options.viewport]
 * @param {number} [options.deviceScaleFactor]
 * @param {(page: import("playwright-core").Page) => Promise<void>} [options.beforeLoad]
 * @param {(page: import("playwright-core").Page) => Promise<unknown>} use
 */
export async function withWorkbench(options, use) {
  const cleanUps = [];
  const defer = (cleanUp) => cleanUps.unshift(cleanUp);
  try {
    const authority = await startCodeServer(options, defer);
    const page = await openPage(options, defer);
    await options.beforeLoad?.(page);
    await page.goto(workbenchUrl(authority, options));
    await page.locator(".monaco-workbench .part.statusbar").waitFor();
    return await use(page).catch(async (error) => {
      // A timeout says only what did not appear.
      console.error(`The workbench shows:\n${await page.locator(".monaco-workbench").innerText()}`);
      throw error;
    });
  } finally {
    for (const cleanUp of cleanUps) await cleanUp();
  }
}
