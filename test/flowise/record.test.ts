// `npm run test:flowise`: asks a real server, and writes what it says to verdicts.json, which `npm test` replays.
import { readFileSync } from "node:fs";
import { afterAll, beforeAll, expect, test } from "vitest";
import { convert, fix, rename } from "../../server/src";
import { AGENTFLOW, build } from "../support/built";
import { TABLE, tableOf } from "../tables/flowise.mjs";
import { digestOf, generateFlow, SEEDS } from "./generate.mjs";
import { misrunIn, runFlow } from "./judge.mjs";
import { PROBES } from "./probes.mjs";
import { startFlowise, VERSION } from "./server.mjs";

const HOUR = 3_600_000;
const EDITED_FLOWS = 30;

// Building blocks the process for longer than the server keeps a connection open, so it comes first.
const flowData = readFileSync(await build(AGENTFLOW), "utf8");

let server;
beforeAll(async () => void (server = await startFlowise()), HOUR);
afterAll(() => server?.stop());

test("the built-in table is the server's", async () => {
  await expect(tableOf(await server.call("/nodes"))).toMatchFileSnapshot(TABLE);
});

test("the engine's verdicts are recorded", { timeout: HOUR }, async () => {
  const flows = [];
  for (const [name, [{ type, canvas }]] of Object.entries(PROBES)) {
    const text = JSON.stringify(canvas);
    const results = await runFlow(server, text, type);
    flows.push({
      name,
      digest: digestOf(text),
      misrun: results.some(({ refusal }) => refusal) ? "refused or failed" : null,
    });
  }
  for (const seed of SEEDS) {
    const { fault, text } = generateFlow(seed);
    flows.push({ seed, fault, digest: digestOf(text), misrun: misrunIn(text, await runFlow(server, text)) ?? null });
  }
  const lines = flows.map((each) => JSON.stringify(each)).join(",\n");
  await expect(`{"version":1,"flowise":"${VERSION}","flows":[\n${lines}\n]}\n`).toMatchFileSnapshot("verdicts.json");
});

test.each(SEEDS.filter((seed) => generateFlow(seed).fault === "none").slice(0, EDITED_FLOWS))(
  "flow %i runs alike after convert, rename and safe fixes",
  async (seed) => {
    const { text } = generateFlow(seed);
    const flow = JSON.parse(text);
    const { id } = flow.nodes[seed % flow.nodes.length];
    for (const edge of flow.edges) delete edge.id;
    const draft = JSON.stringify(flow);
    const before = JSON.stringify(await runFlow(server, text));
    for (const [from, edited] of [
      [text, convert(text)],
      [text, rename(text, id, "renamed")],
      [draft, fix(draft)],
    ]) {
      expect(edited.text).not.toBe(from);
      expect(JSON.stringify(await runFlow(server, edited.text)).replaceAll("renamed", id)).toBe(before);
    }
  },
);

test("an agentflow built by commands alone gives its answers", async () => {
  const { id } = await server.call("/chatflows", { name: "built", type: "AGENTFLOW", deployed: true, flowData });
  const answers = [];
  for (const question of ["bye now", "it is 42", "hello"])
    answers.push((await server.call(`/internal-prediction/${id}`, { question })).text);
  expect(answers).toEqual(["Bye from Flo", "Number", "You said hello"]);
});
