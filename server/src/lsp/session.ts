import {
  type CancellationToken,
  type Connection,
  type InitializeParams,
  LSPErrorCodes,
  ResponseError,
} from "vscode-languageserver";
import { requireSound } from "../edits/print";
import { FlowsiftError, messageOf } from "../syntax/error";
import { type Client, readClient } from "./capabilities";
import { Documents } from "./documents";
import { type Outcome, refusal, type Requests } from "./protocol";
import { Reports } from "./reports";
import { WorkspaceSettings } from "./settings";
import type { Snapshot } from "./snapshot";

export type Work<T> = (snapshot: Snapshot) => T | Promise<T>;

/** What every feature works with, and the ways to answer a request so that no exception reaches the client. */
export class Session {
  readonly client: Client;
  readonly settings: WorkspaceSettings;
  readonly documents: Documents;
  readonly reports: Reports;

  constructor(
    readonly connection: Connection,
    params: InitializeParams,
  ) {
    this.client = readClient(params);
    this.settings = new WorkspaceSettings(connection, this.client, params);
    this.documents = new Documents(connection, this.client, this.settings);
    this.reports = new Reports(connection, this.client, this.documents);
  }

  onRequest<Method extends keyof Requests>(
    method: Method,
    handler: (params: Requests[Method][0], token: CancellationToken) => Promise<Requests[Method][1]>,
  ): void {
    this.connection.onRequest(method, handler);
  }

  /** For a request that may stay silent: null for other files, and for any failure. */
  answer<T>(uri: string, work: Work<T | undefined>): Promise<T | null> {
    return this.answerOrRefuse(uri, work, false).catch(() => null);
  }

  /** For a standard request whose refusal the user must see. */
  async answerOrRefuse<T>(uri: string, work: Work<T | undefined>, edits = true): Promise<T | null> {
    await this.settings.ready;
    try {
      const { snapshot, refusal: cause } = this.documents.read(uri) ?? {};
      if (cause && edits) throw cause;
      return (snapshot && (await work(snapshot))) ?? null;
    } catch (error) {
      throw error instanceof ResponseError
        ? error
        : new ResponseError(LSPErrorCodes.RequestFailed, this.explain(error));
    }
  }

  /** For a command, to which a refusal is an outcome like any other. */
  async outcome<T extends Outcome>(uri: string, work: Work<T>): Promise<T | Outcome> {
    await this.settings.ready;
    try {
      const reading = this.documents.read(uri);
      if (reading?.snapshot && !reading.refusal) return await work(reading.snapshot);
      return refusal(reading?.refusal?.message ?? `The document is not ${reading ? "a recognised workflow" : "open"}.`);
    } catch (error) {
      return refusal(this.explain(error));
    }
  }

  /** Why every edit of a workflow would be refused just now, if it would. */
  obstacleToEditing({ uri, file }: Snapshot): FlowsiftError | undefined {
    try {
      requireSound(file);
      return this.documents.read(uri)?.refusal;
    } catch (error) {
      if (error instanceof FlowsiftError) return error;
      throw error;
    }
  }

  /** An exception as a sentence for the user. One that is a bug is logged as well. */
  explain(error: unknown): string {
    if (error instanceof FlowsiftError) return error.message;
    const message = `Flowsift failed unexpectedly: ${messageOf(error)}`;
    this.connection.console.error(message);
    return message;
  }
}
