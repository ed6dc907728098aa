import {
  type CodeAction,
  type CodeActionParams,
  CodeActionTriggerKind,
  LSPErrorCodes,
  type Range,
  ResponseError,
  type WorkspaceEdit,
} from "vscode-languageserver";
import { firstSyntaxError } from "../contract/syntax";
import {
  type Action,
  convertAction,
  extractionsAt,
  fixAllAction,
  frontendFieldsIn,
  findingsAt,
  quickFixesAt,
  rewritesAt,
  shownAt,
} from "../ide/actions";
import type { ShownFinding } from "../ide/findings";
import { ACTION_KINDS } from "./capabilities";
import { toDiagnostic } from "./diagnostics";
import { STALE } from "./protocol";
import type { Session } from "./session";
import type { Snapshot } from "./snapshot";
import { suppressionsOf } from "./suppression";
import { canCreateBeside, creationBeside, toWorkspaceEdit } from "./workspace-edits";

type Kind = (typeof ACTION_KINDS)[keyof typeof ACTION_KINDS];

/** Finds an action again, in the very reading of the document that it was offered for. */
interface Ticket {
  uri: string;
  reading: string | undefined;
  range: Range;
  kind: Kind;
  /** The editor asked by itself, as it does for the light bulb whenever the cursor moves. */
  isAutomatic: boolean;
  index: number;
}

type Menu = Omit<Ticket, "index">;

/** In a longer text, even a local edit takes long enough to be put off until it is chosen. */
const MAX_EAGER_LENGTH = 500_000;

export function serveCodeActions(session: Session): void {
  const { connection } = session;
  connection.onCodeAction((params) =>
    session.answer(params.textDocument.uri, (snapshot) => offer(session, snapshot, params)),
  );
  connection.onCodeActionResolve(async (codeAction) => {
    const ticket = codeAction.data as Ticket | undefined;
    if (!ticket || codeAction.edit) return codeAction;
    const edit = await session.answerOrRefuse(ticket.uri, async (snapshot) => {
      const isFresh = (): boolean => session.documents.read(ticket.uri)?.id === ticket.reading;
      const action = isFresh() ? actionsOf(session, snapshot, ticket)[ticket.index] : undefined;
      const computed = action && ((await editOf(session, snapshot, action, ticket)) ?? {});
      return isFresh() ? computed : undefined;
    });
    if (!edit) throw new ResponseError(LSPErrorCodes.ContentModified, STALE);
    return { ...codeAction, edit };
  });
}

async function offer(session: Session, snapshot: Snapshot, params: CodeActionParams): Promise<CodeAction[]> {
  const { client, documents, reports } = session;
  const { uri, file } = snapshot;
  const { range, context } = params;
  const { id: reading, refusal } = documents.read(uri) ?? {};
  if (refusal) return [];
  const isAutomatic = context.triggerKind === CodeActionTriggerKind.Automatic;
  const kinds = kindsWanted(session, snapshot, context.only, isAutomatic);
  if (firstSyntaxError(file)) return client.showsDisabled && !isAutomatic ? kinds.slice(0, 1).map(disabled) : [];
  const offered: CodeAction[] = [];
  for (const kind of kinds) {
    // A source action that is asked for by kind is about to be applied, as on save, and must do so in silence.
    const isImminent = isSource(kind) && context.only !== undefined;
    const menu = { uri, reading, range, kind, isAutomatic };
    for (const [index, action] of actionsOf(session, snapshot, menu).entries()) {
      const ticket = { ...menu, index };
      const isQuick = action.local && file.json.text.length <= MAX_EAGER_LENGTH;
      const isDeferred = client.resolvesEdits && !isQuick && !isImminent;
      const edit = isDeferred ? undefined : await editIfPossible(session, snapshot, action, ticket);
      if (!snapshot.isCurrent) return [];
      if (!isDeferred && !edit) continue;
      offered.push({
        title: action.title,
        kind,
        diagnostics: action.findings?.map((each) => toDiagnostic(client, snapshot, each)),
        isPreferred: action.preferred,
        edit,
        command: action.local || isSource(kind) ? undefined : reports.commandFor(keyOf(ticket)),
        data: isDeferred ? ticket : undefined,
      });
    }
    if (kind === ACTION_KINDS.quickFix) offered.push(...suppressionsOf(session, snapshot, findingsIn(snapshot, menu)));
  }
  return offered;
}

