import * as vscode from "vscode";
import { HEAD_LOG } from "../committed";
import { isSynced, type Server } from "../server";
import type { SavedState, Subject } from "./messages";
import { Preview } from "./preview";
import { pathWithin, watchFiles } from "./source";

const VIEW_TYPE = "flowsift.preview";
const COMPARISON_TYPE = "flowsift.comparison";

/** The context key that tells the menus in package.json whether the active preview is locked. */
const LOCKED_KEY = "flowsift.previewLocked";

/** The graph previews. Like Markdown's, they follow the active workflow unless locked, and outlive a reload. */
export class Previews implements vscode.Disposable {
  private readonly open = new Set<Preview>();
  private readonly subscriptions = vscode.Disposable.from(
    ...[VIEW_TYPE, COMPARISON_TYPE].map((type) =>
      vscode.window.registerWebviewPanelSerializer(type, {
        deserializeWebviewPanel: (panel, state?: SavedState) => this.restore(panel, state),
      }),
    ),
    watchFiles(HEAD_LOG, () => this.redrawComparisons()),
    vscode.workspace.onDidGrantWorkspaceTrust(() => this.redrawComparisons()),
    vscode.window.onDidChangeActiveTextEditor(() => void this.followActiveEditor()),
    // A new file is a workflow only once it has its text or its language.
    vscode.workspace.onDidOpenTextDocument((document) => this.followIfActive(document)),
    vscode.workspace.onDidChangeTextDocument(({ document }) => this.followIfActive(document)),
    vscode.workspace.onDidRenameFiles(({ files }) => files.forEach((file) => this.followRename(file))),
    vscode.commands.registerCommand("flowsift.lockPreview", () => this.lockActive(true)),
    vscode.commands.registerCommand("flowsift.unlockPreview", () => this.lockActive(false)),
  );

  constructor(
    private readonly extensionUri: vscode.Uri,
    private readonly server: Server,
  ) {}

  show(uri: vscode.Uri): void {
    const previews = [...this.open].filter(({ isComparison }) => !isComparison);
    const existing = previews.find(({ source }) => source.is(uri)) ?? previews.find(({ isLocked }) => !isLocked);
    if (existing) {
      existing.follow(uri);
      existing.panel.reveal();
    } else this.create({ uri: uri.toString(), isLocked: false });
  }

  /** A comparison stays with its file. */
  compare(uri: vscode.Uri): void {
    const existing = [...this.open].find(({ isComparison, source }) => isComparison && source.is(uri));
    if (!existing) return this.create({ uri: uri.toString(), isLocked: true, isComparison: true });
    // HEAD may have moved where it is not watched.
    existing.source.changeSoon(0);
    existing.panel.reveal();
  }

  /** Leaves the panels open: the editor restores them. */
  dispose(): void {
    this.subscriptions.dispose();
    this.open.forEach((preview) => preview.dispose());
  }

  private create(subject: Subject): void {
    const place = { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true };
    const type = subject.isComparison ? COMPARISON_TYPE : VIEW_TYPE;
    // A hidden preview keeps its last good picture.
    this.adopt(vscode.window.createWebviewPanel(type, "", place, { retainContextWhenHidden: true }), subject);
  }

  private async restore(panel: vscode.WebviewPanel, state: SavedState | undefined): Promise<void> {
    if (!state) return void panel.dispose();
    this.adopt(panel, state);
    await this.followActiveEditor();
  }

  private adopt(panel: vscode.WebviewPanel, subject: Subject): void {
    const preview = new Preview(panel, subject, this.extensionUri, this.server);
    this.open.add(preview);
    this.announceLock();
    panel.onDidChangeViewState(() => this.announceLock());
    panel.onDidDispose(() => {
      this.open.delete(preview);
      preview.dispose();
    });
  }

  private redrawComparisons(): void {
    for (const { isComparison, source } of this.open) if (isComparison) source.changeSoon();
  }

  private followIfActive(document: vscode.TextDocument): void {
    if (document === vscode.window.activeTextEditor?.document) void this.followActiveEditor();
  }

  private async followActiveEditor(): Promise<void> {
    const document = vscode.window.activeTextEditor?.document;
    if (!document || !isSynced(document)) return;
    const { uri } = document;
    const followers = (): Preview[] => [...this.open].filter(({ isLocked, source }) => !isLocked && !source.is(uri));
    if (followers().length === 0) return;
    // The client has already told the user if the server is down.
    const status = await this.server.request("flowsift/status", { uri: uri.toString() }).catch(() => null);
    const active = vscode.window.activeTextEditor?.document ?? document;
    if (status && active === document) for (const preview of followers()) preview.follow(uri);
  }

  private followRename({ oldUri, newUri }: vscode.FileRenameEvent["files"][number]): void {
    for (const preview of this.open) {
      const rest = pathWithin(oldUri, preview.source.uri);
      if (rest !== undefined) preview.rename(newUri.with({ path: newUri.path + rest }));
    }
  }

  private lockActive(isLocked: boolean): void {
    this.active()?.lock(isLocked);
    this.announceLock();
  }

  private announceLock(): void {
    const active = this.active();
    if (active) void vscode.commands.executeCommand("setContext", LOCKED_KEY, active.isLocked);
  }

  private active(): Preview | undefined {
    return [...this.open].find(({ panel, isComparison }) => panel.active && !isComparison);
  }
}
