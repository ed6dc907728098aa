import { type Diagnostic, DiagnosticSeverity, DiagnosticTag, Range } from "vscode-languageserver";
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

/** Changes that queue up behind a check are taken together. The wait is a small part of what a check takes. */
const CHARACTERS_PER_MILLISECOND = 2_000_000;

/** A client that pulls keeps pushed diagnostics apart and would show both, so it is one or the other. */
export function serveDiagnostics(session: Session): void {
  if (session.client.pullsDiagnostics) answerPulls(session);
  else pushOnChange(session);
}

function answerPulls(session: Session): void {
  const { connection, client, settings } = session;
  connection.languages.diagnostics.on(async ({ textDocument: { uri }, previousResultId }) => {
    await settings.ready;
    const { id: resultId, items } = diagnose(session, uri, previousResultId);
    return resultId !== undefined && resultId === previousResultId
      ? { kind: "unchanged", resultId }
      : { kind: "full", resultId, items };
  });
  settings.onChange(() => {
    if (client.refreshes.diagnostics) connection.languages.diagnostics.refresh().catch(() => undefined);
  });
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

/** The diagnostics of a document, unless the client already has those of `knownId`. */
function diagnose(session: Session, uri: string, knownId?: string): { id?: string; items: Diagnostic[] } {
  try {
    const document = session.documents.textOf(uri);
    if (document && uri.endsWith(`/${CONFIG_FILE_NAME}`)) return { items: diagnoseConfig(session.client, document) };
    const { id, snapshot, refusal } = session.documents.read(uri) ?? {};
    if (refusal) return { id, items: [notice("error", refusal.code, refusal.message)] };
    if (!snapshot || id === knownId || session.settings.excludes(uri)) return { id, items: [] };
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
