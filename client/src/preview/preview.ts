import * as vscode from "vscode";
import type { Picture } from "../../../server/src/lsp/protocol";
import { committedText } from "../committed";
import type { Server } from "../server";
import { messageOf } from "../text";
import type { FromWebview, Revealable, Room, Subject, ToWebview } from "./messages";
import { pageHtml } from "./page";
import { Source } from "./source";
import { TextMap } from "./text-map";

/** Keeps one panel showing the graph of a workflow. */
export class Preview implements vscode.Disposable {
  source: Source;
  isLocked: boolean;
  readonly isComparison: boolean;
  /** The picture that is showing leads to this document, and to no later one of the same name. */
  private drawn: { document: vscode.TextDocument; map: TextMap } | undefined;
  /** Where the next picture starts from. */
  private layout: Picture["layout"] | undefined;
  /** Known once the page has loaded. */
  private room: Room | undefined;
  /** Rises with each drawing, so that one that is overtaken can tell. */
  private turn = 0;
  /** A change came while the panel was hidden. */
  private isOverdue = false;
  private isDisposed = false;
  private readonly subscriptions: vscode.Disposable;

  constructor(
    readonly panel: vscode.WebviewPanel,
    subject: Subject,
    extensionUri: vscode.Uri,
    private readonly server: Server,
  ) {
    const { webview } = panel;
    this.source = this.watch(vscode.Uri.parse(subject.uri));
    this.isLocked = subject.isLocked;
    this.isComparison = subject.isComparison === true;
    this.subscriptions = vscode.Disposable.from(
      webview.onDidReceiveMessage((message: FromWebview) => this.receive(message)),
      panel.onDidChangeViewState(() => this.isOverdue && this.draw()),
      vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
        if (document === this.drawn?.document) this.drawn.map.record(contentChanges);
      }),
      vscode.window.onDidChangeTextEditorSelection(({ textEditor: { document, selection } }) => {
        if (document !== this.drawn?.document) return;
        this.post({ type: "cursor", cursor: this.drawn.map.itemAt(document.offsetAt(selection.active)) });
      }),
    );
    const dist = vscode.Uri.joinPath(extensionUri, "dist");
    webview.options = { enableScripts: true, localResourceRoots: [dist] };
    webview.html = pageHtml(webview.asWebviewUri(vscode.Uri.joinPath(dist, "preview.js")).toString());
    this.announce(false);
  }

  /** Turns to another workflow. */
  follow(uri: vscode.Uri): void {
    if (this.source.is(uri)) return;
    this.layout = undefined;
    this.turnTo(uri, true);
  }

  rename(uri: vscode.Uri): void {
    this.turnTo(uri, false);
  }

  lock(isLocked: boolean): void {
    this.isLocked = isLocked;
    this.announce(false);
  }

  dispose(): void {
    this.isDisposed = true;
    this.source.dispose();
    this.subscriptions.dispose();
  }

  private watch(uri: vscode.Uri): Source {
    return new Source(uri, this.server, () => void this.draw());
  }

  private turnTo(uri: vscode.Uri, isNew: boolean): void {
    this.source.dispose();
    this.source = this.watch(uri);
    this.drawn = undefined;
    this.announce(isNew);
    void this.draw();
  }

  private announce(isNew: boolean): void {
    const { source, isLocked, isComparison } = this;
    this.panel.title = isComparison
      ? `${source.name} since HEAD`
      : `${isLocked ? "[Graph]" : "Graph"} of ${source.name}`;
    this.post({ type: "subject", subject: { uri: source.uri.toString(), isLocked, isComparison }, isNew });
  }

  private async receive(message: FromWebview): Promise<void> {
    switch (message.type) {
      case "reveal":
        return this.reveal(message.item, message.keepFocus);
      case "resized":
        this.room = message.room;
        return;
      case "layOut":
        // A picture that is on its way would bring the old layout back.
        this.turn++;
        this.layout = undefined;
        return this.source.changeSoon();
      case "ready":
        [this.room, this.layout] = [message.room, undefined];
        this.announce(false);
        return this.draw();
    }
  }

  private async draw(): Promise<void> {
    const { source, room, layout: previous } = this;
    const turn = ++this.turn;
    this.isOverdue = !this.panel.visible;
    if (!room || this.isOverdue) return;
    try {
      const document = await source.open();
      const oldText = this.isComparison ? await committedText(document) : undefined;
      const answer = await this.server.request("flowsift/picture", {
        uri: source.uri.toString(),
        room,
        previous,
        oldText,
      });
      // The edit that overtook this answer has asked for another.
      if (turn !== this.turn || document.isClosed || (answer && answer.version !== document.version)) return;
      if (answer?.picture) this.show(answer.picture, document);
      else if (answer) this.notify(`${source.name} has a syntax error.`, document);
      else this.notify(`${source.name} is not a workflow.`, document);
    } catch (error) {
      if (turn === this.turn)
        this.notify(`The ${this.isComparison ? "comparison" : "graph"} cannot be drawn. ${messageOf(error)}`);
    }
  }

  private show(picture: Picture, document: vscode.TextDocument): void {
    const map = new TextMap(picture);
    [this.drawn, this.layout] = [{ document, map }, picture.layout];
    const position = this.editor()?.selection.active;
    this.post({ type: "picture", picture, cursor: position && map.itemAt(document.offsetAt(position)) });
  }

  /** The last picture stays only while it still leads to the text. */
  private notify(reason: string, document?: vscode.TextDocument): void {
    if (this.drawn?.document !== document) [this.drawn, this.layout] = [undefined, undefined];
    const keepsPicture = this.drawn !== undefined;
    this.post({
      type: "notice",
      text: keepsPicture ? `${reason} This is the last good picture.` : reason,
      keepsPicture,
    });
  }

  private async reveal(item: Revealable, preserveFocus: boolean): Promise<void> {
    if (!this.drawn || this.drawn.document.isClosed) return;
    const { document, map } = this.drawn;
    const span = map.spanOf(item);
    const selection = span && new vscode.Range(document.positionAt(span.start), document.positionAt(span.end));
    const elsewhere = this.panel.viewColumn === vscode.ViewColumn.One ? vscode.ViewColumn.Two : vscode.ViewColumn.One;
    const viewColumn = this.editor()?.viewColumn ?? elsewhere;
    const editor = await vscode.window.showTextDocument(document, { viewColumn, preserveFocus, selection });
    if (selection) editor.revealRange(selection, vscode.TextEditorRevealType.InCenter);
  }

  private editor(): vscode.TextEditor | undefined {
    const { activeTextEditor, visibleTextEditors } = vscode.window;
    return [activeTextEditor, ...visibleTextEditors].find((editor) => editor && this.source.is(editor.document.uri));
  }

  private post(message: ToWebview): void {
    if (!this.isDisposed) void this.panel.webview.postMessage(message);
  }
}
