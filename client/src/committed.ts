import { execFile } from "node:child_process";
import { realpath } from "node:fs/promises";
import { basename, dirname } from "node:path";
import { promisify } from "node:util";
import * as vscode from "vscode";

/** Git adds to this file whenever HEAD moves. */
export const HEAD_LOG = "**/.git/logs/HEAD";

/** The document as it is at HEAD. If that cannot be read, the error's message is for the user. */
export async function committedText(document: vscode.TextDocument): Promise<string> {
  // A repository's own configuration can make git run programs.
  if (!vscode.workspace.isTrusted) throw new Error("Comparing with HEAD runs git, so it needs a trusted folder.");
  if (document.isUntitled) throw new Error("An untitled document has no committed version.");
  // What git stores for a symbolic link is the name of its target.
  const file = await realpath(document.uri.fsPath);
  try {
    const args = ["cat-file", "blob", `HEAD:./${basename(file)}`];
    return (await promisify(execFile)("git", args, { cwd: dirname(file), maxBuffer: Infinity })).stdout;
  } catch (cause) {
    const { code, stderr = "" } = cause as { code?: string | number; stderr?: string };
    const reason = code === "ENOENT" ? "git is not on the PATH" : stderr.replace(/^fatal: /, "").split("\n")[0];
    throw new Error(`Cannot read ${basename(file)} at HEAD: ${reason}`, { cause });
  }
}
