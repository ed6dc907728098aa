import { execFile } from "node:child_process";
import { realpath } from "node:fs/promises";
import { basename, dirname } from "node:path";
import { promisify } from "node:util";
import * as vscode from "vscode";
import type { Outcome, TextOutcome } from "../../../server/src/lsp/protocol";
import { watchFiles } from "../preview/source";
import type { Server } from "../server";
import type { Services, Target } from "./command";

const MARKDOWN_EXTENSION = "vscode.markdown-language-features";

/** Git adds to this file whenever HEAD moves. */
const HEAD_LOG = "**/.git/logs/HEAD";

/** Shows what the document, saved or not, changes in the last committed workflow. */
export async function compareWithHead({ server, reporter, views }: Services, target: Target): Promise<Outcome> {
  const { document } = target.editor;
  const outcome = await compare(server, document);
  if (!outcome.text) {
    reporter.report(outcome);
    return outcome;
  }
  const view = views.uriFor(document.uri, `${target.name} since HEAD.md`);
  // HEAD may have moved where it is not watched.
  views.refresh();
  if (vscode.extensions.getExtension(MARKDOWN_EXTENSION)) {
    await vscode.commands.executeCommand("markdown.showPreviewToSide", view);
  } else {
    await vscode.window.showTextDocument(view, { viewColumn: vscode.ViewColumn.Beside });
  }
  return outcome;
}

/** Keeps each comparison true of the text and of HEAD as they are now. */
export function followComparisons({ server, views }: Services): vscode.Disposable {
  return vscode.Disposable.from(
    views.register({
      names: / since HEAD\.md$/,
      async render(workflow) {
        const { text, summary } = await compare(server, workflow);
        if (!text) throw new Error(summary);
        return text;
      },
      explain: (reason) => `No comparison: ${asMarkdown(reason)}\n`,
    }),
    watchFiles(HEAD_LOG, () => views.refresh()),
    vscode.workspace.onDidGrantWorkspaceTrust(() => views.refresh()),
  );
}

async function compare(server: Server, document: vscode.TextDocument): Promise<TextOutcome> {
  // A repository's own configuration can make git run programs.
  if (!vscode.workspace.isTrusted) throw new Error("Comparing with HEAD runs git, so it needs a trusted folder.");
  if (document.isUntitled) throw new Error("An untitled document has no committed version.");
  const oldText = await committedText(document.uri.fsPath);
  return server.request("flowsift/diff", { uri: document.uri.toString(), oldText });
}

/** A reason can quote a file's name or text. */
function asMarkdown(text: string): string {
  return text.replace(/\s+/g, " ").replace(/[!-/:-@[-`{-~]/g, "\\$&");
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
