// A build step. It runs a bundle on an example, then saves the bytecode of all that this compiled: see src/host/launch.ts.
// Bytecode for the whole bundle would take twice as long to load. Usage: node warm-up.mjs BUNDLE BYTECODE
import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, join } from "node:path";
import { PassThrough } from "node:stream";
import { Script } from "node:vm";

const [bundle, bytecode] = process.argv.slice(2);
const examples = ["buy-the-dip.wt", "agent-draft.wt"].map((name) => join(import.meta.dirname, "../examples", name));
const script = new Script(readFileSync(bundle, "utf8"));

function run(...args) {
  process.argv = [process.execPath, bundle, ...args];
  script.runInThisContext()(createRequire(bundle), {}, bundle);
}

function warmUpServer() {
  const stdin = new PassThrough();
  Object.defineProperty(process, "stdin", { value: stdin });
  run("--stdio");
  const send = (message) => {
    const body = JSON.stringify({ jsonrpc: "2.0", ...message });
    stdin.write(`Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`);
  };
  send({ id: 0, method: "initialize", params: { capabilities: { textDocument: { diagnostic: {} } } } });
  send({ method: "initialized", params: {} });
  for (const path of examples) {
    const uri = `untitled:${basename(path)}`;
    const textDocument = { uri, languageId: "json", version: 1, text: readFileSync(path, "utf8") };
    send({ method: "textDocument/didOpen", params: { textDocument } });
    send({ id: uri, method: "textDocument/diagnostic", params: { textDocument: { uri } } });
  }
}

function warmUpCommandLine() {
  run("check", ...examples);
  run("check", "--format", "json", ...examples);
  run("convert", examples[0]);
}

process.on("exit", () => {
  writeFileSync(bytecode, script.createCachedData());
  // One example has errors on purpose.
  if (process.exitCode === 1) process.exitCode = 0;
});
(basename(bundle).startsWith("server") ? warmUpServer : warmUpCommandLine)();
