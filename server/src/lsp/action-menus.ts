// Which code actions there are for a range.
import type { Range } from "vscode-languageserver";
import { type Action, extractionsAt, fixAllAction, quickFixesAt, rewritesAt, safeConvertAction } from "../ide/actions";
import { findingsAt, shownAt, type ShownFinding } from "../ide/findings";
import { ACTION_KINDS } from "./capabilities";
import type { Session } from "./session";
import type { Snapshot } from "./snapshot";
import { canCreateBeside } from "./workspace-edits";

export type Kind = (typeof ACTION_KINDS)[keyof typeof ACTION_KINDS];

export interface Menu {
  range: Range;
  kind: Kind;
  /** The editor asked by itself, as it does for the light bulb whenever the cursor moves. */
  isAutomatic: boolean;
}

export function isSource(kind: Kind): boolean {
  return kind === ACTION_KINDS.fixAll || kind === ACTION_KINDS.convert;
}

export function kindsAskedFor(only: readonly string[] | undefined, isAutomatic: boolean): Kind[] {
  const kinds = Object.values(ACTION_KINDS);
  if (only) return kinds.filter((kind) => only.some((prefix) => kind === prefix || kind.startsWith(`${prefix}.`)));
  // The cursor is nearly always in some node, and a light bulb that is always on says nothing.
  return isAutomatic ? [ACTION_KINDS.quickFix] : kinds;
}

export function findingsIn(snapshot: Snapshot, { range, isAutomatic }: Menu): ShownFinding[] {
  const { file, shown } = snapshot;
  const span = snapshot.spanOf(range);
  // Repeated keys may have been left to the editor to show, and it has no fix for them.
  const isComplete = shown.isComplete && file.document.duplicateKeys.length === 0;
  return isComplete || isAutomatic ? shownAt(shown, span) : findingsAt(file, shown, span);
}

export function actionsOf({ client, settings }: Session, snapshot: Snapshot, menu: Menu): Action[] {
  const { file, uri } = snapshot;
  const { kind, range } = menu;
  const span = snapshot.spanOf(range);
  if (isSource(kind) && settings.excludes(uri)) return [];
  switch (kind) {
    case ACTION_KINDS.quickFix:
      return quickFixesAt(file, { ...snapshot.shown, findings: findingsIn(snapshot, menu) }, span);
    case ACTION_KINDS.fixAll:
      return snapshot.shown.findings.length > 0 || file.document.duplicateKeys.length > 0 ? [fixAllAction(file)] : [];
    case ACTION_KINDS.convert:
      return snapshot.forecast.changesText ? [safeConvertAction(file)] : [];
    case ACTION_KINDS.rewrite:
      return rewritesAt(file, span);
    case ACTION_KINDS.extract:
      return file.dialect.writer.nest || canCreateBeside(client, snapshot) ? extractionsAt(file, span) : [];
  }
}
