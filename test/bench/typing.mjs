// The first keystrokes in a newly opened file of each format: JSON against VS Code's server, YAML against one parse.
import { FORMATS, parserOf, schemaOf, tiled } from "./formats.mjs";
import { ensure, interleave, report, timed } from "./measure.mjs";
import { after, startFlowsift, startJsonServer } from "./server.mjs";

const NODES = 500;
const SESSIONS = { rounds: 5, warmUp: 0 };
const KEYSTROKES = 10;

/** The mean time of a keystroke, the first included, in a server that has just started. */
async function typeIn(server, { isYaml, typedAfter }, text) {
  const position = after(text, typedAfter);
  await server.open(text, isYaml ? "yaml" : "json");
  let total = 0;
  for (let count = 0; count < KEYSTROKES; count++) total += await timed(() => server.type(position, "x"));
  // A server that has not read the file, or the edits, is fast too.
  const found = await server.type(position, isYaml ? "\n]" : '"');
  const isThere = ({ severity, range }) => severity === 1 && Math.abs(range.start.line - position.line) <= 1;
  ensure(found.some(isThere), "a server missed a syntax error");
  await server.stop();
  return total / KEYSTROKES;
}

export async function benchTyping() {
  for (const format of FORMATS) {
    const text = await tiled(format, NODES);
    ensure(text.includes(format.typedAfter, text.length / 2), `${format.title} has nowhere to type`);
    const ours = async () => typeIn(await startFlowsift(), format, text);
    const peer = format.isYaml
      ? () => timed(() => parserOf(format).parse(text))
      : async () => typeIn(await startJsonServer(schemaOf(format)), format, text);
    const measure = `Keystroke, ${format.title}, ${(text.length / 1e6).toFixed(1)} MB`;
    const [name, faster] = format.isYaml ? [parserOf(format).name, 1] : ["JSON server", 3];
    report(measure, name, await interleave(ours, peer, SESSIONS), { faster });
  }
}
