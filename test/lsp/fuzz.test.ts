// Every request, on damaged files of every format. FLOWSIFT_FUZZ_RUNS makes it longer.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { makeRandom, pick } from "../../server/src/util/random";
import { parseJson } from "../../server/src/syntax";
import { COMMANDS } from "../../server/src/lsp/protocol";
import { corpusFiles, corpusPath, hasCorpus } from "../support/corpus";
import { RICH } from "../support/lsp-client";
import { editing, URI } from "./fixtures";

const RUNS = Number(process.env.FLOWSIFT_FUZZ_RUNS ?? 8);
const CASES = join(import.meta.dirname, "../cases");
const FORMATS = ["weather", "flowdrop", "react-flow", "ragflow", "flowise", "langflow", "comfyui", "n8n"];
const REQUEST_FAILED = -32803;

const SCRAPS = ['"', "{", "}", "[", "]", ",", ":", "\\", "\n", "/*", "//", "😀", '"__proto__":'];
const VALUES = ["null", "[]", "{}", '""', "-1", "true", '"constructor"', "[null]", "1e999"];

function samplesOf(format) {
  const cases = readdirSync(CASES, { recursive: true }).filter((name) => name.startsWith(format) && name.includes("."));
  const real = corpusFiles(format)
    .filter((name) => !name.endsWith("object_info.json"))
    .map(corpusPath);
  const smallest = real.sort((a, b) => statSync(a).size - statSync(b).size).slice(0, Math.ceil(RUNS / 4));
  return [...cases.map((name) => join(CASES, name)), ...smallest].map((path) => readFileSync(path, "utf8"));
}

/** A damaged text, and where the damage is. */
function mutate(random, text) {
  const json = parseJson(text);
  const at = Math.floor(random() * text.length);
  const value = json.valueSpan(Math.floor(random() * json.tape.length));
  const other = json.sourceOf(Math.floor(random() * json.tape.length));
  const [start, end, inserted] = pick(random, [
    [at, text.length, ""],
    [at, at + Math.ceil(random() * 30), ""],
    [at, at, pick(random, SCRAPS)],
    [value.start, value.end, pick(random, VALUES)],
    [value.start, value.end, pick(random, VALUES)],
    [value.start, value.end, other],
  ]);
  return [text.slice(0, start) + inserted + text.slice(end), start + inserted.length];
}

/** Refusals are answers. Anything else that is thrown fails the test. */
const unlessRefused = (promise) =>
  promise.catch((error) => (error.code === REQUEST_FAILED ? null : Promise.reject(error)));

async function askAt(client, position) {
  const range = { start: position, end: position };
  for (const method of ["hover", "definition", "references", "documentHighlight"]) {
    await client.ask(method, URI, { position, context: { includeDeclaration: true } });
  }
  for (const { textEdit } of (await client.ask("completion", URI, { position }))?.slice(0, 3) ?? []) {
    const { start, end } = textEdit.range;
    expect([start.line, end.line, start.character <= position.character, position.character <= end.character]).toEqual([
      position.line,
      position.line,
      true,
      true,
    ]);
  }
  for (const item of (await client.ask("prepareCallHierarchy", URI, { position })) ?? []) {
    await client.request("callHierarchy/incomingCalls", { item });
    await client.request("callHierarchy/outgoingCalls", { item });
  }
  await unlessRefused(client.ask("prepareRename", URI, { position }));
  const edits = [await unlessRefused(client.ask("rename", URI, { position, newName: "4711" }))];
  for (const action of (await client.actions(URI, range)) ?? []) {
    edits.push(action.edit ?? (await unlessRefused(client.request("codeAction/resolve", action)))?.edit);
  }
  for (const edit of edits.filter(Boolean)) expect(parseJson(client.preview(URI, edit)).errors).toEqual([]);
}

async function askAboutAll(client, random, oldText) {
  const uri = URI;
  const text = client.text(uri);
  const range = { start: client.positionAt(uri, 0), end: client.positionAt(uri, text.length) };
  await client.ask("documentSymbol", uri);
  await client.ask("inlayHint", uri, { range });
  for (const lens of (await client.ask("codeLens", uri))?.slice(0, 2) ?? [])
    await client.request("codeLens/resolve", lens);
  const node = pick(random, (await client.request("flowsift/nodes", { uri })) ?? []);
  const ranges = [node?.range ?? range];
  const context = pick(random, ["workflow", "prompt"]);
  for (const method of ["status", "export", "downstream", "picture", "diff"]) {
    await client.request(`flowsift/${method}`, { uri, ...node?.key, context, follow: "all", oldText });
  }
  const widget = pick(random, (await client.request("flowsift/widgets", { uri, ranges })) ?? []);
  await client.execute(pick(random, Object.values(COMMANDS)), { uri, ranges: widget ? [widget.range] : ranges });
  if (client.text(uri) !== text) expect([parseJson(text).errors, parseJson(client.text(uri)).errors]).toEqual([[], []]);
}

it.each(FORMATS.filter((format) => samplesOf(format).length > 0))(
  "survives damaged %s files",
  { timeout: 60_000 + RUNS * 2000 },
  async (format) => {
    const random = makeRandom(FORMATS.indexOf(format));
    const samples = samplesOf(format);
    const settings = hasCorpus ? { objectInfo: corpusPath("comfyui/object_info.json") } : {};
    const client = await editing("", { capabilities: RICH, settings });
    for (let run = 0; run < RUNS; run++) {
      const sample = pick(random, samples);
      const [text, offset] = mutate(random, sample);
      await client.change(URI, text);
      const diagnostics = await client.diagnostics(URI);
      const nodes = (await client.request("flowsift/nodes", { uri: URI })) ?? [];
      const marked = [pick(random, diagnostics), pick(random, nodes)].flatMap((each) => each?.range.start ?? []);
      for (const position of [client.positionAt(URI, offset), ...marked]) await askAt(client, position);
      await askAboutAll(client, random, sample);
      const bugs = diagnostics.filter(({ code }) => code === "internal-error").map(({ message }) => message);
      expect(
        [...bugs, ...client.errors],
        `run ${run}, near ${text.slice(Math.max(offset - 80, 0), offset + 20)}`,
      ).toEqual([]);
    }
  },
);
