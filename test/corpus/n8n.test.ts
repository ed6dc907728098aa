// Real n8n workflows, with n8n's own code as the judge.
import { describe, expect, test } from "vitest";
import { check, downstream, exportWorkflow, fix, merge, rename, scrub } from "../../server/src";
import { makeRandom, pick } from "../../server/src/util/random";
import { MISRUN, REFUSED } from "../n8n/breaks.mjs";
import { hasJudge, n8n, readCatalogues, refusalsOf } from "../n8n/judge.mjs";
import { corpusFiles, hasCorpus, readCorpus } from "../support/corpus";
import { errorsOf } from "../support/harness";
import { accept, Side } from "../support/merging";

const sound = corpusFiles("n8n").filter((name) => !name.includes("defects"));
const flowIn = (text) => [JSON.parse(text)].flat()[0];
const namesIn = (text) => flowIn(text).nodes.map(({ name }) => name);
const firstOfList = (text) => ({ subgraph: text.startsWith("[") ? "/0" : undefined });
const serious = (text, options) =>
  check(text, options)
    .findings.filter(({ severity, rule }) => ["error", "warning"].includes(severity) && rule !== "frontend-field")
    .map(({ rule, pointer }) => `${rule} ${pointer}`);

const AWKWARD = 'Bob\'s "new" \\ {{node}} `$&`';

describe.skipIf(!hasCorpus)("the n8n corpus", () => {
  test.each(sound)("%s draws nothing, and has its bytes back after every node is renamed and back", (name) => {
    const text = readCorpus(name);
    expect(serious(text)).toEqual([]);
    for (const id of namesIn(text))
      expect(rename(rename(text, id, AWKWARD, firstOfList(text)).text, AWKWARD, id).text === text, id).toBe(true);
  });

  test("downstream nodes are n8n's children", () => {
    const rows = readCorpus("n8n/CHILDREN.tsv").trim().split("\n").slice(1);
    const children = new Map(
      rows.map((row) => row.split("\t")).map(([file, id, list]) => [`n8n/${file} ${id}`, JSON.parse(list)]),
    );
    for (const name of corpusFiles("n8n").filter((each) => rows.some((row) => row.startsWith(each.slice(4))))) {
      const text = readCorpus(name);
      for (const id of namesIn(text)) {
        expect(downstream(text, [id]).sort(), `${name} ${id}`).toEqual((children.get(`${name} ${id}`) ?? []).sort());
        children.delete(`${name} ${id}`);
      }
    }
    expect([...children.keys()]).toEqual([]);
  });

  test("the dead reference is found", () => {
    expect(errorsOf(readCorpus("n8n/defects/official--pipedrive.json"))).toEqual([
      "dead-reference /nodes/31/parameters/updateFields/name",
    ]);
  });
});

describe.skipIf(!hasCorpus || !hasJudge)("n8n's own code", () => {
  function* broken(damage) {
    const random = makeRandom(1);
    for (const name of sound) {
      const flow = flowIn(readCorpus(name));
      if (damage(flow, (candidates) => pick(random, candidates))) yield [name, JSON.stringify(flow)];
    }
  }

  test.each(Object.entries(REFUSED))("refuses what we do: %s", (_, damage) => {
    const cases = [...broken(damage)];
    expect(cases.length).toBeGreaterThan(10);
    for (const [name, text] of cases) {
      expect([refusalsOf(text).length > 0, errorsOf(text).length > 0], name).toEqual([true, true]);
      const mended = fix(text, { unsafe: true }).text;
      if (errorsOf(mended).length === 0) expect(refusalsOf(mended), name).toEqual([]);
    }
  });

  test.each(Object.entries(MISRUN))("saves what we report: %s", (_, damage) => {
    const cases = [...broken(damage)];
    expect(cases.length).toBeGreaterThan(2);
    for (const [name, text] of cases) expect([refusalsOf(text), serious(text).length > 0], name).toEqual([[], true]);
  });

  test.each(sound)("accepts %s after our edits and merges", async (name) => {
    const base = readCorpus(name);
    const random = makeRandom(base.length);
    const anyNode = () => pick(random, namesIn(base));
    const edited = (side) => {
      const version = new Side(base);
      for (const kind of ["rename", "copy", "connect", "connect", "move", "delete"]) {
        const position = { x: 0, y: Math.round(random() * 900) };
        version.apply({
          kind,
          id: anyNode(),
          newId: `${side} ${kind}`,
          source: anyNode(),
          output: "0",
          input: "0",
          position,
        });
        expect(refusalsOf(version.text), kind).toEqual([]);
      }
      return version.text;
    };
    const { text } = merge(base, edited("Our"), edited("Their"));
    const contexts = ["clone", "subgraph-promote", ...(base.startsWith("[") ? [] : ["prompt"])];
    const exports = contexts.map((context) =>
      exportWorkflow(base, { context, nodes: namesIn(base).slice(0, 3), seed: 1, ...firstOfList(base) }),
    );
    const others = [scrub(base), ...(await Promise.all(exports))].map((result) => result.text);
    expect([accept(text, "ours"), accept(text, "theirs"), ...others].flatMap(refusalsOf)).toEqual([]);
  });

  test("evaluates a renamed reference to the renamed node", () => {
    const parameters = { value: "={{ $('Old').params.a }} {{ $node.Old.parameter.a }}" };
    const nodes = [
      { name: "Old", parameters: { a: "found" } },
      { name: "User", parameters },
    ];
    const before = {
      nodes: nodes.map((node) => ({ ...node, type: "n8n-nodes-base.set", position: [0, 0] })),
      connections: {},
    };
    const after = JSON.parse(rename(JSON.stringify(before), "Old", AWKWARD).text);
    const workflow = new n8n.Workflow({ ...after, active: false, nodeTypes: { getByNameAndVersion() {} } });
    const user = workflow.getNode("User");
    expect(workflow.expression.getSimpleParameterValue(user, user.parameters.value, "manual", {})).toBe("found found");
  });

  test("with its catalogue, the missing output is found, and sound files draw only the type that it has dropped", () => {
    const options = { catalogues: readCatalogues() };
    expect(serious(readCorpus("n8n/defects/templates--leadbot.json"), options)).toEqual([
      "unknown-handle /connections/Filter Hot Leads/main/1/0",
    ]);
    for (const name of sound) {
      const text = readCorpus(name);
      const dropped = flowIn(text).nodes.filter(({ type }) => type === "n8n-nodes-base.start");
      expect(
        serious(text, options).map((finding) => finding.split(" ")[0]),
        name,
      ).toEqual(dropped.map(() => "unknown-node-type"));
    }
  });
});
