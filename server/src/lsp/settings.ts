import { basename, dirname, resolve } from "node:path";
import {
  type Connection,
  DidChangeConfigurationNotification,
  DidChangeWatchedFilesNotification,
  type InitializeParams,
} from "vscode-languageserver";
import type { Options } from "../contract/options";
import { CONFIG_FILE_NAME, Configuration, type HostOptions } from "../host/config";
import type { Client } from "./capabilities";
import type { Settings } from "./protocol";
import { filePathOf, normalised, uriOf } from "./uris";

const SECTION = "flowsift";
const WATCHED = [`**/${CONFIG_FILE_NAME}`, "**/object_info*.json", "**/*{baseline,catalogue}*.json", "**/*.yml"];

interface Folder {
  uri: string;
  settings?: Settings | null;
}

/** The editor's settings and the configuration files, merged for each document. */
export class WorkspaceSettings {
  /** Rises whenever anything that was read may have changed. */
  generation = 0;
  /** Settles once the editor has answered the latest request for its settings. */
  ready: Promise<void> = Promise.resolve();
  private general: Settings | null | undefined;
  private folders: Folder[];
  private readonly configuration = new Configuration();
  private readonly listeners: (() => void)[] = [];

  constructor(
    private readonly connection: Connection,
    private readonly client: Client,
    { workspaceFolders, rootUri }: InitializeParams,
  ) {
    this.folders = (workspaceFolders ?? (rootUri ? [{ uri: rootUri }] : [])).map(({ uri }) => ({ uri }));
    connection.onInitialized(() => this.start());
    // Of all a workspace's YAML, only the siblings that a workflow has read matter.
    connection.onDidChangeWatchedFiles(({ changes }) =>
      changes.length > 0 && changes.every(({ uri }) => uri.endsWith(".yml")) ? this.recheck() : this.invalidate(),
    );
    connection.onDidChangeConfiguration(({ settings }) => {
      if (!client.givesSettings) this.general = (settings as { [SECTION]?: Settings } | null)?.[SECTION];
      this.reload();
    });
  }

  onChange(listener: () => void): void {
    this.listeners.push(listener);
  }

  /** Not every client watches files, and none looks outside its workspace. All report opening and saving. */
  recheck(): void {
    if (this.configuration.isStale()) this.invalidate();
  }

  settingsFor(uri: string): Settings {
    return this.folderOf(uri)?.settings ?? this.general ?? {};
  }

  /** Throws a `FlowsiftError` if the configuration file is at fault. */
  optionsFor(uri: string): Options {
    const { weatherEdition, convert, catalogue, objectInfo, baseline } = this.settingsFor(uri);
    const path = filePathOf(uri);
    const folder = this.folderOf(uri) ?? this.folders[0];
    const root = (folder && filePathOf(folder.uri)) ?? dirname(path ?? ".");
    const pathsIn = (setting: unknown): string[] =>
      [setting].flat().flatMap((each) => (each && typeof each === "string" ? resolve(root, each) : []));
    const defaults: HostOptions = {
      weatherEdition,
      dropUnknown: convert?.dropUnknown,
      deletedPorts: convert?.deletedPorts,
      unsafe: convert?.unsafe,
      catalogue: pathsIn(catalogue),
      catalogueControl: `the "${SECTION}.catalogue" setting`,
      objectInfo: pathsIn(objectInfo)[0],
      baseline: pathsIn(baseline)[0],
    };
    // A document that is not on disk is configured as if it lay in the workspace folder.
    return this.configuration.optionsFor(path ?? resolve(root, basename(uri)), { defaults });
  }

  /** The `flowsift.json` that applies to a file, or else the place for one. */
  configFor(filePath: string): { path: string; exists: boolean } {
    const nearest = this.configuration.pathFor(filePath);
    const folder = this.folderOf(uriOf(filePath));
    const home = (folder && filePathOf(folder.uri)) ?? dirname(filePath);
    return { path: nearest ?? resolve(home, CONFIG_FILE_NAME), exists: nearest !== undefined };
  }

  excludes(uri: string): boolean {
    const path = filePathOf(uri);
    return path !== undefined && this.configuration.excludes(path);
  }

  private folderOf(uri: string): Folder | undefined {
    const around = this.folders.filter((folder) =>
      normalised(uri).startsWith(normalised(folder.uri).replace(/\/?$/, "/")),
    );
    return around.sort((a, b) => b.uri.length - a.uri.length)[0];
  }

  private start(): void {
    const { connection, client } = this;
    const ignore = (): void => undefined;
    if (client.announcesSettings) {
      connection.client.register(DidChangeConfigurationNotification.type, { section: SECTION }).catch(ignore);
    }
    if (client.watchesFiles) {
      const watchers = WATCHED.map((globPattern) => ({ globPattern }));
      connection.client.register(DidChangeWatchedFilesNotification.type, { watchers }).catch(ignore);
    }
    if (client.hasFolders) {
      connection.workspace.onDidChangeWorkspaceFolders(({ added, removed }) => {
        const kept = this.folders.filter((folder) => !removed.some(({ uri }) => uri === folder.uri));
        this.folders = [...kept, ...added.map(({ uri }) => ({ uri }))];
        this.reload();
      });
    }
    this.ready = this.fetch();
  }

  private reload(): void {
    this.ready = this.fetch().then(() => this.invalidate());
  }

  private async fetch(): Promise<void> {
    if (!this.client.givesSettings) return;
    const { folders } = this;
    const items = [{ section: SECTION }, ...folders.map(({ uri }) => ({ section: SECTION, scopeUri: uri }))];
    const answer: unknown = await this.connection.workspace.getConfiguration(items).catch(() => undefined);
    const [general, ...own] = Array.isArray(answer) ? (answer as (Settings | null)[]) : [];
    this.general = general;
    folders.forEach((folder, index) => (folder.settings = own[index]));
  }

  private invalidate(): void {
    this.generation++;
    this.configuration.invalidate();
    for (const listener of this.listeners) listener();
  }
}
