import * as vscode from "vscode";
import type { Request } from "../server";
import { Preview } from "./preview";

/** The graph previews. Each document has at most one. */
export class Previews implements vscode.Disposable {
  private readonly open = new Map<string, Preview>();
  private readonly subscriptions = vscode.Disposable.from(
    vscode.workspace.onDidChangeTextDocument((event) => this.of(event.document.uri)?.edited(event)),
    vscode.workspace.onDidOpenTextDocument(({ uri }) => this.of(uri)?.refreshSoon()),
    vscode.languages.onDidChangeDiagnostics(({ uris }) => uris.forEach((uri) => this.of(uri)?.diagnosed())),
    vscode.window.onDidChangeTextEditorSelection(({ textEditor }) =>
      this.of(textEditor.document.uri)?.cursorMoved(textEditor),
    ),
  );

  constructor(
    private readonly extensionUri: vscode.Uri,
    private readonly request: Request,
  ) {}

  show(uri: vscode.Uri): void {
    const key = uri.toString();
    if (this.open.has(key)) this.of(uri)?.show();
    else this.open.set(key, new Preview(uri, this.extensionUri, this.request, () => this.open.delete(key)));
  }

  dispose(): void {
    this.subscriptions.dispose();
    this.open.forEach((preview) => preview.close());
  }

  private of(uri: vscode.Uri): Preview | undefined {
    return this.open.get(uri.toString());
  }
}
