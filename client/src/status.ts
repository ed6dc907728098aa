import * as vscode from "vscode";
import type { Status } from "../../server/src/lsp/protocol";
import { isSynced, type Server } from "./server";
import { count, withRestCounted } from "./text";

/** The context keys for the menus in package.json. Each lists the visible workflows that pass its test. */
const CONTEXT_KEYS: Record<string, (status: Status) => boolean> = {
  "flowsift.workflows": () => true,
  "flowsift.convertibleToFull": ({ canConvertToFull }) => canConvertToFull,
};
const PAUSE_MS = 150;
const NOTES_SHOWN = 5;

interface Display {
  text: string;
  tooltip: string;
  command?: string;
}

/** Keeps the status bar item and the menus' context keys in step with the visible editors. */
export function registerStatus(context: vscode.ExtensionContext, server: Server): void {
  const item = vscode.window.createStatusBarItem("flowsift.status", vscode.StatusBarAlignment.Right, 101);
  item.name = "Flowsift";
  let timer: NodeJS.Timeout | undefined;
  let latest = 0;

  async function refresh(): Promise<void> {
    const turn = ++latest;
    const documents = visibleDocuments();
    // The client has already told the user if the server is down.
    const statuses = await Promise.all(
      documents.map(({ uri }) => server.request("flowsift/status", { uri: uri.toString() }).catch(() => null)),
    );
    if (turn !== latest) return;
    for (const [key, passes] of Object.entries(CONTEXT_KEYS)) {
      const uris = statuses.flatMap((status, index) => (status && passes(status) ? documents[index]!.uri : []));
      void vscode.commands.executeCommand("setContext", key, uris);
    }
    const active = statuses[documents.findIndex((document) => document === vscode.window.activeTextEditor?.document)];
    if (active) Object.assign(item, describe(active)).show();
    else item.hide();
  }

  function refreshSoon(): void {
    clearTimeout(timer);
    timer = setTimeout(() => void refresh(), PAUSE_MS);
  }

  function refreshIfVisible(uris: readonly vscode.Uri[]): void {
    const visible = new Set(visibleDocuments().map(({ uri }) => uri.toString()));
    if (uris.some((uri) => visible.has(uri.toString()))) refreshSoon();
  }

  context.subscriptions.push(
    item,
    { dispose: () => clearTimeout(timer) },
    server.onDidStart(refreshSoon),
    vscode.window.onDidChangeActiveTextEditor(refreshSoon),
    vscode.window.onDidChangeVisibleTextEditors(refreshSoon),
    // A change of language arrives as a close and an open.
    vscode.workspace.onDidOpenTextDocument(refreshSoon),
    vscode.workspace.onDidChangeTextDocument(({ document }) => refreshIfVisible([document.uri])),
    // This is how a change of configuration shows.
    vscode.languages.onDidChangeDiagnostics(({ uris }) => refreshIfVisible(uris)),
  );
  void refresh();
}

function visibleDocuments(): vscode.TextDocument[] {
  return vscode.window.visibleTextEditors.map(({ document }) => document).filter(isSynced);
}

function describe(status: Status): Display {
  const { text, tooltip, command } = describeForm(status);
  return {
    text: `$(type-hierarchy-sub) ${status.title}: ${text}`,
    tooltip: [tooltip, ...withRestCounted(status.notes, NOTES_SHOWN)].join("\n\n"),
    command,
  };
}

function describeForm({ form, refusal, frontendFields, canConvertToFull }: Status): Display {
  if (refusal) {
    const tooltip = `${refusal.reason} Click to see the problems.`;
    return { text: refusal.cause, tooltip, command: "workbench.actions.view.problems" };
  }
  if (form === "full") {
    const effect = frontendFields > 0 ? `, which removes ${count(frontendFields, "field")}` : "";
    return {
      text: "Full",
      tooltip: `Click to convert to Essential form${effect}.`,
      command: "flowsift.convertToEssential",
    };
  }
  const tooltip = "Conversion to Essential form would change nothing.";
  return canConvertToFull
    ? { text: "Essential", tooltip: `${tooltip} Click to convert to Full form.`, command: "flowsift.convertToFull" }
    : { text: "Essential", tooltip };
}
