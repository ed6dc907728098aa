// `npm run test:dify`: asks Dify's engine, and writes what it says to verdicts.json, which `npm test` replays.
import { execFileSync } from "node:child_process";
import { isDeepStrictEqual } from "node:util";
import { expect, test } from "vitest";
import { apply, convert, exportWorkflow, fix, rename } from "../../server/src";
import { toYaml } from "../support/yaml-layouts";
import { digestOf, generateFlow, SEEDS } from "./generate.mjs";

const HOUR = 3_600_000;

/** A Python that can import `graphon`. */
const PYTHON = process.env.FLOWSIFT_GRAPHON ?? "python3";

const run = (texts) =>
  JSON.parse(execFileSync(PYTHON, ["test/dify/judge.py"], { input: JSON.stringify(texts), encoding: "utf8" }));
const yamlOf = (flow) => toYaml(flow, { indentSeq: false, singleQuote: true });
const flows = SEEDS.map(generateFlow);

test("the engine's verdicts are recorded", { timeout: HOUR }, async () => {
  const [meant, outcomes] = ["sound", "changed"].map((key) => run(flows.map((flow) => yamlOf(flow[key]))));
  expect(meant.flat().filter((outcome) => !outcome.answer?.includes("rain"))).toEqual([]);
  const lines = flows.map(({ change, changed }, seed) => {
    const stop = outcomes[seed].find((outcome) => typeof outcome === "string");
    const misrun = stop ?? (isDeepStrictEqual(outcomes[seed], meant[seed]) ? null : "another reply");
    return JSON.stringify({ seed, change, digest: digestOf(changed), misrun });
  });
  await expect(`[\n${lines.join(",\n")}\n]\n`).toMatchFileSnapshot("verdicts.json");
});

test("flows reply alike after convert, rename and clone", { timeout: HOUR }, async () => {
  const texts = flows.slice(0, 30).map(({ sound }) => yamlOf(sound));
  const idsOf = (index) => flows[index].sound.workflow.graph.nodes.map(({ id }) => id);
  const renamed = texts.map((text, index) => idsOf(index).reduce((each, id) => rename(each, id, `n${id}`).text, text));
  const converted = texts.map((text) => convert(text.replace(/^( +)id: '\d+'$/gm, "$&\n$1selected: true")).text);
  const cloned = await Promise.all(texts.map((text) => exportWorkflow(text, { context: "clone", nodes: ["100"] })));
  expect(converted).toEqual(texts);
  for (const edited of [renamed, cloned.map(({ text }) => text)]) expect(run(edited)).toEqual(run(texts));
});

test("a flow that the evident fixes change replies as it was meant to", { timeout: HOUR }, () => {
  const MENDABLE = /^(?:numeric|boolean|dead variable|spaces|reference without|selector in one|wrong output in a text)/;
  const faulty = flows.filter(({ change }) => MENDABLE.test(change));
  const mended = faulty.map(({ changed }) => fix(yamlOf(changed), { unsafe: true }).text);
  expect(run(mended)).toEqual(run(faulty.map(({ sound }) => yamlOf(sound))));
});

test("a chatflow built by commands alone gives its reply", () => {
  const values = (node, settings) =>
    Object.entries(settings).map(([setting, value]) => ({ op: "set", node, setting, value }));
  const wires = (...ids) => ids.slice(1).map((target, index) => ({ op: "connect", source: ids[index], target }));
  const { app, workflow } = flows[0].sound;
  const { text } = apply(yamlOf({ app, kind: "app", workflow: { ...workflow, graph: { edges: [], nodes: [] } } }), [
    { op: "add", type: "start", id: "in" },
    { op: "add", type: "iteration", id: "each" },
    { op: "add", type: "template-transform", id: "shout", parent: "each" },
    { op: "add", type: "answer", id: "out" },
    ...wires("in", "each", "out"),
    ...wires("each", "shout"),
    ...values("each", { iterator_selector: ["env", "items"], output_selector: ["shout", "output"] }),
    ...values("shout", {
      template: "{{ v | upper }}",
      variables: [{ variable: "v", value_selector: ["each", "item"] }],
    }),
    ...values("out", { answer: "{{#each.output#}}" }),
  ]);
  expect(run([text])[0][0].answer).toBe("- P\n- Q");
});
