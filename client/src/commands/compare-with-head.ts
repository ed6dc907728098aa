import { execFile } from "node:child_process";
import { realpath } from "node:fs/promises";
import { basename, dirname } from "node:path";
import { promisify } from "node:util";
import * as vscode from "vscode";
import type { Outcome } from "../../../server/src/lsp/protocol";
import type { Services, Target } from "./command";

const MARKDOWN_EXTENSION = "vscode.markdown-language-features";

/** Shows what the document, saved or not, changes in the last committed workflow. */
export async function compareWithHead({ server, reporter, views }: Services, target: Target): Promise<Outcome> {
  const { document } = target.editor;
  // A repository's own configuration can make git run programs.
  if (!vscode.workspace.isTrusted) throw new Error("Comparing with HEAD runs git, so it needs a trusted folder.");
  if (document.isUntitled) throw new Error("An untitled document has no committed version.");

  const oldText = await committedText(document.uri.fsPath);
  const outcome = await server.request("flowsift/diff", { uri: target.uri, oldText });
  if (!outcome.text) {
    reporter.report(outcome);
    return outcome;
  }
  const view = views.uriFor(document.uri, `${target.name} since HEAD.md`);
  views.set(view, outcome.text);
  if (vscode.extensions.getExtension(MARKDOWN_EXTENSION)) {
    await vscode.commands.executeCommand("markdown.showPreviewToSide", view);
  } else {
    await vscode.window.showTextDocument(view, { viewColumn: vscode.ViewColumn.Beside });
  }
  return outcome;
}

async function committedText(path: string): Promise<string> {
  // What git stores for a symbolic link is the name of its target.
  const file = await realpath(path);
  try {
    const args = ["cat-file", "blob", `HEAD:./${basename(file)}`];
    return (await promisify(execFile)("git", args, { cwd: dirname(file), maxBuffer: Infinity })).stdout;
  } catch (cause) {
    const { code, stderr = "" } = cause as { code?: string | number; stderr?: string };
    const reason = code === "ENOENT" ? "git is not on the PATH" : stderr.replace(/^fatal: /, "").split("\n")[0];
    throw new Error(`Cannot read ${basename(file)} at HEAD: ${reason}`, { cause });
  }
}
