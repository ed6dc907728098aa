// Shows, in the diff editor, what an edit of the whole file would do.
import * as vscode from "vscode";
import type { TextOutcome } from "../../../server/src/lsp/protocol";
import { allTabs } from "../documents";
import type { Server } from "../server";
import type { Services, WorkflowCommand } from "./command";

interface EditPreview {
  /** The name of its views, by which package.json gives the diff its button. */
  name: string;
  title: string;
  verb: string;
  noChange: string;
  /** The command that the notification offers. */
  action?: { title: string; command: string };
  ask: (server: Server, uri: string) => Promise<TextOutcome>;
}

const ESSENTIAL: EditPreview = {
  name: "essential",
  title: "Essential form",
  verb: "convert",
  noChange: "Conversion would change nothing.",
  ask: (server, uri) => server.request("flowsift/export", { uri, context: "workflow" }),
};

const SCRUBBED: EditPreview = {
  name: "scrubbed",
  title: "Scrubbed",
  verb: "scrub",
  noChange: "There is nothing to scrub.",
  action: { title: "Scrub the File", command: "flowsift.applyScrub" },
  ask: (server, uri) => server.request("flowsift/scrub", { uri }),
};

export const previewEssential = showing(ESSENTIAL);
export const previewScrub = showing(SCRUBBED);

function showing({ name, title, noChange, action, ask }: EditPreview): WorkflowCommand {
  return async ({ server, reporter, views }, target) => {
    const { document } = target.editor;
    const outcome = await ask(server, target.uri);
    if (outcome.text === undefined || outcome.text === document.getText()) {
      reporter.report(outcome.ok ? { ...outcome, summary: noChange } : outcome);
      return outcome;
    }
    const view = views.uriFor(document.uri, `${name}.${document.languageId}`);
    await vscode.commands.executeCommand("vscode.diff", document.uri, view, `${target.name} ↔ ${title}`);
    const offer = action && { ...action, arguments: [document.uri] };
    if (outcome.notes.length > 0)
      reporter.report({ ...outcome, summary: "Preview only: the file is unchanged." }, offer);
    return outcome;
  };
}

/** Keeps the right side of each such diff what the edit would give now, until there is no difference left. */
export function followEditPreviews({ server, views }: Services): vscode.Disposable[] {
  return [ESSENTIAL, SCRUBBED].map(({ name, verb, ask }) =>
    views.register({
      names: new RegExp(`^${name}\\.\\w+$`),
      async render(workflow, view) {
        const { text, summary } = await ask(server, workflow.uri.toString());
        if (text === undefined) throw new Error(summary);
        if (text === workflow.getText()) void closeDiff(workflow, view, verb);
        return text;
      },
      // An edit that is refused leaves the file as it is, so the reason is the only difference.
      explain(reason, workflow) {
        const comment = workflow?.languageId === "yaml" ? "#" : "//";
        return `${comment} No preview: ${reason.replaceAll("\n", " ")}\n${workflow?.getText() ?? ""}`;
      },
    }),
  );
}

/** The file takes the place of a diff that is showing, since it may have no tab of its own. */
async function closeDiff(workflow: vscode.TextDocument, view: vscode.Uri, verb: string): Promise<void> {
  const diffs = (): vscode.Tab[] =>
    allTabs().filter(
      ({ input }) => input instanceof vscode.TabInputTextDiff && input.modified.toString() === view.toString(),
    );
  for (const { group } of diffs().filter(({ isActive }) => isActive)) {
    const selection = vscode.window.visibleTextEditors.find(({ document }) => document === workflow)?.selection;
    const place = { viewColumn: group.viewColumn, preserveFocus: !group.isActive };
    await vscode.window.showTextDocument(workflow, { ...place, selection });
    vscode.window.setStatusBarMessage(`Flowsift closed the preview: there is nothing left to ${verb}`, 5000);
  }
  await vscode.window.tabGroups.close(diffs(), true);
}
