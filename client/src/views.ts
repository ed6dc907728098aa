import { posix } from "node:path";
import * as vscode from "vscode";
import { Source } from "./preview/source";
import type { Server } from "./server";
import { messageOf } from "./text";

const SCHEME = "flowsift";

/** Without it, the editor would decode a view in the user's default encoding. */
const BYTE_ORDER_MARK = "\uFEFF";

/** The workflow that a view was made from. Any other document is its own source. */
export function sourceOf(uri: vscode.Uri): vscode.Uri {
  return uri.scheme === SCHEME ? vscode.Uri.parse(uri.query) : uri;
}

export interface ViewKind {
  /** Matches the names of its views. The ending of a name chooses the language. */
  names: RegExp;
  /** To refuse, throw an error whose message tells the user why. */
  render(workflow: vscode.TextDocument, view: vscode.Uri): Promise<string>;
  /** What the view shows when it cannot be rendered. */
  explain(reason: string, workflow?: vscode.TextDocument): string;
}

/**
 * Read-only documents made from a workflow. Unlike untitled ones, they close without asking to be saved. A view's URI
 * holds all that is needed to make it, so it can be made again after any change. They are a file system because the
 * editor restores the tabs of files after a reload, and not those of a content provider.
 */
export class Views implements vscode.FileSystemProvider, vscode.Disposable {
  private readonly kinds = new Set<ViewKind>();
  /** Of the views that are open, by their URIs. */
  private readonly sources = new Map<string, Source>();
  private readonly changed = new vscode.EventEmitter<vscode.FileChangeEvent[]>();
  readonly onDidChangeFile = this.changed.event;
  private readonly subscriptions: vscode.Disposable;

  constructor(private readonly server: Server) {
    this.subscriptions = vscode.Disposable.from(
      this.changed,
      vscode.workspace.registerFileSystemProvider(SCHEME, this, { isReadonly: true, isCaseSensitive: true }),
      // A change of language arrives as a close and an open, with no new reading.
      vscode.workspace.onDidOpenTextDocument(({ uri }) => uri.scheme === SCHEME && this.sourceFor(uri)),
      vscode.workspace.onDidCloseTextDocument(({ uri }) => this.closed(uri)),
    );
  }

  register(kind: ViewKind): vscode.Disposable {
    this.kinds.add(kind);
    return new vscode.Disposable(() => this.kinds.delete(kind));
  }

  uriFor(source: vscode.Uri, name: string): vscode.Uri {
    return vscode.Uri.from({ scheme: SCHEME, path: `/${name}`, query: source.toString() });
  }

  /** It is always new, so that the editor always reads it again. */
  stat(view: vscode.Uri): vscode.FileStat {
    this.kindOf(view);
    return { type: vscode.FileType.File, ctime: 0, mtime: Date.now(), size: 0 };
  }

  /** A view that cannot be rendered says why. After a failure, the editor would call it missing and not ask again. */
  async readFile(view: vscode.Uri): Promise<Uint8Array> {
    const kind = this.kindOf(view);
    let workflow: vscode.TextDocument | undefined;
    let text: string;
    try {
      workflow = await this.sourceFor(view).open();
      text = await kind.render(workflow, view);
    } catch (error) {
      text = kind.explain(messageOf(error), workflow);
    }
    return Buffer.from(BYTE_ORDER_MARK + text);
  }

  /** Every open view is watched already. */
  readonly watch = (): vscode.Disposable => vscode.Disposable.from();
  readonly readDirectory = (): [] => [];
  readonly createDirectory = refuseWriting;
  readonly writeFile = refuseWriting;
  readonly delete = refuseWriting;
  readonly rename = refuseWriting;

  dispose(): void {
    this.subscriptions.dispose();
    this.sources.forEach((source) => source.dispose());
  }

  private kindOf(view: vscode.Uri): ViewKind {
    const kind = [...this.kinds].find(({ names }) => names.test(posix.basename(view.path)));
    if (!kind || view.query === "") throw vscode.FileSystemError.FileNotFound(view);
    return kind;
  }

  private sourceFor(view: vscode.Uri): Source {
    const announce = (): void => this.changed.fire([{ type: vscode.FileChangeType.Changed, uri: view }]);
    const source = this.sources.get(view.toString()) ?? new Source(sourceOf(view), this.server, announce);
    this.sources.set(view.toString(), source);
    return source;
  }

  private closed(view: vscode.Uri): void {
    this.sources.get(view.toString())?.dispose();
    this.sources.delete(view.toString());
  }
}

function refuseWriting(uri: vscode.Uri): never {
  throw vscode.FileSystemError.NoPermissions(uri);
}
