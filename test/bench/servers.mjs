// The language server over stdio, against the JSON server of VS Code flagging the same fields by schema.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createMessageConnection, StreamMessageReader, StreamMessageWriter } from "vscode-languageserver/node";
import { SCHEMA } from "./fields.mjs";
import { BARE_ENV, DIST, ensure, flowText, interleave, PEERS, race, report, timed } from "./measure.mjs";

const URI = "untitled:flow.json";
const OURS = [join(DIST, "cli.js"), "lsp"];
const THEIRS = [
  join(PEERS, "node_modules/vscode-langservers-extracted/lib/json-language-server/node/jsonServerMain.js"),
];
const PEER = "JSON server";

/** A fast typist outruns the checks of a file of 10,000 nodes. */
const EDITS_PER_CHECK = 25;

/** On SIGUSR2, prints the bytes that survive a collection. */
const PROBE = `data:text/javascript,process.on("SIGUSR2",()=>{gc();gc();const m=process.memoryUsage();process.stderr.write(String(m.heapUsed+m.external))})`;

async function start(args) {
  const child = spawn(process.execPath, [...args, "--stdio"], { env: BARE_ENV });
  const connection = createMessageConnection(
    new StreamMessageReader(child.stdout),
    new StreamMessageWriter(child.stdin),
  );
  connection.listen();
  await connection.sendRequest("initialize", {
    processId: null,
    rootUri: null,
    capabilities: { textDocument: { diagnostic: {} } },
  });
  await connection.sendNotification("initialized", {});
  const settings = { json: { validate: { enable: true }, schemas: [{ fileMatch: ["*"], schema: SCHEMA }] } };
  if (args === THEIRS) await connection.sendNotification("workspace/didChangeConfiguration", { settings });
  let version = 1;
  const ask = (method, params) =>
    connection.sendRequest(`textDocument/${method}`, { textDocument: { uri: URI }, ...params });
  const diagnose = async () => ensure((await ask("diagnostic")).items.length >= 1000, "a server found too little");
  return {
    ask,
    async open(text) {
      await connection.sendNotification("textDocument/didOpen", {
        textDocument: { uri: URI, languageId: "json", version, text },
      });
      await diagnose();
    },
    async type(start, text, waits = true) {
      const contentChanges = [{ range: { start, end: start }, text }];
      await connection.sendNotification("textDocument/didChange", {
        textDocument: { uri: URI, version: ++version },
        contentChanges,
      });
      if (waits) await diagnose();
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

/** The position just after a piece of text, in the second half of the file or at its end. */
function after(text, needle, offset = text.indexOf(needle, text.length / 2)) {
  const lines = text.slice(0, offset + needle.length).split("\n");
  return { line: lines.length - 1, character: lines.at(-1).length };
}

export async function benchServers() {
  for (const nodes of [100, 1000]) {
    const text = flowText(nodes);
    const firstDiagnostics = (args) => async () => {
      let server;
      const duration = await timed(async () => (server = await start(args)).open(text));
      await server.stop();
      return duration;
    };
    const result = await interleave(firstDiagnostics(OURS), firstDiagnostics(THEIRS), { rounds: 15, warmUp: 1 });
    report(`Spawn to first diagnostics, ${nodes.toLocaleString("en")} nodes`, PEER, result);
  }
  await benchEditing(flowText(1000));
  await benchMemory(flowText(10_000));
}

async function benchEditing(text) {
  const servers = [await start(OURS), await start(THEIRS)];
  for (const server of servers) await server.open(text);
  const keystroke = (position, character) =>
    race(...servers.map((server) => () => server.type(position, character)), { warmUp: 10 });
  report("Keystroke to diagnostics, 1,000 nodes", PEER, await keystroke(after(text, '"title": "'), "x"), {
    faster: 10,
  });

  const position = after(text, '"target": "', text.lastIndexOf('"target": "'));
  for (const method of ["completion", "hover", "definition"]) {
    const request = async () => ensure(await servers[0].ask(method, { position }), `${method} gave nothing`);
    report(`LSP ${method}, 1,000 nodes`, "`JSON.parse`", await race(request, () => JSON.parse(text)), { atMost: 1 });
  }
  report("Keystroke in a file with a syntax error", PEER, await keystroke(after(text, '"title": '), "x"), {
    faster: 10,
  });
  for (const server of servers) await server.stop();
}

async function benchMemory(text) {
  const server = await start(["--expose-gc", "--import", PROBE, ...OURS]);
  const idle = await server.retained();
  await server.open(text);
  const position = after(text, '"title": "');
  const edit = async (count) => {
    for (let done = 1; done <= count; done++) await server.type(position, "x", done % EDITS_PER_CHECK === 0);
    return (await server.retained()) - idle;
  };
  const [early, late, size] = [await edit(100), await edit(1000), text.length / 1e6];
  report(
    "Server memory, 10,000 nodes",
    "the text",
    { ours: early, peer: size, ratio: early / size },
    { atMost: 4, unit: "MB" },
  );
  report(
    "The same after 1,000 edits",
    "before",
    { ours: late, peer: early, ratio: late / early },
    { atMost: 1.02, unit: "MB" },
  );
  await server.stop();
}