function disabled(kind: Kind): CodeAction {
  const reason = "A file with a syntax error is never edited. Correct that first.";
  return { title: "Edit the workflow", kind, disabled: { reason } };
}

function keyOf({ reading, range: { start, end }, kind, index }: Ticket): string {
  return [reading, start.line, start.character, end.line, end.character, kind, index].join(" ");
}

function isSource(kind: Kind): boolean {
  return kind === ACTION_KINDS.fixAll || kind === ACTION_KINDS.convert;
}

function kindsWanted(session: Session, snapshot: Snapshot, only: string[] | undefined, isAutomatic: boolean): Kind[] {
  const kinds = Object.values(ACTION_KINDS).filter(
    (kind) => !isSource(kind) || !session.settings.excludes(snapshot.uri),
  );
  if (only) return kinds.filter((kind) => only.some((prefix) => kind === prefix || kind.startsWith(`${prefix}.`)));
  // The cursor is nearly always in some node, and a light bulb that is always on says nothing.
  if (isAutomatic) return [ACTION_KINDS.quickFix];
  const isClean = snapshot.shown.findings.length === 0 && frontendFieldsIn(snapshot.file).length === 0;
  return isClean ? kinds.filter((kind) => !isSource(kind)) : kinds;
}

function findingsIn(snapshot: Snapshot, { range, isAutomatic }: Menu): ShownFinding[] {
  const { file, shown } = snapshot;
  const span = snapshot.spanOf(range);
  // Repeated keys may have been left to the editor to show, and it has no fix for them.
  const isComplete = shown.omitted === 0 && file.json.duplicateKeys.length === 0;
  return isComplete || isAutomatic ? shownAt(shown, span) : findingsAt(file, span);
}

function actionsOf({ client }: Session, snapshot: Snapshot, menu: Menu): Action[] {
  const { file } = snapshot;
  const { kind, range } = menu;
  const span = snapshot.spanOf(range);
  switch (kind) {
    case ACTION_KINDS.quickFix:
      return quickFixesAt(file, { ...snapshot.shown, findings: findingsIn(snapshot, menu) }, span);
    case ACTION_KINDS.fixAll:
      return [fixAllAction(file)];
    case ACTION_KINDS.convert:
      return [convertAction(file)];
    case ACTION_KINDS.rewrite:
      return rewritesAt(file, span);
    case ACTION_KINDS.extract:
      return file.dialect.exporting?.promote || canCreateBeside(client, snapshot) ? extractionsAt(file, span) : [];
  }
}

/** Nothing if the action would change nothing. */
async function editOf(
  { client, reports }: Session,
  snapshot: Snapshot,
  action: Action,
  ticket: Ticket,
): Promise<WorkspaceEdit | undefined> {
  const proposal = await action.propose();
  if (!action.local) reports.keep(keyOf(ticket), proposal);
  if (proposal.newFile !== undefined) return creationBeside(snapshot, proposal.newFile);
  return proposal.edits.length > 0 ? toWorkspaceEdit(client, snapshot, proposal.edits) : undefined;
}

/** An action that is refused is left out of the menu, and the others stay. */
function editIfPossible(
  session: Session,
  snapshot: Snapshot,
  action: Action,
  ticket: Ticket,
): Promise<WorkspaceEdit | undefined> {
  return editOf(session, snapshot, action, ticket).catch((error: unknown) => void session.explain(error));
}
