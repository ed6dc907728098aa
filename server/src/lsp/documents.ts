import type { Connection } from "vscode-languageserver";
import { TextDocument } from "vscode-languageserver-textdocument";
import type { WorkflowFile } from "../contract/dialect";
import { openWorkflow } from "../dialects/open";
import { FlowsiftError } from "../syntax/error";
import type { Client } from "./capabilities";
import type { WorkspaceSettings } from "./settings";
import { Snapshot } from "./snapshot";
import { normalised } from "./uris";

const JSON_LANGUAGES = ["json", "jsonc"];
const SYNTAX_RULES = ["syntax-error", "duplicate-key"];

/** What a version of a document turned out to be. With neither a snapshot nor a refusal, it is no workflow. */
export interface Reading {
  /** Differs for every text and configuration. */
  id: string;
  snapshot?: Snapshot;
  /** Why a workflow cannot be checked or edited: a limit, or a mistake in the configuration. The second leaves a snapshot. */
  refusal?: FlowsiftError;
}

interface OpenDocument {
  text: TextDocument;
  cached?: { generation: number; reading: Reading };
  /** The last version without syntax errors, from which the next is parsed incrementally. */
  base?: { generation: number; file: WorkflowFile };
}

/** The open documents, each read at most once for a version and a configuration, and only when asked for. */
export class Documents {
  private readonly open = new Map<string, OpenDocument>();
  private readonly listeners: ((uri: string) => void)[] = [];
  private readings = 0;

  constructor(
    connection: Connection,
    private readonly client: Client,
    private readonly settings: WorkspaceSettings,
  ) {
    connection.onDidOpenTextDocument(({ textDocument: { uri, languageId, version, text } }) => {
      settings.recheck();
      this.open.set(normalised(uri), { text: TextDocument.create(uri, languageId, version, text) });
      this.announce(uri);
    });
    connection.onDidChangeTextDocument(({ textDocument: { uri, version }, contentChanges }) => {
      const document = this.open.get(normalised(uri));
      if (!document) return;
      TextDocument.update(document.text, contentChanges, version);
      document.cached = undefined;
      this.announce(document.text.uri);
    });
    connection.onDidCloseTextDocument(({ textDocument: { uri } }) => {
      this.open.delete(normalised(uri));
      this.announce(uri);
    });
    connection.onDidSaveTextDocument(() => settings.recheck());
  }

  /** Called when a document is opened, changed or closed. */
  onChange(listener: (uri: string) => void): void {
    this.listeners.push(listener);
  }

  get uris(): string[] {
    return Array.from(this.open.values(), ({ text }) => text.uri);
  }

  textOf(uri: string): TextDocument | undefined {
    return this.open.get(normalised(uri))?.text;
  }

  /** Nothing for a document that is not open. */
  read(uri: string): Reading | undefined {
    const document = this.open.get(normalised(uri));
    if (!document) return undefined;
    const { generation } = this.settings;
    if (document.cached?.generation !== generation) {
      document.cached = { generation, reading: { id: String(++this.readings), ...this.recognise(document) } };
    }
    return document.cached.reading;
  }

  private recognise(document: OpenDocument): Omit<Reading, "id"> {
    const { text, base } = document;
    const { generation } = this.settings;
    try {
      const previous = base?.generation === generation ? base.file : undefined;
      const file = openWorkflow(text.getText(), previous?.options ?? this.settings.optionsFor(text.uri), previous);
      if (!file) return {};
      // Every feature needs the index, and building it can still meet a limit.
      file.document.index();
      // A baseline that cannot be read is a mistake in the configuration, and is shown as one.
      file.options.baseline?.();
      if (file.document.errors.length === 0) document.base = { generation, file };
      const isChecked = this.client.checksSyntax && JSON_LANGUAGES.includes(text.languageId);
      return { snapshot: new Snapshot(text, file, isChecked ? SYNTAX_RULES : []) };
    } catch (error) {
      if (!(error instanceof FlowsiftError)) throw error;
      return error.code === "configuration" ? readUnconfigured(text, error) : { refusal: error };
    }
  }

  private announce(uri: string): void {
    for (const listener of this.listeners) listener(uri);
  }
}

/** A broken configuration is no reason to stop navigation, or to speak up in other files. */
function readUnconfigured(text: TextDocument, refusal: FlowsiftError): Omit<Reading, "id"> {
  try {
    const file = openWorkflow(text.getText(), { fileName: text.uri });
    return file ? { refusal, snapshot: new Snapshot(text, file, []) } : {};
  } catch {
    return { refusal };
  }
}
