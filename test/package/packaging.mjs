import { execFileSync } from "node:child_process";
import { join } from "node:path";

export const ROOT = join(import.meta.dirname, "../..");

/** Gives standard output. On failure, the error holds both streams. */
export function run(program, args, cwd) {
  try {
    return execFileSync(program, args, { cwd, encoding: "utf8", stdio: "pipe" });
  } catch (error) {
    error.message += `\n${error.stdout}`;
    throw error;
  }
}

/** Builds the .vsix into a folder, and gives its path. */
export function packageExtension(folder) {
  const vsix = join(folder, "flowsift.vsix");
  run("npm", ["run", "package", "--", "--out", vsix], ROOT);
  return vsix;
}
