import { type CodeAction, TextEdit, type WorkspaceEdit } from "vscode-languageserver";
import { TextDocument } from "vscode-languageserver-textdocument";
import type { Suppression } from "../contract/options";
import { nodeIdsAt } from "../contract/owners";
import { groupBy } from "../util/collections";
import { quote } from "../text/wording";
import { readText } from "../host/files";
import { EMPTY_CONFIG, suppressionEdits } from "../host/suppression";
import type { ShownFinding } from "../ide/findings";
import { contentStart } from "../syntax/json/characters";
import { applyEdits } from "../syntax/text-edits";
import { FlowsiftError } from "../syntax/error";
import { ruleById } from "../rules/registry";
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
  editFor(suppression: Suppression): WorkspaceEdit;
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
    const save = { title: "Save", command: CLIENT_COMMANDS.save, arguments: [target.uri] };
    return [...groupBy(choices, ({ suppression }) => titleOf(suppression))]
      .slice(0, MAX_OFFERED)
      .map(([title, group]) => ({
        title,
        kind: ACTION_KINDS.quickFix,
        diagnostics: group.map(({ each }) => toDiagnostic(client, snapshot, each)),
        edit: target.editFor(group[0]!.suppression),
        command: client.savesFiles && target.isClean ? save : undefined,
      }));
  } catch (error) {
    // The configuration is half typed, or cannot be read. The other quick-fixes still stand.
    if (error instanceof FlowsiftError) return [];
    throw error;
  }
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
      const edits = suppressionEdits({ path, text }, filePath, suppression).map((edit) =>
        TextEdit.replace({ start: document.positionAt(edit.start), end: document.positionAt(edit.end) }, edit.text),
      );
      return editsOf(client, { uri: document.uri, version: open?.version ?? null }, edits);
    },
  };
}
