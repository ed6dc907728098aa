import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { inject } from "vitest";
import { buildBundles } from "../../esbuild.mjs";

const scratch = () => realpathSync(mkdtempSync(join(inject("scratch"), "t-")));

let outdir;
const builds = new Map();

/** The path of a bundle built from today's source. Tests run what ships, since bundling has faults of its own. */
export function bundle(name) {
  outdir ??= scratch();
  if (!builds.has(name)) {
    builds.set(
      name,
      buildBundles([name], outdir).then(() => join(outdir, `${name}.js`)),
    );
  }
  return builds.get(name);
}

export async function runCli(args, { input = "", cwd = undefined, env = {}, node = [] } = {}) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [...node, await bundle("cli"), ...args], {
    input,
    cwd,
    env: { PATH: process.env.PATH, ...env },
    encoding: "utf8",
    maxBuffer: 2 ** 28,
  });
  return { status, stdout, stderr };
}

/** A new folder with these files, by relative path. It is removed when the tests end. */
export function tempFolder(files = {}) {
  const folder = scratch();
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}
