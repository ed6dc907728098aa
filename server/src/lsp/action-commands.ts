// Code actions for a client that takes them only as commands.
import type { CodeAction, Command } from "vscode-languageserver";
import { ACTION_COMMAND, refusal, REPORT_COMMAND, STALE } from "./protocol";
import type { Session } from "./session";
import { whyNotApplied } from "./workspace-edits";

/** An action, with the reading of the document that it was offered for. */
export interface Offer extends Pick<CodeAction, "title" | "edit" | "command"> {
  uri: string;
  reading: string | undefined;
}

export function asCommands({ client, documents }: Session, uri: string, actions: readonly CodeAction[]): Command[] {
  if (!client.appliesEdits) return [];
  const reading = documents.read(uri)?.id;
  return actions.map(({ title, edit, command }) =>
    command && !edit && command.command !== REPORT_COMMAND
      ? command
      : { title, command: ACTION_COMMAND, arguments: [{ uri, reading, title, edit, command } satisfies Offer] },
  );
}

export async function carryOut(session: Session, { uri, reading, title, edit, command }: Offer): Promise<void> {
  const { documents, reports } = session;
  const failure = documents.read(uri)?.id === reading ? edit && (await whyNotApplied(session, edit, title)) : STALE;
  if (failure !== undefined) await reports.show(refusal(failure));
  else if (command?.command === REPORT_COMMAND) await reports.showKept(String(command.arguments?.[0]));
}
