import * as vscode from "vscode";
import {
  ExecuteCommandRequest,
  LanguageClient,
  MessageType,
  ShowMessageNotification,
  State,
  TransportKind,
} from "vscode-languageclient/node";
import type {
  CommandArguments,
  InitializationOptions,
  Outcome,
  Requests,
  TextOutcome,
} from "../../server/src/lsp/protocol";

export type Request = <M extends keyof Requests>(
  method: M,
  params: Requests[M][0],
  token?: vscode.CancellationToken,
) => Promise<Requests[M][1]>;

/** Other schemes hold read-only copies, such as git's, or the editor's own settings. */
export const DOCUMENTS = ["file", "untitled"].flatMap((scheme) =>
  ["json", "jsonc", "yaml"].map((language) => ({ scheme, language })),
);

/** Whether the server is sent this document. Only the server knows if it is a workflow. */
export function isSynced(document: vscode.TextDocument): boolean {
  return vscode.languages.match(DOCUMENTS, document) > 0;
}

/** The language server. Its process starts with the first request. */
export class Server {
  private client?: Promise<LanguageClient>;
  private readonly started = new vscode.EventEmitter<void>();
  /** Also fires after a restart or a crash. */
  readonly onDidStart = this.started.event;

  constructor(
    private readonly module: string,
    private readonly log: vscode.LogOutputChannel,
    /** Receives what the server says unasked, as after a code action. */
    private readonly onMessage: (outcome: Outcome) => void,
  ) {}

  readonly request: Request = async (method, params, token) =>
    (await this.running()).sendRequest(method, params, token);

  async execute(command: string, args: CommandArguments): Promise<TextOutcome> {
    const client = await this.running();
    return (await client.sendRequest(ExecuteCommandRequest.type, { command, arguments: [args] })) as TextOutcome;
  }

  /** Restarts are queued, because two clients cannot register the same commands. */
  async restart(): Promise<void> {
    this.client = this.stop().then(() => this.start());
    await this.client;
  }

  async stop(): Promise<void> {
    try {
      await (await this.client)?.dispose();
    } catch (error) {
      // The client kills a process that does not end by itself.
      this.log.warn("The server did not stop cleanly.", error);
    }
  }

  private running(): Promise<LanguageClient> {
    return (this.client ??= this.start());
  }

  private async start(): Promise<LanguageClient> {
    const run = { module: this.module, transport: TransportKind.stdio };
    const client = new LanguageClient(
      "flowsift",
      "Flowsift",
      { run, debug: { ...run, options: { execArgv: ["--inspect=6009"] } } },
      {
        documentSelector: DOCUMENTS,
        outputChannel: this.log,
        initializationOptions: {
          editorChecksSyntax: true,
          editorSavesFiles: true,
          editorPicks: true,
        } satisfies InitializationOptions,
      },
    );
    client.onDidChangeState(({ newState }) => {
      if (newState === State.Running) this.started.fire();
    });
    client.onNotification(ShowMessageNotification.type, ({ type, message }) => {
      const [summary = "", ...notes] = message.split("\n");
      this.onMessage({ ok: type >= MessageType.Info, summary, notes });
    });
    await client.start();
    return client;
  }
}
