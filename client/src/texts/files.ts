import * as vscode from "vscode";
import type { ListedText, TextKey } from "../../../server/src/lsp/protocol";
import { Source } from "../preview/source";
import type { Reporter } from "../reporter";
import type { Server } from "../server";

export const TEXT_SCHEME = "flowsift-text";

/** Without it, the editor would decode a text in the user's default encoding. */
const BYTE_ORDER_MARK = "\uFEFF";

export function uriOfText({ key, extension }: ListedText): vscode.Uri {
  const name = `${key.nodeId} ${key.setting}`.replace(/[\\/]/g, "_");
  return vscode.Uri.from({ scheme: TEXT_SCHEME, path: `/${name}.${extension}`, query: JSON.stringify(key) });
}

export function keyOfText({ query }: vscode.Uri): TextKey {
  return JSON.parse(query) as TextKey;
}

interface OpenText {
  source: Source;
  /** The value that the user's edits started from. */
  expected?: string;
  /** The value as it was last handed to the editor, which may have asked only to compare. */
  lastRead?: string;
}

/** The values of workflows as files, which read from the workflow's document and save into it. */
export class TextFiles implements vscode.FileSystemProvider, vscode.Disposable {
  private readonly open = new Map<string, OpenText>();
  private readonly changed = new vscode.EventEmitter<vscode.FileChangeEvent[]>();
  readonly onDidChangeFile = this.changed.event;
  private readonly subscriptions: vscode.Disposable;

  constructor(
    private readonly server: Server,
    private readonly reporter: Reporter,
  ) {
    this.subscriptions = vscode.Disposable.from(
      this.changed,
      vscode.workspace.registerFileSystemProvider(TEXT_SCHEME, this, { isCaseSensitive: true }),
      vscode.workspace.onDidChangeTextDocument(({ document }) => this.noteRevert(document)),
      vscode.workspace.onDidCloseTextDocument((document) => this.close(document)),
    );
  }

  /** It is always new, so that the editor reads it again, and always of one size, so that it finds no conflict itself. */
  stat(): vscode.FileStat {
    return { type: vscode.FileType.File, ctime: 0, mtime: Date.now(), size: 0 };
  }

  async readFile(uri: vscode.Uri): Promise<Uint8Array> {
    const entry = this.entryFor(uri);
    await entry.source.open();
    const { text, summary } = await this.server.request("flowsift/text", keyOfText(uri));
    if (text === undefined) throw vscode.FileSystemError.Unavailable(summary);
    entry.lastRead = text;
    if (!vscode.workspace.textDocuments.some((each) => each.isDirty && each.uri.toString() === uri.toString()))
      entry.expected = text;
    return Buffer.from(BYTE_ORDER_MARK + text);
  }

  async writeFile(uri: vscode.Uri, content: Uint8Array): Promise<void> {
    const entry = this.entryFor(uri);
    const { expected, source } = entry;
    if (expected === undefined) {
      throw vscode.FileSystemError.Unavailable(
        "The workflow may have changed while the window was closed. Copy your text, then revert this file.",
      );
    }
    const typed = new TextDecoder().decode(content);
    // The editor gives a text without line breaks those of the system.
    const draft = expected.includes("\r") ? typed : typed.replaceAll("\r\n", "\n");
    const workflow = await source.open();
    const wasSaved = !workflow.isDirty && !workflow.isUntitled;
    const outcome = await this.server.request("flowsift/saveText", { ...keyOfText(uri), draft, expected });
    if (!outcome.ok) throw vscode.FileSystemError.Unavailable(outcome.summary);
    entry.expected = entry.lastRead = draft;
    if (outcome.notes.length > 0) this.reporter.report(outcome);
    // Other changes to the workflow are for its own tab to save.
    if (wasSaved) await workflow.save();
  }

  /** Every open text is watched already. */
  readonly watch = (): vscode.Disposable => vscode.Disposable.from();
  readonly readDirectory = (): [] => [];
  readonly createDirectory = refuse;
  readonly delete = refuse;
  readonly rename = refuse;

  dispose(): void {
    this.subscriptions.dispose();
    this.open.forEach(({ source }) => source.dispose());
  }

  private entryFor(uri: vscode.Uri): OpenText {
    if (uri.query === "") throw vscode.FileSystemError.FileNotFound(uri);
    const announce = (): void => this.changed.fire([{ type: vscode.FileChangeType.Changed, uri }]);
    const entry = this.open.get(uri.toString()) ?? {
      source: new Source(vscode.Uri.parse(keyOfText(uri).uri), this.server, announce),
    };
    this.open.set(uri.toString(), entry);
    return entry;
  }

  /** Reverting reads the value while the document is still dirty. */
  private noteRevert(document: vscode.TextDocument): void {
    const entry = this.open.get(document.uri.toString());
    const plain = (text: string | undefined): string | undefined => text?.replace(/\r\n?/g, "\n");
    if (entry && !document.isDirty && plain(document.getText()) === plain(entry.lastRead))
      entry.expected = entry.lastRead;
  }

  /** A change of language arrives as a close too, of a document that stays open. */
  private close({ uri, isClosed }: vscode.TextDocument): void {
    if (!isClosed) return;
    this.open.get(uri.toString())?.source.dispose();
    this.open.delete(uri.toString());
  }
}

function refuse(uri: vscode.Uri): never {
  throw vscode.FileSystemError.NoPermissions(uri);
}
