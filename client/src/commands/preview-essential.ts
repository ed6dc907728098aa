import * as vscode from "vscode";
import type { Outcome } from "../../../server/src/lsp/protocol";
import { allTabs } from "../documents";
import type { Services, Target } from "./command";

const NO_CHANGE = "Conversion would change nothing.";

/** Shows, in the diff editor, what conversion would do. */
export async function previewEssential({ server, reporter, views }: Services, target: Target): Promise<Outcome> {
  const { document } = target.editor;
  const outcome = await server.request("flowsift/export", { uri: target.uri, context: "workflow" });
  if (outcome.text === undefined || outcome.text === document.getText()) {
    reporter.report(outcome.ok ? { ...outcome, summary: NO_CHANGE } : outcome);
    return outcome;
  }
  const view = views.uriFor(document.uri, `essential.${document.languageId}`);
  await vscode.commands.executeCommand("vscode.diff", document.uri, view, `${target.name} ↔ Essential form`);
  if (outcome.notes.length > 0) reporter.report({ ...outcome, summary: "Preview only: the file is unchanged." });
  return outcome;
}

/** Keeps the right side of each such diff what conversion would give now, until there is no difference left. */
export function followEssentialPreviews({ server, views }: Services): vscode.Disposable {
  return views.register({
    names: /^essential\.\w+$/,
    async render(workflow, view) {
      const uri = workflow.uri.toString();
      const { text, summary } = await server.request("flowsift/export", { uri, context: "workflow" });
      if (text === undefined) throw new Error(summary);
      if (text === workflow.getText()) void closeDiff(workflow, view);
      return text;
    },
    // A conversion that is refused leaves the file as it is, so the reason is the only difference.
    explain: (reason, workflow) => `// No preview: ${reason.replaceAll("\n", " ")}\n${workflow?.getText() ?? ""}`,
  });
}

/** The file takes the place of a diff that is showing, since it may have no tab of its own. */
async function closeDiff(workflow: vscode.TextDocument, view: vscode.Uri): Promise<void> {
  const diffs = (): vscode.Tab[] =>
    allTabs().filter(
      ({ input }) => input instanceof vscode.TabInputTextDiff && input.modified.toString() === view.toString(),
    );
  for (const { group } of diffs().filter(({ isActive }) => isActive)) {
    const selection = vscode.window.visibleTextEditors.find(({ document }) => document === workflow)?.selection;
    const place = { viewColumn: group.viewColumn, preserveFocus: !group.isActive };
    await vscode.window.showTextDocument(workflow, { ...place, selection });
    vscode.window.setStatusBarMessage("Flowsift closed the preview: there is nothing left to convert", 5000);
  }
  await vscode.window.tabGroups.close(diffs(), true);
}
