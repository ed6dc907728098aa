import * as vscode from "vscode";
import { registerCommands } from "./commands";
import { Previews } from "./preview";
import { Reporter } from "./reporter";
import { Server } from "./server";
import { registerStatus } from "./status";
import { Views } from "./views";

let server: Server | undefined;

/** Runs for any JSON file, so it only registers things. The server starts once a document that it reads is shown. */
export function activate(context: vscode.ExtensionContext): void {
  const log = vscode.window.createOutputChannel("Flowsift", { log: true });
  const reporter = new Reporter(log);
  server = new Server(context.asAbsolutePath("dist/server.js"), log, (outcome) => reporter.report(outcome));
  const views = new Views(server);
  const previews = new Previews(context.extensionUri, server);
  const services = { server, reporter, views, previews };
  context.subscriptions.push(log, views, previews);

  registerCommands(context, services);
  registerStatus(context, server);
}

export async function deactivate(): Promise<void> {
  await server?.stop();
}
