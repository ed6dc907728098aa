import { spawnSync } from "node:child_process";
import { bundle } from "../support/cli";

/** Runs a Bash script in which `flowsift` is the built command line. */
export async function shell(script, cwd) {
  const env = { PATH: process.env.PATH, NODE: process.execPath, CLI: await bundle("cli") };
  const prelude = 'flowsift() { "$NODE" "$CLI" "$@"; }';
  return spawnSync("bash", ["--norc", "-c", `${prelude}\n${script}`], { cwd, env, encoding: "utf8" });
}
