// Findings and completion inside a value that is open as a document.
import * as vscode from "vscode";
import type { Server } from "../server";
import { keyOfText, TEXT_SCHEME, type TextFiles } from "./files";

const TYPING_PAUSE_MS = 200;

const SEVERITIES = {
  error: vscode.DiagnosticSeverity.Error,
  warning: vscode.DiagnosticSeverity.Warning,
  info: vscode.DiagnosticSeverity.Information,
  hint: vscode.DiagnosticSeverity.Hint,
};

export function assistInTexts(server: Server, files: TextFiles): vscode.Disposable {
  const diagnostics = vscode.languages.createDiagnosticCollection("flowsift texts");
  const rangeIn = (document: vscode.TextDocument, { start, end }: { start: number; end: number }): vscode.Range =>
    new vscode.Range(document.positionAt(start), document.positionAt(end));

  async function check(document: vscode.TextDocument): Promise<void> {
    const { uri, version } = document;
    const findings = await server.request("flowsift/checkText", { ...keyOfText(uri), draft: document.getText() });
    if (document.version !== version || document.isClosed) return;
    const found = (findings ?? []).map((finding) => {
      const diagnostic = new vscode.Diagnostic(
        rangeIn(document, finding),
        finding.message,
        SEVERITIES[finding.severity],
      );
      return Object.assign(diagnostic, { source: "flowsift", code: finding.rule });
    });
    diagnostics.set(uri, found);
  }

  let timer: NodeJS.Timeout | undefined;
  const checkSoon = (uri: vscode.Uri): void => {
    if (uri.scheme !== TEXT_SCHEME) return;
    clearTimeout(timer);
    const texts = (): vscode.TextDocument[] =>
      vscode.workspace.textDocuments.filter((each) => each.uri.scheme === TEXT_SCHEME);
    // The client has already told the user if the server is down.
    timer = setTimeout(() => void Promise.allSettled(texts().map(check)), TYPING_PAUSE_MS);
  };

  const completion: vscode.CompletionItemProvider = {
    async provideCompletionItems(document, position) {
      const [draft, offset] = [document.getText(), document.offsetAt(position)];
      const items = await server.request("flowsift/completeText", { ...keyOfText(document.uri), draft, offset });
      return items?.map(({ text, name, label, detail, ...span }, rank) => ({
        label: label ?? name,
        detail,
        kind: vscode.CompletionItemKind.Variable,
        insertText: text,
        filterText: `${text} ${label ?? ""}`,
        sortText: String(rank).padStart(6, "0"),
        range: rangeIn(document, span),
      }));
    },
  };

  return vscode.Disposable.from(
    diagnostics,
    new vscode.Disposable(() => clearTimeout(timer)),
    vscode.languages.registerCompletionItemProvider({ scheme: TEXT_SCHEME }, completion, "{", "@", ".", "$"),
    vscode.workspace.onDidOpenTextDocument(({ uri }) => checkSoon(uri)),
    vscode.workspace.onDidChangeTextDocument(({ document }) => checkSoon(document.uri)),
    vscode.workspace.onDidCloseTextDocument(({ uri }) => diagnostics.delete(uri)),
    // A reference can die by a change to the workflow.
    files.onDidChangeFile(([change]) => change && checkSoon(change.uri)),
  );
}
