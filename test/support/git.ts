import { execFileSync, spawnSync } from "node:child_process";
import { chmodSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { bundle, tempFolder } from "./cli";

export const canRunGit = process.platform !== "win32" && spawnSync("git", ["--version"]).status === 0;

const docs = readFileSync(join(import.meta.dirname, "../../docs/git.md"), "utf8");
const [, DOCUMENTED_SET_UP] = /```sh\n(.*)\n```/.exec(docs);

/** Commits these files to a new repository, which by default is set up as documented. */
export async function repositoryOf(files, setUp = DOCUMENTED_SET_UP) {
  const bin = tempFolder({ flowsift: `#!/bin/sh\nexec "${process.execPath}" "${await bundle("cli")}" "$@"\n` });
  chmodSync(join(bin, "flowsift"), 0o755);
  const cwd = tempFolder(files);
  const env = { PATH: bin + delimiter + process.env.PATH, HOME: cwd, GIT_CONFIG_NOSYSTEM: "1" };
  const shell = (script) => execFileSync("sh", ["-ec", script], { cwd, env, encoding: "utf8", stdio: "pipe" });
  shell(`git init -qb main; git config user.name Test; git config user.email test@example.com
    ${setUp}
    git add .; git commit -qm First`);
  return { cwd, shell };
}
