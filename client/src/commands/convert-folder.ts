import * as vscode from "vscode";
import type { Convertible, Outcome } from "../../../server/src/lsp/protocol";
import { documentIfOpen, nameOf } from "../documents";
import { withSlowProgress } from "../progress";
import { isSynced, type Server } from "../server";
import { count, messageOf, withoutIcons, withoutLinks } from "../text";
import type { Services } from "./command";
import { describeTally, type Tally } from "./folder-report";

export async function convertFolder({ server, reporter }: Services, given?: vscode.Uri): Promise<Outcome | undefined> {
  const folder = given ?? (await chooseFolder());
  const found = folder && (await findFiles(server, folder));
  if (!found) return undefined;
  const uris = found.uris.length > 0 ? await confirm(found.uris) : [];
  if (found.uris.length > 0 && uris.length === 0) return undefined;

  const tally: Tally = {
    converted: 0,
    fieldsRemoved: 0,
    bytesRemoved: 0,
    unsaved: found.unsavedUris.map(nameOf),
    skipped: found.notes,
    cancelled: 0,
    notes: [],
  };
  await convertFiles(server, uris, tally);
  const outcome = describeTally({ ...tally, notes: [...tally.notes, ...found.leftNotes] });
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
function findFiles(server: Server, folder: vscode.Uri): Promise<Convertible | undefined> {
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
    placeHolder: "Open files are edited and can be undone. The others are rewritten on disk, with no undo",
    canPickMany: true,
    ignoreFocusOut: true,
  });
  return picked?.map(({ uri }) => uri) ?? [];
}

function convertFiles(server: Server, uris: string[], tally: Tally): Promise<void> {
  return withSlowProgress("Converting to Essential form", async (token, report) => {
    for (const [index, uri] of uris.entries()) {
      if (token.isCancellationRequested) {
        tally.cancelled = uris.length - index;
        return;
      }
      report(withoutLinks(nameOf(uri)), index / uris.length);
      await convertOne(server, uri, tally).catch((error: unknown) => {
        tally.skipped.push(`${nameOf(uri)}: ${messageOf(error)}`);
      });
    }
  });
}

/** Throws the reason if the file is left as it was. */
async function convertOne(server: Server, uri: string, tally: Tally): Promise<void> {
  const name = nameOf(uri);
  const document = await documentIfOpen(uri);
  const hasOwnEdits = document?.isDirty;
  // The server does not know such a document, and would write beneath those edits.
  if (hasOwnEdits && !isSynced(document)) throw new Error("It has unsaved edits, and its language is not set to JSON.");
  const { ok, summary, notes, fieldsRemoved, bytesRemoved } = await server.request("flowsift/convertFile", { uri });
  if (!ok) throw new Error(summary);
  for (const note of notes) tally.notes.push(`${name}: ${note}`);
  if (hasOwnEdits || (document?.isDirty && !(await document.save()))) {
    tally.unsaved.push(name);
    return;
  }
  tally.converted++;
  tally.fieldsRemoved += fieldsRemoved;
  tally.bytesRemoved += bytesRemoved;
}
