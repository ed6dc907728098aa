// Breaks real workflows, and holds the check of each to the place of the damage and to the check of its prompt.
import { describe, expect, it } from "vitest";
import { requireWorkflow } from "../../server/src/dialects/open";
import { checkFile } from "../../server/src/operations/check";
import { exportFile } from "../../server/src/operations/export";
import { toPlace, toPointer } from "../../server/src/syntax/path";
import { valueAt } from "../../server/src/syntax/value";
import { makeRandom, pick } from "../../server/src/util/random";
import { corpusFiles, hasCorpus, readCorpus } from "../support/corpus";

const objectInfo = hasCorpus ? JSON.parse(readCorpus("comfyui/object_info.json")) : {};
const RUNS = Number(process.env.FLOWSIFT_FUZZ_RUNS ?? 3);
const SERVER_RULES = ["missing-input", "invalid-value", "type-mismatch", "no-output-node", "cycle"];
const open = (value, options) => requireWorkflow(JSON.stringify(value), options);
// Legacy group nodes are not looked into.
const names = corpusFiles("comfyui").filter(
  (name) => name.endsWith(".workflow.json") && !/"type": ?"workflow[>/]/.test(readCorpus(name)),
);

const running = ({ workflow }) =>
  workflow.graphs.flatMap((graph) =>
    graph.nodes.filter((node) => node.role === "step" && !graph.idle.has(node)).map((node) => ({ graph, node })),
  );
const linksOf = (file) =>
  running(file).flatMap(({ graph, node }) =>
    graph.edges.filter((link) => link.attached && link.target.node === node).map((link) => ({ graph, link })),
  );
const limitedValues = (file) =>
  running(file).flatMap(({ graph, node }) =>
    node.nodeClass
      ? node.settings.filter(
          ({ spec }) =>
            spec?.min !== undefined && !node.inputs.some((slot) => slot.spec === spec && graph.wired.has(slot)),
        )
      : [],
  );

// Each damages `value` at a place that its model names.
function cut(value, { graph, link }) {
  const output = valueAt(value, link.source.port.path);
  const key = link.source.port.edgeIdsKey;
  output[key] = output[key].filter((id) => String(id) !== link.id);
  valueAt(value, link.target.port.path).link = null;
  valueAt(value, graph.edgesPath).splice(link.path.at(-1), 1);
}
function spoil(value, { path, spec }) {
  valueAt(value, path.slice(0, -1))[path.at(-1)] = spec.min - 1;
}
function rewire(value, { link }, origin) {
  const row = valueAt(value, link.path);
  Object.assign(row, Array.isArray(row) ? { 1: origin.raw.id, 2: 0 } : { origin_id: origin.raw.id, origin_slot: 0 });
}

function damage(value, random) {
  const file = open(value, { objectInfo });
  const [nodes, links, values] = [running(file), linksOf(file), limitedValues(file)];
  const kind = pick(random, ["mute", "bypass", "bypass", "cut", "value", "rewire"]);
  if (kind === "cut" && links.length > 0) return cut(value, pick(random, links));
  if (kind === "value" && values.length > 0) return spoil(value, pick(random, values));
  if (kind === "rewire" && links.length > 0) {
    const chosen = pick(random, links);
    const sources = chosen.graph.nodes.filter(
      (node) => node.nodeClass && node.inputs.length === 0 && node.outputs.length > 0,
    );
    if (sources.length > 0) return rewire(value, chosen, pick(random, sources));
  }
  if (nodes.length > 0) valueAt(value, pick(random, nodes).node.path).mode = kind === "mute" ? 2 : 4;
}

/** What the server would hold against the nodes that it runs, without the ids, which subgraphs change. */
function verdict(file, options) {
  const level = options.objectInfo ? "error" : "warning";
  const findings = checkFile(file).filter(
    ({ rule, severity }) => SERVER_RULES.includes(rule.id) && [level, "error"].includes(severity),
  );
  const subjectOf = ({ rule, message }) =>
    rule.id === "missing-input"
      ? /input "(.*?)" of "(?:[^"]*:)?(.*?)"/.exec(message).slice(1).join(" of ")
      : rule.id === "type-mismatch"
        ? /the input "(.*?)"/.exec(message)[1]
        : "";
  return [...new Set(findings.map((finding) => `${finding.severity} ${finding.rule.id} ${subjectOf(finding)}`))].sort();
}

describe.skipIf(!hasCorpus).each(hasCorpus ? names : ["no corpus"])("%s", (name) => {
  const fresh = () => JSON.parse(readCorpus(name));
  const seed = names.indexOf(name);

  // A blueprint is not meant to be queued, so its open ends are no fault, as they are in its prompt.
  it.skipIf(name.includes("blueprint"))("is judged as its prompt is, however it is broken", async () => {
    const random = makeRandom(seed);
    for (let run = 0; run < RUNS; run++) {
      const value = fresh();
      for (let count = 1 + (run % 3); count > 0; count--) damage(value, random);
      for (const options of [{}, { objectInfo }]) {
        const file = open(value, options);
        const { text } = await exportFile(file, { context: "prompt", seed });
        const prompt = requireWorkflow(text, { ...options, dialect: "comfyui-api" });
        expect(verdict(file, options), `run ${run}`).toEqual(verdict(prompt, options));
      }
    }
  });

  it("shows each kind of damage at its place, with no dump", () => {
    const random = makeRandom(seed);
    const file = open(fresh(), {});
    const warningsAfter = (change) => {
      const value = fresh();
      change(value);
      const findings = checkFile(open(value, {})).filter(({ severity }) => severity === "warning");
      return findings.map(({ rule, at }) => `${rule.id} ${toPointer(toPlace(at).path)}`);
    };
    const required = linksOf(file).filter(({ link }) => link.target.node.nodeClass && link.target.port.spec?.required);
    const lost = pick(random, required);
    expect(warningsAfter((value) => cut(value, lost))).toContain(
      `missing-input ${toPointer(lost.link.target.port.path)}`,
    );

    const { link } = pick(
      random,
      required.filter((each) => each.link.source.node.nodeClass),
    );
    expect(warningsAfter((value) => (valueAt(value, link.source.node.path).mode = 2))).toContain(
      `missing-input ${toPointer(link.target.port.path)}`,
    );

    const { typePath, type } = link.target.node;
    const misspell = (value) => (valueAt(value, typePath.slice(0, -1)).type = type.replace(/[a-z]/, "$&$&"));
    if (!link.target.node.nodeClass.retired)
      expect(warningsAfter(misspell)).toContain(`unknown-node-type ${toPointer(typePath)}`);

    const setting = pick(random, limitedValues(file));
    if (setting)
      expect(warningsAfter((value) => spoil(value, setting))).toContain(`invalid-value ${toPointer(setting.path)}`);
  });
});
