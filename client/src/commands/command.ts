import { posix } from "node:path";
import * as vscode from "vscode";
import type { NodeKey } from "../../../server/src/lsp/protocol";
import type { Previews } from "../preview";
import type { Reporter } from "../reporter";
import { isSynced, type Server } from "../server";
import { sourceOf, type Views } from "../views";

export interface Services {
  server: Server;
  reporter: Reporter;
  views: Views;
  previews: Previews;
}

/** The workflow that a command acts on. */
export interface Target {
  editor: vscode.TextEditor;
  /** As the server knows it. */
  uri: string;
  name: string;
  /** Set when a code lens ran the command. */
  node?: NodeKey;
}

/** To refuse, throw an error whose message tells the user why. */
export type WorkflowCommand = (services: Services, target: Target) => unknown;

/** Menus pass a URI, a code lens passes its node, and the palette passes nothing. */
export type CommandArgument = vscode.Uri | NodeKey | undefined;

export async function findTarget(server: Server, argument: CommandArgument): Promise<Target> {
  const [given, node] = argument instanceof vscode.Uri ? [argument.toString()] : [argument?.uri, argument];
  // From a page such as the walkthrough, the one text beside it is meant.
  const { activeTextEditor, visibleTextEditors } = vscode.window;
  const beside = visibleTextEditors.length === 1 ? visibleTextEditors[0] : undefined;
  const shown = given ? vscode.Uri.parse(given) : (activeTextEditor ?? beside)?.document.uri;
  if (!shown) throw new Error("Open a workflow first.");
  const editor = await editorFor(sourceOf(shown));
  const { document } = editor;
  const uri = document.uri.toString();
  const name = posix.basename(document.uri.path);
  if (!isSynced(document))
    throw new Error("Flowsift reads files and untitled documents whose language is JSON or YAML.");
  if (!(await server.request("flowsift/status", { uri })))
    throw new Error(`${name} is not a workflow that Flowsift knows.`);
  return { editor, uri, name, node: node?.nodeId === undefined ? undefined : node };
}

async function editorFor(uri: vscode.Uri): Promise<vscode.TextEditor> {
  const editors = [vscode.window.activeTextEditor, ...vscode.window.visibleTextEditors];
  const visible = editors.find((editor) => editor?.document.uri.toString() === uri.toString());
  return visible ?? (await vscode.window.showTextDocument(uri));
}
