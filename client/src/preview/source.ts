import { posix } from "node:path";
import * as vscode from "vscode";
import { isSynced, type Server } from "../server";

const TYPING_PAUSE_MS = 200;

/** The language client holds changes to files for 250 ms before it tells the server of them. */
const SETTINGS_PAUSE_MS = 500;
const SETTINGS_FILES = "**/{flowsift.json,object_info*.json,*baseline*.json,*catalogue*.json}";

/** The workflow that a preview or a view is made from. It need not have a tab, and may be deleted and come back. */
export class Source implements vscode.Disposable {
  readonly name: string;
  private readonly timers = new Map<number, NodeJS.Timeout>();
  private readonly subscriptions: vscode.Disposable[];

  /** `onChange` is called, after a pause, whenever the server's answers about the workflow may have changed. */
  constructor(
    readonly uri: vscode.Uri,
    server: Server,
    private readonly onChange: () => void,
  ) {
    const { workspace } = vscode;
    const ifOwn = (changed: vscode.Uri): void => void (this.is(changed) && this.changeSoon());
    const settingsChanged = (): void => this.changeSoon(SETTINGS_PAUSE_MS);
    this.name = posix.basename(uri.path);
    this.subscriptions = [
      workspace.onDidChangeTextDocument(({ document, contentChanges }) => contentChanges[0] && ifOwn(document.uri)),
      workspace.onDidOpenTextDocument((document) => ifOwn(document.uri)),
      workspace.onDidCloseTextDocument((document) => ifOwn(document.uri)),
      workspace.onDidChangeConfiguration((event) => event.affectsConfiguration("flowsift") && settingsChanged()),
      // Settings files outside the workspace are not watched, and the server looks at them after a save.
      workspace.onDidSaveTextDocument((saved) => isSynced(saved) && !this.is(saved.uri) && settingsChanged()),
      watchFiles(SETTINGS_FILES, settingsChanged),
      server.onDidStart(() => this.changeSoon()),
    ];
    if (uri.scheme !== "file") return;
    // A file's name may hold characters that mean something in a pattern. Deleting a folder is told of the folder alone.
    const ifAround = (changed: vscode.Uri): void => void (pathWithin(changed, uri) !== undefined && this.changeSoon());
    this.subscriptions.push(
      watchFiles(new vscode.RelativePattern(vscode.Uri.joinPath(uri, ".."), "*"), ifAround),
      workspace.onDidDeleteFiles(({ files }) => files.forEach(ifAround)),
    );
  }

  is(uri: vscode.Uri): boolean {
    return uri.toString() === this.uri.toString();
  }

  /** Loads the document, which gives it to the server. If it cannot, the error's message is for the user. */
  async open(): Promise<vscode.TextDocument> {
    const loaded = vscode.workspace.textDocuments.find(({ uri }) => this.is(uri));
    if (loaded?.isDirty || loaded?.isUntitled) return loaded;
    // Opening it would make a new, empty one.
    if (this.uri.scheme === "untitled") throw new Error(`${this.name} is not open.`);
    try {
      await vscode.workspace.fs.stat(this.uri);
    } catch (cause) {
      if ((cause as vscode.FileSystemError).code !== "FileNotFound") throw cause;
      throw new Error(`${this.name} has been deleted or moved.`, { cause });
    }
    return loaded ?? (await vscode.workspace.openTextDocument(this.uri));
  }

  changeSoon(pause = TYPING_PAUSE_MS): void {
    clearTimeout(this.timers.get(pause));
    this.timers.set(pause, setTimeout(this.onChange, pause));
  }

  dispose(): void {
    this.timers.forEach((timer) => clearTimeout(timer));
    vscode.Disposable.from(...this.subscriptions).dispose();
  }
}

export function watchFiles(pattern: vscode.GlobPattern, listener: (uri: vscode.Uri) => void): vscode.Disposable {
  const watcher = vscode.workspace.createFileSystemWatcher(pattern);
  const events = [watcher.onDidCreate, watcher.onDidChange, watcher.onDidDelete];
  return vscode.Disposable.from(watcher, ...events.map((event) => event(listener)));
}

/** The rest of the path from a folder to `uri`, which is empty from `uri` itself, and nothing from anywhere else. */
export function pathWithin(folder: vscode.Uri, uri: vscode.Uri): string | undefined {
  return `${uri.toString()}/`.startsWith(`${folder.toString()}/`) ? uri.path.slice(folder.path.length) : undefined;
}
