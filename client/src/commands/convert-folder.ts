import * as vscode from "vscode";
import type { Outcome, Requests } from "../../../server/src/lsp/protocol";
import { withSlowProgress } from "../progress";
import type { Server } from "../server";
import { count, withoutIcons, withoutLinks } from "../text";
import type { Services } from "./command";

type Found = Requests["flowsift/findConvertible"][1];

export async function convertFolder({ server, reporter }: Services, given?: vscode.Uri): Promise<Outcome | undefined> {
  const folder = given ?? (await chooseFolder());
  const found = folder && (await findFiles(server, folder));
  if (!found) return undefined;

  let outcome: Outcome = { ok: true, summary: "No workflow in this folder needs converting.", notes: [] };
  if (found.uris.length > 0) {
    const uris = await confirm(found.uris);
    if (uris.length === 0) return undefined;
    outcome = await convertFiles(server, uris);
  }
  outcome.notes = outcome.notes.concat(found.notes);
  reporter.report(outcome);
  return outcome;
}

async function chooseFolder(): Promise<vscode.Uri | undefined> {
  const folders = vscode.workspace.workspaceFolders ?? [];
  if (folders.length === 1) return folders[0]?.uri;
  if (folders.length > 1) return (await vscode.window.showWorkspaceFolderPick())?.uri;
  return (await vscode.window.showOpenDialog({ canSelectFiles: false, canSelectFolders: true }))?.[0];
}

/** Gives nothing if the user cancels. */
function findFiles(server: Server, folder: vscode.Uri): Promise<Found | undefined> {
  return withSlowProgress("Looking for workflows", async (token) => {
    try {
      const found = await server.request("flowsift/findConvertible", { folderUri: folder.toString() }, token);
      return token.isCancellationRequested ? undefined : found;
    } catch (error) {
      if (token.isCancellationRequested) return undefined;
      throw error;
    }
  });
}

/** A list rather than a dialog, so that the user sees every file and can leave some out. */
async function confirm(uris: string[]): Promise<string[]> {
  const items = uris.map((uri) => ({ uri, label: withoutIcons(nameOf(uri)), picked: true }));
  const picked = await vscode.window.showQuickPick(items, {
    title: `Convert ${count(uris.length, "workflow")} to Essential form?`,
    placeHolder: "Files that are not open are rewritten on disk, with no undo",
    canPickMany: true,
    ignoreFocusOut: true,
  });
  return picked?.map(({ uri }) => uri) ?? [];
}

function convertFiles(server: Server, uris: string[]): Promise<Outcome> {
  return withSlowProgress("Converting to Essential form", async (token, report) => {
    const total = { files: 0, fields: 0, bytes: 0 };
    const failures: string[] = [];
    const notes: string[] = [];
    for (const [index, uri] of uris.entries()) {
      if (token.isCancellationRequested) break;
      const name = nameOf(uri);
      report(withoutLinks(name), index / uris.length);
      const result = await server.request("flowsift/convertFile", { uri });
      if (result.ok) total.files++;
      else failures.push(`${name}: ${result.summary}`);
      total.fields += result.fieldsRemoved;
      total.bytes += result.bytesRemoved;
      for (const note of result.notes) notes.push(`${name}: ${note}`);
    }
    const files = `${total.files < uris.length ? `${total.files} of ` : ""}${count(uris.length, "workflow")}`;
    const summary = `Converted ${files}: removed ${count(total.fields, "field")} and ${count(total.bytes, "byte")}.`;
    return { ok: failures.length === 0, summary, notes: failures.concat(notes) };
  });
}

function nameOf(uri: string): string {
  return vscode.workspace.asRelativePath(vscode.Uri.parse(uri));
}
