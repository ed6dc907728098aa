import {
  type CodeAction,
  type CodeActionParams,
  CodeActionTriggerKind,
  LSPErrorCodes,
  ResponseError,
  type WorkspaceEdit,
} from "vscode-languageserver";
import type { Action } from "../ide/actions";
import { isQuickToEdit } from "../ide/edits";
import { asCommands } from "./action-commands";
import { actionsOf, findingsIn, isSource, kindsAskedFor, type Menu } from "./action-menus";
import { ACTION_KINDS } from "./capabilities";
import { toDiagnostic } from "./diagnostics";
import { refusal, STALE } from "./protocol";
import type { Report } from "./reports";
import type { Session } from "./session";
import type { Snapshot } from "./snapshot";
import { suppressionsOf } from "./suppression";
import { creationOf, freeUriBeside, toWorkspaceEdit } from "./workspace-edits";
import { buildingActions } from "./building";

/** Finds an action again, in the very reading of the document that it was offered for. */
interface Ticket extends Menu {
  uri: string;
  reading: string | undefined;
  index: number;
}

interface Result {
  /** Absent if the action is refused, or would change nothing. */
  edit?: WorkspaceEdit;
  report: Report;
}

export function serveCodeActions(session: Session): void {
  const { connection, client } = session;
  connection.onCodeAction((params) =>
    session.answer(params.textDocument.uri, async (snapshot) => {
      const actions = await offer(session, snapshot, params);
      return client.takesActionLiterals ? actions : asCommands(session, snapshot.uri, actions);
    }),
  );
  connection.onCodeActionResolve((codeAction) => resolve(session, codeAction));
}

async function offer(session: Session, snapshot: Snapshot, params: CodeActionParams): Promise<CodeAction[]> {
  const { uri } = snapshot;
  const { range, context } = params;
  const reading = session.documents.read(uri)?.id;
  const isAutomatic = context.triggerKind === CodeActionTriggerKind.Automatic;
  const kinds = kindsAskedFor(context.only, isAutomatic);
  const obstacle = session.obstacleToEditing(snapshot);
  if (obstacle) {
    if (!session.client.showsDisabled || isAutomatic) return [];
    return kinds
      .slice(0, 1)
      .map((kind) => ({ title: "Edit the workflow", kind, disabled: { reason: obstacle.message } }));
  }
  const offered: CodeAction[] = [];
  for (const kind of kinds) {
    // A source action that is asked for by kind is about to be applied, as on save.
    const isImminent = isSource(kind) && context.only !== undefined;
    const menu = { range, kind, isAutomatic };
    for (const [index, action] of actionsOf(session, snapshot, menu).entries()) {
      const effect = await effectOf(session, snapshot, action, { ...menu, uri, reading, index }, isImminent);
      if (!snapshot.isCurrent) return [];
      if (!effect) continue;
      offered.push({
        title: action.title,
        kind,
        diagnostics: action.findings?.map((each) => toDiagnostic(session.client, snapshot, each)),
        isPreferred: session.client.showsPreferred ? action.preferred : undefined,
        ...effect,
      });
    }
    if (kind === ACTION_KINDS.rewrite) offered.push(...buildingActions(session, snapshot, range));
    if (kind === ACTION_KINDS.quickFix) offered.push(...suppressionsOf(session, snapshot, findingsIn(snapshot, menu)));
  }
  return offered;
}

/** What choosing an action does. Nothing for one that is not worth offering. */
async function effectOf(
  session: Session,
  snapshot: Snapshot,
  action: Action,
  ticket: Ticket,
  isImminent: boolean,
): Promise<Pick<CodeAction, "edit" | "command" | "data"> | undefined> {
  const { client, reports } = session;
  const command = reports.commandFor(keyOf(ticket));
  // Every edit is checked, which is too much to do for each fix whenever the cursor moves.
  const isQuick = action.local && !ticket.isAutomatic && isQuickToEdit(snapshot.file);
  if (client.resolvesEdits && !isQuick && !isImminent) return { command, data: ticket };
  const { edit, report } = await resultOf(session, snapshot, action);
  const isQuiet = (action.local || isImminent) && report.notes.length === 0;
  if (!edit && (report.ok || isQuiet)) return undefined;
  if (isQuiet) return { edit };
  reports.keep(keyOf(ticket), report);
  return { edit, command };
}

/** A refusal is left to the action's command: an editor shows an error from here as a failure of the server. */
async function resolve(session: Session, codeAction: CodeAction): Promise<CodeAction> {
  const { documents, reports } = session;
  const ticket = codeAction.data as Ticket | undefined;
  if (!ticket || codeAction.edit) return codeAction;
  const result = await session.answer(ticket.uri, async (snapshot) => {
    const isFresh = (): boolean => documents.read(ticket.uri)?.id === ticket.reading;
    const action = isFresh() ? actionsOf(session, snapshot, ticket)[ticket.index] : undefined;
    const computed = action && { ...(await resultOf(session, snapshot, action)), local: action.local };
    return isFresh() ? computed : undefined;
  });
  if (!result?.local || !result.report.ok || result.report.notes.length > 0)
    reports.keep(keyOf(ticket), result?.report ?? refusal(STALE));
  if (!result) throw new ResponseError(LSPErrorCodes.ContentModified, STALE);
  return { ...codeAction, edit: result.edit };
}

async function resultOf(session: Session, snapshot: Snapshot, action: Action): Promise<Result> {
  try {
    const { edits, newFile, summary, notes } = await action.propose();
    const report = { ok: true, summary, notes };
    if (newFile === undefined) {
      return { edit: edits.length > 0 ? toWorkspaceEdit(session.client, snapshot, edits) : undefined, report };
    }
    const uri = freeUriBeside(snapshot);
    return { edit: creationOf(uri, newFile), report: { ...report, opens: uri } };
  } catch (error) {
    return { report: refusal(session.explain(error)) };
  }
}

function keyOf({ reading, range: { start, end }, kind, index }: Ticket): string {
  return [reading, start.line, start.character, end.line, end.character, kind, index].join(" ");
}
