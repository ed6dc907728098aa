import * as vscode from "vscode";
import { registerCommands } from "./commands";
import { Previews } from "./preview";
import { Reporter } from "./reporter";
import { Server } from "./server";
import { registerStatus } from "./status";
import { Views } from "./views";
import { assistInTexts } from "./texts/assistance";
import { TextFiles } from "./texts/files";
import { offerTexts } from "./texts/opening";

let server: Server | undefined;

/** Runs for any JSON or YAML file, so it only registers things. The server starts once a document that it reads is shown. */
export function activate(context: vscode.ExtensionContext): void {
  const log = vscode.window.createOutputChannel("Flowsift", { log: true });
  const reporter = new Reporter(log);
  server = new Server(context.asAbsolutePath("dist/server.js"), log, (outcome) => reporter.report(outcome));
  const views = new Views(server);
  const previews = new Previews(context.extensionUri, server);
  const services = { server, reporter, views, previews };
  const texts = new TextFiles(server, reporter);
  context.subscriptions.push(log, views, previews, texts, assistInTexts(server, texts), offerTexts(server));

  registerCommands(context, services);
  registerStatus(context, server);
}

export async function deactivate(): Promise<void> {
  await server?.stop();
}
