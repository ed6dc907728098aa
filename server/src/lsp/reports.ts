import { type Command, type Connection, MessageType, ShowMessageNotification } from "vscode-languageserver";
import type { Client } from "./capabilities";
import type { Documents } from "./documents";
import { type Outcome, REPORT_COMMAND } from "./protocol";

/** Enough for every action of the last few menus. */
const MAX_KEPT = 32;

export interface Report extends Outcome {
  /** A document to bring before the user. */
  opens?: string;
}

/** What the edits that the client applies by itself have to say, once they are applied. */
export class Reports {
  private readonly byTicket = new Map<string, Report>();
  private awaited: { uri: string; text: string; report: Report } | undefined;

  constructor(
    private readonly connection: Connection,
    private readonly client: Client,
    documents: Documents,
  ) {
    documents.onChange(() => {
      const { awaited } = this;
      const text = awaited && documents.textOf(awaited.uri)?.getText();
      if (!awaited || (text !== undefined && text !== awaited.text)) return;
      this.awaited = undefined;
      if (text !== undefined) this.show(awaited.report).catch(() => undefined);
    });
  }

  /** A code action's command must be sent before a deferred edit is known, so it only carries a ticket. */
  commandFor(ticket: string): Command {
    return { title: "Report the result", command: REPORT_COMMAND, arguments: [ticket] };
  }

  keep(ticket: string, report: Report): void {
    this.byTicket.delete(ticket);
    this.byTicket.set(ticket, report);
    if (this.byTicket.size > MAX_KEPT) this.byTicket.delete(this.byTicket.keys().next().value!);
  }

  async showKept(ticket: string): Promise<void> {
    const report = this.byTicket.get(ticket);
    if (report) await this.show(report);
  }

  /** For an edit that no command can follow, such as a rename, which the user may still discard in a preview. */
  showWhenTextIs(uri: string, text: string, report: Report): void {
    this.awaited = { uri, text, report };
  }

  async show({ ok, summary, notes, opens }: Report): Promise<void> {
    const { connection, client } = this;
    const type = ok ? MessageType.Info : MessageType.Warning;
    await connection.sendNotification(ShowMessageNotification.type, { type, message: [summary, ...notes].join("\n") });
    if (opens !== undefined && client.showsDocuments)
      await connection.window.showDocument({ uri: opens, takeFocus: true });
  }
}
