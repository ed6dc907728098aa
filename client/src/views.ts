import * as vscode from "vscode";

const SCHEME = "flowsift";

/** Read-only documents made from a workflow. Unlike untitled ones, they close without asking to be saved. */
export class Views implements vscode.TextDocumentContentProvider, vscode.Disposable {
  private readonly texts = new Map<string, string>();
  private readonly changed = new vscode.EventEmitter<vscode.Uri>();
  readonly onDidChange = this.changed.event;
  private readonly subscriptions = vscode.Disposable.from(
    this.changed,
    vscode.workspace.registerTextDocumentContentProvider(SCHEME, this),
    vscode.workspace.onDidCloseTextDocument(({ uri }) => this.texts.delete(uri.toString())),
  );

  /** The ending of `name` chooses the language. */
  uriFor(source: vscode.Uri, name: string): vscode.Uri {
    return vscode.Uri.from({ scheme: SCHEME, path: `/${name}`, query: source.toString() });
  }

  isOpen(uri: vscode.Uri): boolean {
    return this.texts.has(uri.toString());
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
