import {
  type InitializeParams,
  MarkupKind,
  type ServerCapabilities,
  TextDocumentSyncKind,
} from "vscode-languageserver";
import { ACTION_COMMAND, COMMANDS, type InitializationOptions, REPORT_COMMAND } from "./protocol";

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
  hasPickers: boolean;
  asksQuestions: boolean;
  pullsDiagnostics: boolean;
  fades: boolean;
  showsRelated: boolean;
  rendersMarkdown: boolean;
  /** Without this, a code action can only be a command. */
  takesActionLiterals: boolean;
  showsPreferred: boolean;
  resolvesEdits: boolean;
  showsDisabled: boolean;
  appliesEdits: boolean;
  versionsEdits: boolean;
  createsFiles: boolean;
  showsDocuments: boolean;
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
  const { textDocument, workspace, window } = capabilities;
  const { codeAction, completion, diagnostic, hover, publishDiagnostics } = textDocument ?? {};
  const takesActionLiterals = !!codeAction?.codeActionLiteralSupport;
  const versionsEdits = !!workspace?.workspaceEdit?.documentChanges;
  const options = initializationOptions as InitializationOptions | null | undefined;
  return {
    checksSyntax: !!options?.editorChecksSyntax,
    savesFiles: !!options?.editorSavesFiles,
    hasPickers: !!options?.editorPicks,
    asksQuestions: !!window?.showMessage,
    pullsDiagnostics: !!diagnostic,
    fades: !!(diagnostic?.tagSupport ?? publishDiagnostics?.tagSupport),
    showsRelated: !!(diagnostic?.relatedInformation ?? publishDiagnostics?.relatedInformation),
    rendersMarkdown: !!hover?.contentFormat?.includes(MarkupKind.Markdown),
    takesActionLiterals,
    showsPreferred: !!codeAction?.isPreferredSupport,
    resolvesEdits:
      takesActionLiterals && !!codeAction?.dataSupport && !!codeAction.resolveSupport?.properties.includes("edit"),
    showsDisabled: takesActionLiterals && !!codeAction?.disabledSupport,
    appliesEdits: !!workspace?.applyEdit,
    versionsEdits,
    createsFiles: versionsEdits && !!workspace?.workspaceEdit?.resourceOperations?.includes("create"),
    showsDocuments: !!window?.showDocument?.support,
    expandsSnippets: !!completion?.completionItem?.snippetSupport,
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
    codeActionProvider: client.takesActionLiterals
      ? { codeActionKinds: Object.values(ACTION_KINDS), resolveProvider: true }
      : client.appliesEdits,
    executeCommandProvider: { commands: [...Object.values(COMMANDS), REPORT_COMMAND, ACTION_COMMAND] },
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
