import * as vscode from "vscode";
import type { Outcome } from "../../../server/src/lsp/protocol";
import type { Views } from "../views";
import type { Services, Target } from "./command";

/** Shows, in the diff editor, what conversion would do. */
export async function previewEssential({ server, reporter, views }: Services, target: Target): Promise<Outcome> {
  const { document } = target.editor;
  const outcome = await server.request("flowsift/export", { uri: target.uri, context: "workflow" });
  if (outcome.text === undefined || outcome.text === document.getText()) {
    reporter.report(outcome.ok ? { ...outcome, summary: "Conversion would change nothing." } : outcome);
    return outcome;
  }
  const preview = previewUri(views, document);
  views.set(preview, outcome.text);
  await vscode.commands.executeCommand("vscode.diff", document.uri, preview, `${target.name} ↔ Essential form`);
  if (outcome.notes.length > 0) reporter.report({ ...outcome, summary: "Preview only: the file is unchanged." });
  return outcome;
}

/** The file stays editable beside its preview, which would otherwise seem to undo those edits. */
export function followEssentialPreviews({ server, views }: Services): vscode.Disposable {
  return vscode.workspace.onDidChangeTextDocument(async ({ document }) => {
    const preview = previewUri(views, document);
    if (!views.isOpen(preview)) return;
    const { text } = await server.request("flowsift/export", { uri: document.uri.toString(), context: "workflow" });
    if (text !== undefined) views.set(preview, text);
  });
}

function previewUri(views: Views, { uri, languageId }: vscode.TextDocument): vscode.Uri {
  return views.uriFor(uri, `essential.${languageId}`);
}
