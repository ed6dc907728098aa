import { type Command, type Connection, MessageType, ShowMessageNotification } from "vscode-languageserver";
import type { Proposal } from "../ide/edits";
import { REPORT_COMMAND } from "./protocol";

/** Enough for every action of the last few menus. */
const MAX_KEPT = 32;

/**
 * What code actions have to say once they are applied. An action's command must be sent before a deferred edit is
 * known, so it only carries a ticket for the report.
 */
export class Reports {
  private readonly messages = new Map<string, string>();

  constructor(private readonly connection: Connection) {}

  commandFor(ticket: string): Command {
    return { title: "Report the result", command: REPORT_COMMAND, arguments: [ticket] };
  }

  keep(ticket: string, { summary, notes }: Proposal): void {
    this.messages.delete(ticket);
    this.messages.set(ticket, [summary, ...notes].join("\n"));
    if (this.messages.size > MAX_KEPT) this.messages.delete(this.messages.keys().next().value!);
  }

  async show(ticket: string): Promise<void> {
    const message = this.messages.get(ticket);
    if (message)
      await this.connection.sendNotification(ShowMessageNotification.type, { type: MessageType.Info, message });
  }
}
