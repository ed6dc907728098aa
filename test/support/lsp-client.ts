import { spawn } from "node:child_process";
import { createMessageConnection, StreamMessageReader, StreamMessageWriter } from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import { bundle } from "./cli";

const codeActionLiteralSupport = { codeActionKind: { valueSet: [] } };

/** The least that a client needs to make every edit. */
export const BASIC = { textDocument: { codeAction: { codeActionLiteralSupport } }, workspace: { applyEdit: true } };

/** What a client like VS Code declares. */
export const RICH = {
  window: { showDocument: { support: true } },
  textDocument: {
    diagnostic: {},
    publishDiagnostics: { relatedInformation: true, tagSupport: { valueSet: [1] } },
    codeAction: {
      codeActionLiteralSupport,
      isPreferredSupport: true,
      dataSupport: true,
      resolveSupport: { properties: ["edit"] },
    },
    completion: { completionItem: { snippetSupport: true } },
    hover: { contentFormat: ["markdown", "plaintext"] },
    documentSymbol: { hierarchicalDocumentSymbolSupport: true },
    rename: { prepareSupport: true },
  },
  workspace: {
    applyEdit: true,
    configuration: true,
    diagnostics: { refreshSupport: true },
    workspaceEdit: { documentChanges: true, resourceOperations: ["create"] },
  },
};

/** Starts the built server over stdio, and plays the editor. */
export async function startClient({ capabilities = BASIC, settings = {}, ...params } = {}) {
  const child = spawn(process.execPath, [await bundle("server"), "--stdio"], { stdio: ["pipe", "pipe", "inherit"] });
  const client = new LspClient(child, settings, capabilities);
  client.server = (
    await client.request("initialize", { processId: null, rootUri: null, capabilities, ...params })
  ).capabilities;
  await client.notify("initialized", {});
  return client;
}

class LspClient {
  server;
  /** What the server showed to the user, and what it logged as an error or asked without leave. */
  shown = [];
  errors = [];
  /** The documents that it had opened. */
  opened = [];
  refreshes = 0;
  /** Runs before an edit from the server is applied, as if the user had been quicker. */
  beforeEdit = async () => {};
  /** Picks one of the answers to a question. */
  answer = () => undefined;
  #documents = new Map();
  #published = new Map();
  #onPublish = () => {};

  constructor(child, settings, capabilities) {
    this.child = child;
    this.settings = settings;
    const connection = createMessageConnection(
      new StreamMessageReader(child.stdout),
      new StreamMessageWriter(child.stdin),
    );
    connection.onRequest("workspace/configuration", ({ items }) => items.map(() => this.settings));
    connection.onRequest("workspace/diagnostic/refresh", () => void this.refreshes++);
    connection.onRequest("workspace/applyEdit", async ({ edit }) => {
      if (!capabilities.workspace?.applyEdit) this.errors.push("workspace/applyEdit was not declared.");
      await this.beforeEdit();
      return { applied: await this.apply(edit) };
    });
    connection.onRequest("window/showMessageRequest", ({ actions }) => this.answer(actions) ?? null);
    connection.onRequest("window/showDocument", ({ uri }) => {
      if (!capabilities.window?.showDocument) this.errors.push("window/showDocument was not declared.");
      this.opened.push(uri);
      return { success: true };
    });
    connection.onNotification("window/showMessage", ({ message }) => void this.shown.push(message));
    connection.onNotification(
      "window/logMessage",
      ({ type, message }) => void (type === 1 && this.errors.push(message)),
    );
    connection.onNotification("textDocument/publishDiagnostics", (params) => {
      this.#published.set(params.uri, params);
      this.#onPublish();
    });
    child.on("exit", () => connection.dispose());
    connection.listen();
    this.connection = connection;
  }

  request(method, params) {
    return this.connection.sendRequest(method, params);
  }

  notify(method, params) {
    return this.connection.sendNotification(method, params);
  }

  /** A `textDocument/` request. */
  ask(method, uri, params = {}) {
    return this.request(`textDocument/${method}`, { textDocument: { uri }, ...params });
  }

  execute(command, ...args) {
    return this.request("workspace/executeCommand", { command, arguments: args });
  }

  open(uri, text, languageId = "json") {
    this.#documents.set(uri, TextDocument.create(uri, languageId, 1, text));
    this.#published.delete(uri);
    return this.notify("textDocument/didOpen", { textDocument: { uri, languageId, version: 1, text } });
  }

  /** Replaces the whole text, or a range of it. */
  change(uri, text, range = undefined) {
    const document = this.#documents.get(uri);
    const contentChanges = [{ range, text }];
    TextDocument.update(document, contentChanges, document.version + 1);
    return this.notify("textDocument/didChange", { textDocument: { uri, version: document.version }, contentChanges });
  }

  close(uri) {
    this.#documents.delete(uri);
    return this.notify("textDocument/didClose", { textDocument: { uri } });
  }

  text(uri, range = undefined) {
    return this.#documents.get(uri).getText(range);
  }

  positionAt(uri, offset) {
    return this.#documents.get(uri).positionAt(offset);
  }

  /** The range of the first `needle` after the first `after`. */
  rangeOf(uri, needle, after = "") {
    const start = this.text(uri).indexOf(needle, this.text(uri).indexOf(after) + after.length);
    if (start < 0) throw new Error(`The document has no ${needle}.`);
    return { start: this.positionAt(uri, start), end: this.positionAt(uri, start + needle.length) };
  }

  /** The diagnostics of the present version, pulled or pushed as the server chose. */
  async diagnostics(uri) {
    if (this.server.diagnosticProvider) return (await this.ask("diagnostic", uri)).items;
    const isCurrent = () =>
      this.#published.has(uri) && this.#published.get(uri).version === this.#documents.get(uri)?.version;
    while (!isCurrent()) await new Promise((resolve) => (this.#onPublish = resolve));
    return this.#published.get(uri).diagnostics;
  }

  /** Forgets what was pushed, so that `diagnostics` waits for the next. */
  expectPush(uri) {
    this.#published.delete(uri);
  }

  actions(uri, range, only = undefined) {
    return this.ask("codeAction", uri, { range, context: { diagnostics: [], only } });
  }

  /** Resolves an action if need be, applies its edit and runs its command. */
  async perform(action) {
    const { edit, command } = action.edit ? action : await this.request("codeAction/resolve", action);
    if (edit) await this.apply(edit);
    if (command) await this.execute(command.command, ...command.arguments);
  }

  /** The text that an edit would leave in a document. */
  preview(uri, edit) {
    const edits = edit.changes?.[uri] ?? edit.documentChanges?.find((each) => each.textDocument?.uri === uri)?.edits;
    return TextDocument.applyEdits(this.#documents.get(uri), edits ?? []);
  }

  /** Applies an edit unless it is for another version. */
  async apply(edit) {
    for (const change of edit.documentChanges ??
      Object.keys(edit.changes ?? {}).map((uri) => ({ textDocument: { uri } }))) {
      if (change.kind === "create") {
        await this.open(change.uri, "");
        continue;
      }
      const { uri, version } = change.textDocument;
      if (version != null && version !== this.#documents.get(uri).version) return false;
      await this.change(uri, this.preview(uri, edit));
    }
    return true;
  }

  /** Gives the server's exit status. */
  async stop() {
    await this.connection.sendRequest("shutdown");
    const exited = new Promise((resolve) => this.child.once("exit", resolve));
    await this.connection.sendNotification("exit");
    return exited;
  }
}
