import { existsSync } from "node:fs";
import { extname } from "node:path";
import { Position, TextEdit as LspEdit, type WorkspaceEdit } from "vscode-languageserver";
import type { Proposal } from "../ide/edits";
import { applyEdits, type TextEdit } from "../syntax/text-edits";
import { freshName } from "../text/names";
import type { Client } from "./capabilities";
import { refusal, STALE, type TextOutcome } from "./protocol";
import type { Session } from "./session";
import type { Snapshot } from "./snapshot";
import { filePathOf, uriOf } from "./uris";

/** Editors take seconds over tens of thousands of edits, and no time over one large one. */
const MAX_SEPARATE_EDITS = 2000;

export function toWorkspaceEdit(client: Client, snapshot: Snapshot, edits: readonly TextEdit[]): WorkspaceEdit {
  const { uri, version, file } = snapshot;
  const sent = edits.length > MAX_SEPARATE_EDITS ? [merged(file.document.text, edits)] : edits;
  const changes = sent.map((edit) => LspEdit.replace(snapshot.rangeOf(edit), edit.text));
  return editsOf(client, { uri, version }, changes);
}

export function editsOf(
  client: Client,
  textDocument: { uri: string; version: number | null },
  edits: LspEdit[],
): WorkspaceEdit {
  return client.versionsEdits
    ? { documentChanges: [{ textDocument, edits }] }
    : { changes: { [textDocument.uri]: edits } };
}

function merged(text: string, edits: readonly TextEdit[]): TextEdit {
  const span = { start: edits[0]!.start, end: edits.at(-1)!.end };
  return { ...span, text: applyEdits(text, edits, span) };
}

export function canCreateBeside(client: Client, { uri }: Snapshot): boolean {
  return client.createsFiles && filePathOf(uri) !== undefined;
}

/** A URI beside the document's, under a name that is free. */
export function freeUriBeside(snapshot: Snapshot): string {
  const path = filePathOf(snapshot.uri)!;
  const extension = extname(path);
  const isTaken = (stem: string): boolean => existsSync(stem + extension);
  const wanted = `${path.slice(0, path.length - extension.length)}.part`;
  return uriOf((isTaken(wanted) ? freshName(wanted, isTaken) : wanted) + extension);
}

export function creationOf(uri: string, text: string): WorkspaceEdit {
  const edits = [LspEdit.insert(Position.create(0, 0), text)];
  return {
    documentChanges: [
      { kind: "create", uri },
      { textDocument: { uri, version: null }, edits },
    ],
  };
}

/** Has the client make the edits, as one undo step. */
export async function apply(session: Session, snapshot: Snapshot, proposal: Proposal): Promise<TextOutcome> {
  const { edits, summary, notes, newFile } = proposal;
  if (!snapshot.isCurrent) return refusal(STALE);
  const failure =
    edits.length > 0
      ? await whyNotApplied(session, toWorkspaceEdit(session.client, snapshot, edits), summary)
      : undefined;
  if (failure !== undefined) return refusal(snapshot.isCurrent ? failure : STALE);
  return { ok: true, summary, notes, text: newFile };
}

/** Asks the client to make an edit. Gives nothing if it did. */
export async function whyNotApplied(
  { client, connection }: Session,
  edit: WorkspaceEdit,
  label: string,
): Promise<string | undefined> {
  if (!client.appliesEdits)
    return "This editor does not take edits from commands (workspace/applyEdit), so nothing was edited.";
  const { applied } = await connection.workspace.applyEdit({ label, edit }).catch(() => ({ applied: false }));
  return applied ? undefined : "The editor did not apply the edit.";
}
