import * as vscode from "vscode";
import type { Request } from "../server";
import type { FromWebview, Item, ToWebview } from "./messages";
import { pageHtml } from "./page";
import { TextMap } from "./text-map";

const TYPING_PAUSE_MS = 200;

/** The panel that shows one document's graph. */
export class Preview {
  private readonly panel: vscode.WebviewPanel;
  private map: TextMap | undefined;
  private timer: NodeJS.Timeout | undefined;
  /** A change came while the panel was hidden. */
  private isOverdue = false;
  private severities = "";
  private isClosed = false;

  constructor(
    private readonly uri: vscode.Uri,
    extensionUri: vscode.Uri,
    private readonly request: Request,
    onClose: () => void,
  ) {
    const dist = vscode.Uri.joinPath(extensionUri, "dist");
    this.panel = vscode.window.createWebviewPanel(
      "flowsift.preview",
      `Graph of ${uri.path.split("/").at(-1)}`,
      { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true },
      // A hidden preview keeps its pan, its zoom and its last good picture.
      { enableScripts: true, localResourceRoots: [dist], retainContextWhenHidden: true },
    );
    const { webview } = this.panel;
    webview.onDidReceiveMessage((message: FromWebview) =>
      message.type === "ready" ? this.refresh() : this.reveal(message.item, message.keepFocus),
    );
    webview.html = pageHtml(webview.asWebviewUri(vscode.Uri.joinPath(dist, "preview.js")).toString());
    this.panel.onDidChangeViewState(() => this.isOverdue && this.refreshSoon());
    this.panel.onDidDispose(() => {
      this.isClosed = true;
      clearTimeout(this.timer);
      onClose();
    });
  }

  show(): void {
    this.panel.reveal();
  }

  close(): void {
    this.panel.dispose();
  }

  edited({ contentChanges }: vscode.TextDocumentChangeEvent): void {
    this.map?.record(contentChanges);
    this.refreshSoon();
  }

  /** Findings can change while the text does not, as with the settings. */
  diagnosed(): void {
    if (this.currentSeverities() !== this.severities) this.refreshSoon();
  }

  cursorMoved({ document, selection }: vscode.TextEditor): void {
    this.post({ type: "cursor", cursor: this.map?.itemAt(document.offsetAt(selection.active)) });
  }

  refreshSoon(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.refresh(), TYPING_PAUSE_MS);
  }

  private async refresh(): Promise<void> {
    const document = vscode.workspace.textDocuments.find((each) => this.shows(each));
    this.isOverdue = !this.panel.visible;
    if (!document || this.isOverdue) return;
    this.severities = this.currentSeverities();
    try {
      const answer = await this.request("flowsift/picture", { uri: this.uri.toString() });
      // The edit that overtook this answer has asked for another.
      if (answer && answer.version !== document.version) return;
      if (!answer?.picture) return this.notify(answer ? "The file has a syntax error." : "The file is not a workflow.");
      this.map = new TextMap(answer.picture);
      const position = this.editor()?.selection.active;
      const cursor = position && this.map.itemAt(document.offsetAt(position));
      this.post({ type: "picture", picture: answer.picture, cursor });
    } catch (error) {
      this.notify(`The graph could not be drawn: ${error instanceof Error ? error.message : String(error)}`);
    }
  }

  private currentSeverities(): string {
    return vscode.languages
      .getDiagnostics(this.uri)
      .map(({ severity }) => severity)
      .join("");
  }

  private notify(reason: string): void {
    this.post({ type: "notice", text: this.map ? `${reason} This is the last good picture.` : reason });
  }

  private async reveal(item: Item, preserveFocus: boolean): Promise<void> {
    const span = this.map?.spanOf(item);
    if (!span) return;
    const document = await vscode.workspace.openTextDocument(this.uri);
    const selection = new vscode.Range(document.positionAt(span.start), document.positionAt(span.end));
    const elsewhere = this.panel.viewColumn === vscode.ViewColumn.One ? vscode.ViewColumn.Two : vscode.ViewColumn.One;
    const viewColumn = this.editor()?.viewColumn ?? elsewhere;
    const editor = await vscode.window.showTextDocument(document, { viewColumn, preserveFocus, selection });
    editor.revealRange(selection, vscode.TextEditorRevealType.InCenter);
  }

  private editor(): vscode.TextEditor | undefined {
    const { activeTextEditor, visibleTextEditors } = vscode.window;
    return [activeTextEditor, ...visibleTextEditors].find((editor) => editor && this.shows(editor.document));
  }

  private shows(document: vscode.TextDocument): boolean {
    return document.uri.toString() === this.uri.toString();
  }

  private post(message: ToWebview): void {
    if (!this.isClosed) void this.panel.webview.postMessage(message);
  }
}
