import * as vscode from "vscode";
import type { ExportContext } from "../../../server/src/lsp/protocol";
import type { WorkflowCommand } from "./command";
import { allNodeItems, selectedNodes, selectedRanges } from "./nodes";

/** Opens the result as a new document. */
export function exportFor(context: ExportContext): WorkflowCommand {
  return async ({ server, reporter }, { uri }) => {
    const outcome = await server.request("flowsift/export", { uri, context });
    await reporter.present(outcome);
    return outcome;
  };
}

/** Runs a server command on the nodes under the selections, or else on those that the user picks. */
export function editNodes(command: string, title: string): WorkflowCommand {
  return async ({ server }, target) => {
    const { uri } = target;
    if ((await selectedNodes(server, target)).length > 0) {
      return server.execute(command, { uri, ranges: selectedRanges(target) });
    }
    const picked = await vscode.window.showQuickPick(await allNodeItems(server, target), {
      title,
      placeHolder: "Choose the nodes",
      canPickMany: true,
      matchOnDescription: true,
    });
    return picked?.length ? server.execute(command, { uri, nodeIds: picked.map(({ node }) => node.id) }) : undefined;
  };
}
