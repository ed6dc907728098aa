import * as vscode from "vscode";

const SCHEME = "flowsift";

/** The workflow that a view was made from. Any other document is its own source. */
export function sourceOf(uri: vscode.Uri): vscode.Uri {
  return uri.scheme === SCHEME ? vscode.Uri.parse(uri.query) : uri;
}

/** Read-only documents made from a workflow. Unlike untitled ones, they close without asking to be saved. */
export class Views implements vscode.TextDocumentContentProvider, vscode.Disposable {
  /** Kept after a document closes, since a Markdown preview opens it again whenever it redraws. */
  private readonly texts = new Map<string, string>();
  private readonly changed = new vscode.EventEmitter<vscode.Uri>();
  readonly onDidChange = this.changed.event;
  private readonly subscriptions = vscode.Disposable.from(
    this.changed,
    vscode.workspace.registerTextDocumentContentProvider(SCHEME, this),
  );

  /** The ending of `name` chooses the language. */
  uriFor(source: vscode.Uri, name: string): vscode.Uri {
    return vscode.Uri.from({ scheme: SCHEME, path: `/${name}`, query: source.toString() });
  }

  isOpen(uri: vscode.Uri): boolean {
    return vscode.workspace.textDocuments.some((document) => document.uri.toString() === uri.toString());
  }

  set(uri: vscode.Uri, text: string): void {
    this.texts.set(uri.toString(), text);
    this.changed.fire(uri);
  }

  provideTextDocumentContent(uri: vscode.Uri): string | undefined {
    return this.texts.get(uri.toString());
  }

  dispose(): void {
    this.subscriptions.dispose();
  }
}
