import * as vscode from "vscode";
import { CLIENT_COMMANDS, COMMANDS, refusal } from "../../../server/src/lsp/protocol";
import { nameOf } from "../documents";
import { messageOf } from "../text";
import { findTarget, type CommandArgument, type Services, type WorkflowCommand } from "./command";
import { compareWithHead } from "./compare-with-head";
import { convertFolder } from "./convert-folder";
import { showDownstream } from "./downstream";
import { editNodes, exportFor, promoteWidget } from "./export";
import { followEditPreviews, previewEssential, previewScrub } from "./edit-previews";
import { followRequirements, showRequirements } from "./requirements";
import { editAsDocument } from "../texts/opening";
import { addNode, connectNodes } from "./building";

const EXAMPLE = "examples/support.n8n.json";

function editFile(command: string): WorkflowCommand {
  return async ({ server, reporter }, { uri }) => reporter.present(await server.execute(command, { uri }));
}

const WORKFLOW_COMMANDS: Record<string, WorkflowCommand> = {
  "flowsift.convertToEssential": editFile(COMMANDS.convertToEssential),
  "flowsift.convertToFull": editFile(COMMANDS.convertToFull),
  "flowsift.fixAll": editFile(COMMANDS.fixAll),
  "flowsift.previewEssential": previewEssential,
  "flowsift.scrub": previewScrub,
  "flowsift.applyScrub": editFile(COMMANDS.scrub),
  "flowsift.showRequirements": showRequirements,
  "flowsift.showPreview": ({ previews }, { editor }) => previews.show(editor.document.uri),
  "flowsift.exportWorkflow": exportFor("workflow"),
  "flowsift.exportPrompt": exportFor("prompt"),
  "flowsift.cloneNodes": editNodes(COMMANDS.clone, "Clone Nodes"),
  "flowsift.cloneNodesWithNewSeeds": editNodes(COMMANDS.clone, "Clone Nodes with New Seeds", { reseed: true }),
  "flowsift.promoteWidget": promoteWidget,
  "flowsift.promoteNodes": editNodes(COMMANDS.promote, "Promote Nodes to Subgraph"),
  "flowsift.editAsDocument": editAsDocument,
  [CLIENT_COMMANDS.addNode]: addNode,
  [CLIENT_COMMANDS.connectNodes]: connectNodes,
  "flowsift.compareWithHead": compareWithHead,
  [CLIENT_COMMANDS.showDownstream]: showDownstream,
};

/** Each command resolves with its `Outcome`, if it has one, for tasks and other extensions. */
export function registerCommands(context: vscode.ExtensionContext, services: Services): void {
  const { server, reporter } = services;

  function register(id: string, run: (argument: CommandArgument) => Promise<unknown>): void {
    const reportingFailure = (argument: CommandArgument): Promise<unknown> =>
      run(argument).catch((error: unknown) => {
        const outcome = refusal(messageOf(error));
        reporter.report(outcome);
        return outcome;
      });
    context.subscriptions.push(vscode.commands.registerCommand(id, reportingFailure));
  }

  for (const [id, run] of Object.entries(WORKFLOW_COMMANDS)) {
    register(id, async (argument) => run(services, await findTarget(server, argument)));
  }
  register("flowsift.convertFolder", (folder) =>
    convertFolder(services, folder instanceof vscode.Uri ? folder : undefined),
  );
  register("flowsift.openExample", async () => {
    const bytes = await vscode.workspace.fs.readFile(vscode.Uri.joinPath(context.extensionUri, EXAMPLE));
    const document = await vscode.workspace.openTextDocument({
      language: "json",
      content: new TextDecoder().decode(bytes),
    });
    await vscode.window.showTextDocument(document, vscode.ViewColumn.Beside);
  });
  register("flowsift.restartServer", async () => {
    await server.restart();
    vscode.window.setStatusBarMessage("Flowsift restarted", 3000);
  });
  const save = async (uri: string): Promise<boolean> => {
    const document = await vscode.workspace.openTextDocument(vscode.Uri.parse(uri));
    const isSaved = !document.isDirty || (await document.save());
    if (!isSaved) reporter.report(refusal(`${nameOf(uri)} could not be saved, so its change has no effect yet.`));
    return isSaved;
  };
  context.subscriptions.push(
    vscode.commands.registerCommand(CLIENT_COMMANDS.save, save),
    ...followEditPreviews(services),
    followRequirements(services),
  );
}
