import * as vscode from "vscode";
import type { Outcome, TextOutcome } from "../../server/src/lsp/protocol";
import { withoutLinks, withRestCounted } from "./text";

/** More would not fit a notification. The log has them all. */
const NOTES_SHOWN = 2;
const SHOW_REPORT = "Show Report";

/** Tells the user how a command went. */
export class Reporter {
  constructor(private readonly log: vscode.LogOutputChannel) {}

  /** Does not wait for the notification, which stays until the user closes it. */
  report({ ok, summary, notes }: Outcome, offer?: vscode.Command): void {
    this.log.info([summary, ...notes].join("\n  "));
    const message = withoutLinks([summary, ...withRestCounted(notes, NOTES_SHOWN)].map(asSentence).join(" "));
    // A notification without a button is cut to one line, which would hide the notes or the reason.
    const buttons = [...(offer ? [offer.title] : []), ...(notes.length > 0 || !ok ? [SHOW_REPORT] : [])];
    const choice = ok
      ? vscode.window.showInformationMessage(message, ...buttons)
      : vscode.window.showWarningMessage(message, ...buttons);
    void choice.then((button) => {
      if (button === SHOW_REPORT) this.log.show();
      else if (button && offer)
        void vscode.commands.executeCommand(offer.command, ...((offer.arguments ?? []) as unknown[]));
    });
  }

  /** Also opens the outcome's text, if it has one, as a new document. */
  async present(outcome: TextOutcome): Promise<TextOutcome> {
    if (outcome.text !== undefined) {
      const language = /^\s*(?:[[{]|\/[/*])/.test(outcome.text) ? "json" : "yaml";
      await vscode.window.showTextDocument(
        await vscode.workspace.openTextDocument({ language, content: outcome.text }),
      );
    }
    this.report(outcome);
    return outcome;
  }
}

function asSentence(text: string): string {
  return /[.?!]$/.test(text) ? text : `${text}.`;
}
