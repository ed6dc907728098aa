import * as vscode from "vscode";
import { isSynced, type Server } from "../server";
import type { SavedState, Subject } from "./messages";
import { Preview } from "./preview";
import { pathWithin } from "./source";

const VIEW_TYPE = "flowsift.preview";

/** The context key that tells the menus in package.json whether the active preview is locked. */
const LOCKED_KEY = "flowsift.previewLocked";

/** The graph previews. Like Markdown's, they follow the active workflow unless locked, and outlive a reload. */
export class Previews implements vscode.Disposable {
  private readonly open = new Set<Preview>();
  private readonly subscriptions = vscode.Disposable.from(
    vscode.window.registerWebviewPanelSerializer(VIEW_TYPE, {
      deserializeWebviewPanel: (panel, state?: SavedState) => this.restore(panel, state),
    }),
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
    const previews = [...this.open];
    const existing = previews.find(({ source }) => source.is(uri)) ?? previews.find(({ isLocked }) => !isLocked);
    if (existing) {
      existing.follow(uri);
      existing.panel.reveal();
    } else {
      const place = { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true };
      // A hidden preview keeps its last good picture.
      const panel = vscode.window.createWebviewPanel(VIEW_TYPE, "", place, { retainContextWhenHidden: true });
      this.adopt(panel, { uri: uri.toString(), isLocked: false });
    }
  }

  /** Leaves the panels open: the editor restores them. */
  dispose(): void {
    this.subscriptions.dispose();
    this.open.forEach((preview) => preview.dispose());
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
    return [...this.open].find(({ panel }) => panel.active);
  }
}
