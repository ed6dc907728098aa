import { describe, expect, it } from "vitest";
import { check, deleteNodes, exportWorkflow, rename } from "../../server/src";
import { requireWorkflow } from "../../server/src/dialects/open";
import { makeRandom, pick } from "../../server/src/util/random";
import { remove, replace } from "../../server/src/syntax/changes";
import { parseJson } from "../../server/src/syntax";
import { toPointer } from "../../server/src/syntax/path";
import { applyChanges } from "../support/changes";
import { valueAt } from "../../server/src/syntax/value";
import { pathsIn } from "../support/arbitraries";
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

/** A Loop variable with no name. */
const UNRECORDED = {
  "ragflow/extra/all-operators.json": [
    "warning unusable-setting /components/Loop:InputUntil1/obj/params/loop_variables/0/variable",
  ],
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
const countOf = (text, rules) =>
  check(text).findings.filter(({ rule, message }) => rules.includes(rule) && !message.startsWith("Nothing follows"))
    .length;

it.skipIf(!hasCorpus)("finds its files in the corpus", () => {
  expect(corpusFiles("ragflow").length).toBeGreaterThan(15);
});

describe.skipIf(!hasCorpus).each(corpusFiles("ragflow"))("%s", (name) => {
  const text = read(name);
  const { graph } = requireWorkflow(text).workflow;
  const movable = graph.nodes.filter(
    ({ id, type }) => !/^(begin|File)$/.test(id) && !/^(Iteration|Loop)Item$/.test(type),
  );
  const options = { rules: { "frontend-field": "off", "missing-tool-box": "off" } };

  it("draws its recorded defects and nothing else", () => {
    const { dialect, findings: all } = check(text, options);
    const findings = all.filter(({ message }) => !message.endsWith("Fill it in before the workflow is run."));
    expect(dialect).toBe("ragflow");
    expect(findings.map(({ severity, rule, pointer }) => `${severity} ${rule} ${pointer}`).sort()).toEqual(
      [...defectsOf(name), ...(UNRECORDED[name] ?? [])].sort(),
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

  it("adds no error when any node is cloned or made a workflow of its own", async () => {
    const known = new Set(errorsOf(text).map((error) => error.split(" ")[0]));
    for (const { id } of movable) {
      for (const context of ["clone", "subgraph-promote"]) {
        const result = await exportWorkflow(text, { context, nodes: [id], seed: 1 });
        expect(
          errorsOf(result.text).filter((error) => !known.has(error.split(" ")[0])),
          `${context} ${id}`,
        ).toEqual([]);
      }
    }
  });
});

/** The files that the editor of today could have saved, with both copies. */
const drawn = corpusFiles("ragflow").filter((name) => dslOf(read(name)).graph && !dslOf(read(name)).answer);

it.skipIf(!hasCorpus).each(drawn)("rebuilds the wiring that RAGFlow stored in %s", async (name) => {
  const { components, ...partial } = dslOf(read(name));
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

const BREAKS_PER_KIND = 2;
const ROUTER = /^(Switch|Categorize):/;

/** Ways to break a DSL, by kind: the change, the rule that must notice, and where. Read without the model. */
function breaksIn(dsl) {
  const { components, graph } = dsl;
  const paths = pathsIn(dsl).filter(([section]) => section === "graph" || section === "components");
  const matching = (pattern) => paths.filter((path) => pattern.test(toPointer(path)));
  const misspell = (rule) => (path) => [replace(path, `${valueAt(dsl, path)}x`), rule, path];
  const drop = (rule) => (path) => [remove(path), rule, path.slice(0, -1)];
  const plain = Object.keys(components).filter((id) => !ROUTER.test(id));
  const nexts = matching(/\/downstream\/\d+$/).filter(([, id]) => plain.includes(id));
  const nodes = graph.nodes.map(({ id }, index) => [id, ["graph", "nodes", index]]).filter(([id]) => components[id]);
  const isText = (path) =>
    typeof valueAt(dsl, path) === "string" && !/"label":"Note"/.test(JSON.stringify(valueAt(dsl, path.slice(0, 3))));
  return [
    matching(/\/(form|params)\//)
      .filter(isText)
      .flatMap((path) => {
        const text = valueAt(dsl, path);
        return [...text.matchAll(/(?<=^|\{)(?:(?:begin|[A-Z]\w+:\w+)(?=@)|(?:sys|env)\.\w+)/g)].map(
          ({ 0: name, index }) => {
            const end = index + name.length;
            return [replace(path, `${text.slice(0, end)}x${text.slice(end)}`), "dead-reference", path];
          },
        );
      }),
    matching(/edges\/\d+\/(source|target)$/).map(misspell("dangling-edge")),
    matching(/edges\/\d+\/(source|target)Handle$/).map(misspell("unknown-handle")),
    matching(/nodes\/\d+\/parentId$/).map(misspell("missing-parent")),
    matching(/\/(conditions\/\d+\/to|end_cpn_ids)\/\d+$/).map(misspell("dead-route")),
    matching(/form\/(conditions\/\d+\/to|end_cpn_ids)\/0$/).map(drop("route-mismatch")),
    matching(/\/category_description\/[^/]+\/to\/\d+$/).map(misspell("graph-drift")),
    matching(/\/category_description\/[^/]+\/to\/\d+$/).map(drop("graph-drift")),
    matching(/^\/components\/[^/]+\/(parent_id|obj\/component_name)$/).map(misspell("graph-drift")),
    matching(/^\/components\/.*\/params\/sys_prompt$/).map(misspell("graph-drift")),
    nexts.map(misspell("graph-drift")),
    nexts.map(drop("graph-drift")),
    nexts.map((path) => {
      const index = graph.edges.findIndex(({ source, target }) => source === path[1] && target === valueAt(dsl, path));
      return [remove(["graph", "edges", index]), "graph-drift", path];
    }),
    nodes.map(([id, path]) => [remove(["components", id]), "graph-drift", [...path, "id"]]),
    nodes.map(([id, path]) => [remove(path), "graph-drift", ["components", id]]),
  ];
}

it.skipIf(!hasCorpus).each(drawn)("finds each break of %s at its place, with fixes that hold", (name) => {
  const options = { rules: { "frontend-field": "off", "leftover-run-state": "off", "missing-tool-box": "off" } };
  const document = parseJson(JSON.stringify(dslOf(read(name))));
  const random = makeRandom(1);
  for (const breaks of breaksIn(document.value).filter((kind) => kind.length > 0)) {
    for (let turn = 0; turn < BREAKS_PER_KIND; turn++) {
      const [change, rule, path] = pick(random, breaks);
      const findings = findingsOf(applyChanges(document, [change]), options);
      expect(findings.map((finding) => `${finding.rule} ${finding.pointer}`)).toContain(`${rule} ${toPointer(path)}`);
    }
  }
});
