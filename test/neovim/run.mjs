// Drives the built server (dist/cli.js) from headless Neovim 0.11 or later, which must be on PATH.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

const cli = resolve(process.argv[2] ?? join(import.meta.dirname, "../../dist/cli.js"));
const folder = mkdtempSync(join(tmpdir(), "flowsift-neovim-"));
const script = join(import.meta.dirname, "session.lua");
const { status, error } = spawnSync("nvim", ["--headless", "--clean", "-n", "-l", script, process.execPath, cli], {
  cwd: folder,
  env: { ...process.env, XDG_STATE_HOME: folder, XDG_CACHE_HOME: folder },
  stdio: ["ignore", "inherit", "inherit"],
  timeout: 600_000,
});
rmSync(folder, { recursive: true, force: true });
if (error) console.error(`Could not run nvim: ${error.message}`);
process.exitCode = status ?? 1;
