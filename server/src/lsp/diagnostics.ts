import { isDeepStrictEqual } from "node:util";
import { type Diagnostic, DiagnosticSeverity, DiagnosticTag, type Position, Range } from "vscode-languageserver";
import type { TextDocument } from "vscode-languageserver-textdocument";
import type { Severity } from "../contract/options";
import { CONFIG_FILE_NAME } from "../host/config";
import { configErrorsIn, parseConfig } from "../host/config-file";
import type { ShownFinding } from "../ide/findings";
import { spanOf } from "../operations/check";
import { plural } from "../text/wording";
import type { Client } from "./capabilities";
import type { Session } from "./session";
import type { Snapshot } from "./snapshot";

const SOURCE = "flowsift";
const FILE_START = Range.create(0, 0, 0, 1);

const SEVERITIES: Record<Severity, DiagnosticSeverity> = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  info: DiagnosticSeverity.Information,
  hint: DiagnosticSeverity.Hint,
};

interface Diagnosis {
  /** That of the reading, if there is one. */
  id?: string;
  items: Diagnostic[];
}

/** Changes that queue up behind a check are taken together. The wait is a small part of what a check takes. */
const CHARACTERS_PER_MILLISECOND = 2_000_000;

/** A client that pulls keeps pushed diagnostics apart and would show both, so it is one or the other. */
export function serveDiagnostics(session: Session): void {
  if (session.client.pullsDiagnostics) answerPulls(session);
  else pushOnChange(session);
}

function answerPulls(session: Session): void {
  const { connection, client, documents, settings } = session;
  let answers = new WeakMap<TextDocument, Diagnosis>();
  connection.languages.diagnostics.on(async ({ textDocument: { uri }, previousResultId }) => {
    await settings.ready;
    const [document, { id: resultId, items }] = [documents.textOf(uri), diagnose(session, uri)];
    const last = document && answers.get(document);
    if (document) answers.set(document, { id: resultId, items });
    // Typing within a line seldom moves a finding, and the editor is spared drawing them all again.
    const isKnown = previousResultId !== undefined && previousResultId === last?.id && areSame(items, last.items);
    return isKnown && resultId !== undefined ? { kind: "unchanged", resultId } : { kind: "full", resultId, items };
  });
  settings.onChange(() => {
    answers = new WeakMap();
    if (client.refreshes.diagnostics) connection.languages.diagnostics.refresh().catch(() => undefined);
  });
}

function areSame(items: readonly Diagnostic[], others: readonly Diagnostic[]): boolean {
  const isAt = (a: Position, b: Position): boolean => a.line === b.line && a.character === b.character;
  const isSame = ({ range, code, severity, message, relatedInformation }: Diagnostic, other: Diagnostic): boolean =>
    isAt(range.start, other.range.start) &&
    isAt(range.end, other.range.end) &&
    code === other.code &&
    severity === other.severity &&
    message === other.message &&
    (relatedInformation === other.relatedInformation ||
      isDeepStrictEqual(relatedInformation, other.relatedInformation));
  return items.length === others.length && items.every((item, index) => isSame(item, others[index]!));
}

function pushOnChange(session: Session): void {
  const { connection, documents, settings } = session;
  const timers = new Map<string, NodeJS.Timeout>();
  const publish = async (uri: string): Promise<void> => {
    timers.delete(uri);
    await settings.ready;
    const { items } = diagnose(session, uri);
    await connection.sendDiagnostics({ uri, version: documents.textOf(uri)?.version, diagnostics: items });
  };
  const schedule = (uri: string): void => {
    clearTimeout(timers.get(uri));
    const delay = (documents.textOf(uri)?.getText().length ?? 0) / CHARACTERS_PER_MILLISECOND;
    timers.set(
      uri,
      setTimeout(() => void publish(uri).catch(() => undefined), delay),
    );
  };
  documents.onChange(schedule);
  settings.onChange(() => documents.uris.forEach(schedule));
}

function diagnose(session: Session, uri: string): Diagnosis {
  try {
    const document = session.documents.textOf(uri);
    if (document && uri.endsWith(`/${CONFIG_FILE_NAME}`)) return { items: diagnoseConfig(session.client, document) };
    const { id, snapshot, refusal } = session.documents.read(uri) ?? {};
    if (refusal) return { id, items: [notice("error", refusal.code, refusal.message)] };
    if (!snapshot || session.settings.excludes(uri)) return { id, items: [] };
    const { findings, omitted } = snapshot.shown;
    const items = findings.map((each) => toDiagnostic(session.client, snapshot, each));
    if (omitted > 0) {
      const message = `${plural(omitted, "more finding")} are not shown. Fixes and conversion cover the whole file.`;
      items.push(notice("info", "more-findings", message));
    }
    return { id, items };
  } catch (error) {
    return { items: [notice("warning", "internal-error", session.explain(error))] };
  }
}

/** The findings that the user sees in a workflow. */
export function findingsShown({ documents, settings }: Session, { uri }: Snapshot): readonly ShownFinding[] {
  const { snapshot, refusal } = documents.read(uri) ?? {};
  return !snapshot || refusal || settings.excludes(uri) ? [] : snapshot.shown.findings;
}

function diagnoseConfig({ checksSyntax }: Client, document: TextDocument): Diagnostic[] {
  return configErrorsIn(parseConfig(document.getText()))
    .filter(({ breaksSchema }) => !(checksSyntax && breaksSchema))
    .map(({ start, end, message }) => ({
      ...notice("error", "configuration", message),
      range: { start: document.positionAt(start), end: document.positionAt(end) },
    }));
}

function notice(severity: Severity, code: string, message: string): Diagnostic {
  return { range: FILE_START, severity: SEVERITIES[severity], code, source: SOURCE, message };
}

export function toDiagnostic(client: Client, snapshot: Snapshot, { finding, span }: ShownFinding): Diagnostic {
  const related = client.showsRelated ? finding.related : undefined;
  return {
    range: snapshot.rangeOf(span),
    severity: SEVERITIES[finding.severity],
    code: finding.rule.id,
    source: SOURCE,
    message: finding.message,
    tags: client.fades && finding.rule.fades ? [DiagnosticTag.Unnecessary] : undefined,
    relatedInformation: related?.map((each) => ({
      location: snapshot.locationOf(spanOf(snapshot.file, each)),
      message: each.message,
    })),
  };
}
