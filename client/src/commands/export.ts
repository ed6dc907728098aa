import * as vscode from "vscode";
import type { CommandArguments, ExportContext } from "../../../server/src/lsp/protocol";
import type { Server } from "../server";
import type { Target, WorkflowCommand } from "./command";
import { allNodeItems, selectedNodes, selectedRanges } from "./nodes";

/** Opens the result as a new document. */
export function exportFor(context: ExportContext): WorkflowCommand {
  return async ({ server, reporter }, { uri }) =>
    reporter.present(await server.request("flowsift/export", { uri, context }));
}

export function editNodes(command: string, title: string): WorkflowCommand {
  return async ({ server, reporter }, target) => {
    const args = await chooseNodes(server, target, title);
    return args && reporter.present(await server.execute(command, args));
  };
}

/** The nodes under the selections, or else those that the user picks. */
async function chooseNodes(server: Server, target: Target, title: string): Promise<CommandArguments | undefined> {
  const { uri } = target;
  if ((await selectedNodes(server, target)).length > 0) return { uri, ranges: selectedRanges(target) };
  const picked = await vscode.window.showQuickPick(await allNodeItems(server, target), {
    title,
    placeHolder: "Choose the nodes",
    canPickMany: true,
    matchOnDescription: true,
  });
  return picked?.length ? { uri, nodeIds: picked.map(({ node }) => node.id) } : undefined;
}
