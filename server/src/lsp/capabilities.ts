import { type InitializeParams, type ServerCapabilities, TextDocumentSyncKind } from "vscode-languageserver";
import { COMMANDS, type InitializationOptions, REPORT_COMMAND } from "./protocol";

export const ACTION_KINDS = {
  quickFix: "quickfix",
  fixAll: "source.fixAll.flowsift",
  convert: "source.convertToEssential.flowsift",
  rewrite: "refactor.rewrite",
  extract: "refactor.extract",
} as const;

/** What the client can do. The server needs none of it. */
export interface Client {
  checksSyntax: boolean;
  savesFiles: boolean;
  pullsDiagnostics: boolean;
  fades: boolean;
  showsRelated: boolean;
  resolvesEdits: boolean;
  showsDisabled: boolean;
  versionsEdits: boolean;
  createsFiles: boolean;
  expandsSnippets: boolean;
  nestsSymbols: boolean;
  preparesRename: boolean;
  givesSettings: boolean;
  announcesSettings: boolean;
  hasFolders: boolean;
  watchesFiles: boolean;
  refreshes: { diagnostics: boolean; codeLenses: boolean; inlayHints: boolean };
}

export function readClient({ capabilities, initializationOptions }: InitializeParams): Client {
  const { textDocument, workspace } = capabilities;
  const { codeAction, diagnostic, publishDiagnostics } = textDocument ?? {};
  const versionsEdits = !!workspace?.workspaceEdit?.documentChanges;
  const options = initializationOptions as InitializationOptions | null | undefined;
  return {
    checksSyntax: !!options?.editorChecksSyntax,
    savesFiles: !!options?.editorSavesFiles,
    pullsDiagnostics: !!diagnostic,
    fades: !!(diagnostic?.tagSupport ?? publishDiagnostics?.tagSupport),
    showsRelated: !!(diagnostic?.relatedInformation ?? publishDiagnostics?.relatedInformation),
    resolvesEdits: !!codeAction?.dataSupport && !!codeAction.resolveSupport?.properties.includes("edit"),
    showsDisabled: !!codeAction?.disabledSupport,
    versionsEdits,
    createsFiles: versionsEdits && !!workspace?.workspaceEdit?.resourceOperations?.includes("create"),
    expandsSnippets: !!textDocument?.completion?.completionItem?.snippetSupport,
    nestsSymbols: !!textDocument?.documentSymbol?.hierarchicalDocumentSymbolSupport,
    preparesRename: !!textDocument?.rename?.prepareSupport,
    givesSettings: !!workspace?.configuration,
    announcesSettings: !!workspace?.didChangeConfiguration?.dynamicRegistration,
    hasFolders: !!workspace?.workspaceFolders,
    watchesFiles: !!workspace?.didChangeWatchedFiles?.dynamicRegistration,
    refreshes: {
      diagnostics: !!workspace?.diagnostics?.refreshSupport,
      codeLenses: !!workspace?.codeLens?.refreshSupport,
      inlayHints: !!workspace?.inlayHint?.refreshSupport,
    },
  };
}

export function serverCapabilities(client: Client): ServerCapabilities {
  return {
    textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
    diagnosticProvider: client.pullsDiagnostics
      ? { identifier: "flowsift", interFileDependencies: false, workspaceDiagnostics: false }
      : undefined,
    codeActionProvider: { codeActionKinds: Object.values(ACTION_KINDS), resolveProvider: true },
    executeCommandProvider: { commands: [...Object.values(COMMANDS), REPORT_COMMAND] },
    completionProvider: { triggerCharacters: ['"', "{", "@", "$"] },
    hoverProvider: true,
    inlayHintProvider: true,
    definitionProvider: true,
    referencesProvider: true,
    documentHighlightProvider: true,
    renameProvider: client.preparesRename ? { prepareProvider: true } : true,
    documentSymbolProvider: { label: "Workflow" },
    callHierarchyProvider: true,
    codeLensProvider: { resolveProvider: true },
    workspace: { workspaceFolders: { supported: true, changeNotifications: client.hasFolders } },
  };
}
