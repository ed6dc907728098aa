import * as vscode from "vscode";
import type { Request } from "../server";
import { Preview } from "./preview";

/** Registers `flowsift.showPreview`. Each document has at most one preview. */
export function registerPreview(context: vscode.ExtensionContext, request: Request): void {
  const previews = new Map<string, Preview>();

  async function show(target?: unknown): Promise<void> {
    const uri = target instanceof vscode.Uri ? target : vscode.window.activeTextEditor?.document.uri;
    const key = uri && (await vscode.workspace.openTextDocument(uri)).uri.toString();
    if (!uri || !key || !(await request("flowsift/status", { uri: key }))) {
      void vscode.window.showInformationMessage("Open a workflow file to see its graph.");
      return;
    }
    const open = previews.get(key);
    if (open) open.show();
    else previews.set(key, new Preview(uri, context.extensionUri, request, () => previews.delete(key)));
  }

  const previewOf = (uri: vscode.Uri): Preview | undefined => previews.get(uri.toString());
  context.subscriptions.push(
    vscode.commands.registerCommand("flowsift.showPreview", show),
    vscode.workspace.onDidChangeTextDocument((event) => previewOf(event.document.uri)?.edited(event)),
    vscode.workspace.onDidOpenTextDocument(({ uri }) => previewOf(uri)?.refreshSoon()),
    vscode.languages.onDidChangeDiagnostics(({ uris }) => uris.forEach((uri) => previewOf(uri)?.diagnosed())),
    vscode.window.onDidChangeTextEditorSelection(({ textEditor }) =>
      previewOf(textEditor.document.uri)?.cursorMoved(textEditor),
    ),
    { dispose: () => previews.forEach((preview) => preview.close()) },
  );
}
