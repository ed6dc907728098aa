// A language server over stdio, asked as VS Code asks.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createMessageConnection, StreamMessageReader, StreamMessageWriter } from "vscode-languageserver/node";
import { BARE_ENV, DIST, PEERS } from "./measure.mjs";

const JSON_SERVER = "node_modules/vscode-langservers-extracted/lib/json-language-server/node/jsonServerMain.js";

export const startFlowsift = (nodeFlags = []) => start([...nodeFlags, join(DIST, "cli.js"), "lsp"]);

/** VS Code's own, holding a schema. */
export const startJsonServer = (schema) =>
  start([join(PEERS, JSON_SERVER)], { json: { validate: { enable: true }, schemas: [{ fileMatch: ["*"], schema }] } });

async function start(args, settings) {
  const child = spawn(process.execPath, [...args, "--stdio"], { env: BARE_ENV });
  const connection = createMessageConnection(
    new StreamMessageReader(child.stdout),
    new StreamMessageWriter(child.stdin),
  );
  connection.listen();
  const capabilities = { textDocument: { diagnostic: {} } };
  await connection.sendRequest("initialize", { processId: null, rootUri: null, capabilities });
  await connection.sendNotification("initialized", {});
  if (settings) await connection.sendNotification("workspace/didChangeConfiguration", { settings });
  let uri;
  let version = 1;
  const ask = (method, params) =>
    connection.sendRequest(`textDocument/${method}`, { textDocument: { uri }, ...params });
  const diagnose = async () => (await ask("diagnostic")).items;
  return {
    ask,
    /** Gives the diagnostics, as `type` does. */
    async open(text, languageId = "json") {
      uri = `untitled:flow.${languageId}`;
      await connection.sendNotification("textDocument/didOpen", { textDocument: { uri, languageId, version, text } });
      return diagnose();
    },
    async type(start, text, waits = true) {
      const [textDocument, contentChanges] = [{ uri, version: ++version }, [{ range: { start, end: start }, text }]];
      await connection.sendNotification("textDocument/didChange", { textDocument, contentChanges });
      return waits ? diagnose() : undefined;
    },
    async retained() {
      child.kill("SIGUSR2");
      return Number(await once(child.stderr, "data")) / 1e6;
    },
    async stop() {
      connection.dispose();
      child.kill();
      await once(child, "exit");
    },
  };
}

/** The position just after a piece of text, by default its first occurrence in the second half of the file. */
export function after(text, needle, offset = text.indexOf(needle, text.length / 2)) {
  const lines = text.slice(0, offset + needle.length).split("\n");
  return { line: lines.length - 1, character: lines.at(-1).length };
}
