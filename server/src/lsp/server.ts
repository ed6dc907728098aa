import type { Connection } from "vscode-languageserver";
import { serveAssistance } from "./assistance";
import { serverCapabilities } from "./capabilities";
import { serveCodeActions } from "./code-actions";
import { serveCommands } from "./commands";
import { serveDiagnostics } from "./diagnostics";
import { serveFolders } from "./folders";
import { serveNavigation } from "./navigation";
import { serveRequests } from "./requests";
import { Session } from "./session";
import { serveStructure } from "./structure";

const FEATURES = [
  serveDiagnostics,
  serveCodeActions,
  serveCommands,
  serveRequests,
  serveFolders,
  serveAssistance,
  serveNavigation,
  serveStructure,
];

export function serve(connection: Connection): void {
  connection.onInitialize((params) => {
    const session = new Session(connection, params);
    for (const serveFeature of FEATURES) serveFeature(session);
    return { capabilities: serverCapabilities(session.client), serverInfo: { name: "flowsift" } };
  });
  connection.listen();
}
