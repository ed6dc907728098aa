import { type CodeAction, type Command, TextEdit, type WorkspaceEdit } from "vscode-languageserver";
import { TextDocument } from "vscode-languageserver-textdocument";
import type { Suppression } from "../contract/options";
import { nodeIdsAt } from "../contract/owners";
import { CONFIG_FILE_NAME } from "../host/config";
import { parseConfig } from "../host/config-file";
import { readText } from "../host/files";
import { EMPTY_CONFIG, suppressionEdits } from "../host/suppression";
import type { ShownFinding } from "../ide/findings";
import { ruleById } from "../rules/registry";
import { FlowsiftError } from "../syntax/error";
import { contentStart } from "../syntax/lines";
import { applyEdits } from "../syntax/text-edits";
import { asArray, sameValue } from "../syntax/value";
import { quote } from "../text/wording";
import { groupBy } from "../util/collections";
import { ACTION_KINDS } from "./capabilities";
import { toDiagnostic } from "./diagnostics";
import { CLIENT_COMMANDS } from "./protocol";
import type { Session } from "./session";
import type { Snapshot } from "./snapshot";
import { filePathOf, uriOf } from "./uris";
import { creationOf, editsOf } from "./workspace-edits";

/** The `flowsift.json` that a suppression goes into. */
interface Target {
  uri: string;
  /** Saving it would save nothing else. */
  isClean: boolean;
  /** Nothing if it has that entry already, and only waits to be saved. */
  editFor(suppression: Suppression): WorkspaceEdit | undefined;
}

/** A selection can touch findings in every node. */
const MAX_OFFERED = 6;

/** Quick-fixes that accept these findings, for their node or for the whole file. */
export function suppressionsOf(session: Session, snapshot: Snapshot, findings: readonly ShownFinding[]): CodeAction[] {
  const { client } = session;
  const path = filePathOf(snapshot.uri);
  const choices = findings.flatMap((each) => {
    const { rule, at } = each.finding;
    const nodes = ruleById(rule.id) ? [...nodeIdsAt(snapshot.file, at).slice(0, 1), undefined] : [];
    return nodes.map((node) => ({ each, suppression: { rule: rule.id, node } }));
  });
  try {
    const target = path !== undefined && choices.length > 0 ? targetFor(session, path) : undefined;
    if (!target) return [];
    const command = followUp(session, target);
    return [...groupBy(choices, ({ suppression }) => titleOf(suppression))]
      .slice(0, MAX_OFFERED)
      .map(([title, group]) => ({
        title,
        kind: ACTION_KINDS.quickFix,
        diagnostics: group.map(({ each }) => toDiagnostic(client, snapshot, each)),
        edit: target.editFor(group[0]!.suppression),
        command,
      }));
  } catch (error) {
    // The configuration is half typed, or cannot be read. The other quick-fixes still stand.
    if (error instanceof FlowsiftError) return [];
    throw error;
  }
}

/** The configuration is read from disk. Edits of the user's own in it are not ours to save, so then they are asked to. */
function followUp({ client, reports }: Session, { uri, isClean }: Target): Command {
  if (client.savesFiles && isClean) return { title: "Save", command: CLIENT_COMMANDS.save, arguments: [uri] };
  const summary = `The suppression is in ${CONFIG_FILE_NAME}, which is not saved. Save it for the suppression to take effect.`;
  reports.keep(uri, { ok: false, summary, notes: [], opens: uri });
  return reports.commandFor(uri);
}

function titleOf({ rule, node }: Suppression): string {
  return `Suppress ${rule} ${node === undefined ? "in this file" : `for node ${quote(node)}`}`;
}

function targetFor({ client, documents, settings }: Session, filePath: string): Target | undefined {
  const { path, exists } = settings.configFor(filePath);
  const uri = uriOf(path);
  if (!exists) {
    const textWith = (suppression: Suppression): string =>
      applyEdits(EMPTY_CONFIG, suppressionEdits({ path, text: EMPTY_CONFIG }, filePath, suppression));
    return client.createsFiles ? { uri, isClean: true, editFor: (each) => creationOf(uri, textWith(each)) } : undefined;
  }
  const stored = readText(path);
  // Editors do not count a byte order mark.
  const saved = stored.slice(contentStart(stored));
  const open = documents.textOf(uri);
  const document = open ?? TextDocument.create(uri, "jsonc", 0, saved);
  const text = document.getText();
  return {
    uri: document.uri,
    isClean: text === saved,
    editFor(suppression) {
      const addition = suppressionEdits({ path, text }, filePath, suppression);
      if (repeatsLastEntry(applyEdits(text, addition))) return undefined;
      const edits = addition.map((edit) =>
        TextEdit.replace({ start: document.positionAt(edit.start), end: document.positionAt(edit.end) }, edit.text),
      );
      return editsOf(client, { uri: document.uri, version: open?.version ?? null }, edits);
    },
  };
}

function repeatsLastEntry(configText: string): boolean {
  const entries = asArray(parseConfig(configText).valueAt(["suppress"]));
  return entries.slice(0, -1).some((entry) => sameValue(entry, entries.at(-1)));
}
