import { describe, expect, it } from "vitest";
import { check, deleteNodes, exportWorkflow, rename } from "../../server/src";
import { requireWorkflow } from "../../server/src/dialects/open";
import { toPointer } from "../../server/src/json/path";
import { corpusFiles, hasCorpus, readCorpus } from "../support/corpus";
import { errorsOf, findingsOf } from "../support/harness";

/** Replacing an e-mail address left an invalid escape in the legacy file. */
const read = (name) => readCorpus(name).replaceAll("\\user@", "\\nuser@");

const RULES = {
  "dead-reference": "dead-reference",
  "dead-route": "dead-route",
  "drift-param-value": "graph-drift",
  "leftover-run-state": "leftover-run-state",
  "switch-edge-mismatch": "route-mismatch",
  "unknown-handle": "unknown-handle",
};

const STEP = /'([^']+)'|\w+/g;

function defectsOf(name) {
  const rows = readCorpus("defects.tsv")
    .split("\n")
    .map((line) => line.split("\t"));
  return rows
    .filter(([file, , kind, severity]) => file === name && (kind in RULES || severity === "error"))
    .map(
      ([, path, kind, severity]) =>
        `${severity} ${RULES[kind]} ${toPointer(Array.from(path.matchAll(STEP), (step) => step[1] ?? step[0]))}`,
    );
}

const dslOf = (text) => JSON.parse(text).dsl ?? JSON.parse(text);
const countOf = (text, rules) => check(text).findings.filter(({ rule }) => rules.includes(rule)).length;

it.skipIf(!hasCorpus)("finds its files in the corpus", () => {
  expect(corpusFiles("ragflow").length).toBeGreaterThan(15);
});

describe.skipIf(!hasCorpus).each(corpusFiles("ragflow"))("%s", (name) => {
  const text = read(name);
  const { graph, isLegacy } = requireWorkflow(text).workflow;
  const movable = graph.nodes.filter(
    ({ id, type }) => !/^(begin|File)$/.test(id) && !/^(Iteration|Loop)Item$/.test(type),
  );
  const options = { rules: { "frontend-field": "off", "imports-empty": "off", "missing-tool-box": "off" } };

  it("draws its recorded defects and nothing else", () => {
    const { dialect, findings } = check(text, options);
    expect(dialect).toBe("ragflow");
    expect(findings.map(({ severity, rule, pointer }) => `${severity} ${rule} ${pointer}`).sort()).toEqual(
      defectsOf(name).sort(),
    );
  });

  it("offers fixes that hold", () => {
    const findings = findingsOf(text, { rules: { "frontend-field": "off" } });
    for (const { rule, fixes } of findings) if (rule === "graph-drift") expect(fixes).toHaveLength(2);
  });

  it("leaves no trace of a renamed node", () => {
    for (const { id } of movable) {
      const after = rename(text, id, `${id.split(":")[0]}:Elsewhere`).text;
      expect(after.split("\n").filter((line) => line.includes(id) && !/"(id|name)":/.test(line))).toEqual([]);
    }
  });

  it("leaves no dangling edge or drift when any node is deleted", () => {
    const rules = [
      "dangling-edge",
      "graph-drift",
      "dead-route",
      "route-mismatch",
      "broken-container",
      "missing-parent",
    ];
    const before = countOf(text, rules);
    for (const { id } of movable) expect(countOf(deleteNodes(text, [id]).text, rules), id).toBeLessThanOrEqual(before);
  });

  it("exports a prompt with the same components and no run state", async () => {
    const prompt = (await exportWorkflow(text, { context: "prompt" })).text;
    expect(JSON.parse(prompt).components).toEqual(dslOf(text).components);
    expect(countOf(prompt, ["leftover-run-state", "imports-empty", "frontend-field", "missing-field"])).toBe(0);
    expect(errorsOf(prompt)).toHaveLength(errorsOf(text).length);
  });

  it.skipIf(isLegacy || !dslOf(text).graph)("rebuilds the wiring that RAGFlow stored", async () => {
    const { components, ...partial } = dslOf(text);
    const built = (await exportWorkflow(JSON.stringify(partial), { context: "prompt" })).text;
    const wiring = (all) =>
      Object.fromEntries(
        Object.entries(all).map(([id, { obj, downstream, upstream, parent_id }]) => [
          id,
          [obj.component_name, downstream, upstream, parent_id, obj.params.category_description, obj.params.levels],
        ]),
      );
    expect(wiring(JSON.parse(built).components)).toEqual(wiring(components));
    expect(countOf(built, ["graph-drift"])).toBe(0);
  });
});
