import * as vscode from "vscode";
import type { Services, WorkflowCommand } from "./command";

const VIEW = "What it needs";

/** Opens, beside the workflow, the list of what it needs. */
export const showRequirements: WorkflowCommand = async ({ server, reporter, views }, { uri, editor }) => {
  const outcome = await server.request("flowsift/requires", { uri });
  if (!outcome.ok) reporter.report(outcome);
  else
    await vscode.window.showTextDocument(views.uriFor(editor.document.uri, VIEW), {
      viewColumn: vscode.ViewColumn.Beside,
    });
  return outcome;
};

export function followRequirements({ server, views }: Services): vscode.Disposable {
  return views.register({
    names: new RegExp(`^${VIEW}$`),
    async render(workflow) {
      const { text, summary } = await server.request("flowsift/requires", { uri: workflow.uri.toString() });
      return text ?? summary;
    },
    explain: (reason) => reason,
  });
}
