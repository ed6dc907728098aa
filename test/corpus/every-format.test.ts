// What must hold for every real file, whatever its format.
import { describe, expect, test } from "vitest";
import { check, convert, deleteNodes, exportWorkflow, fix, FlowsiftError, rename } from "../../server/src";
import { requireWorkflow } from "../../server/src/dialects/open";
import { parseJson } from "../../server/src/syntax/json/document";
import { corpusFiles, corpusWorkflows, hasCorpus, readCorpus } from "../support/corpus";
import { errorsOf } from "../support/harness";
import { LAYOUTS } from "../support/layouts";

// One RAGFlow file has an invalid escape, and so is never rewritten.
const sound = corpusWorkflows().filter((name) => parseJson(readCorpus(name)).errors.length === 0);

const graphsOf = (text, options = {}) => requireWorkflow(text, options).workflow.graphs;
const dialectOf = (name) => (name.endsWith(".prompt.json") ? "comfyui-api" : name.split("/")[0]);

/** What an application would load, read without the field tables. */
function meaningOf(text) {
  const end = ({ nodeId, handle, port }) => [nodeId, handle, port?.id];
  return graphsOf(text).map(({ id, nodes, edges }) => ({
    id,
    nodes: nodes.map((node) => [
      [node.id, node.type, node.title, node.role, node.position, node.parent?.id],
      [...node.inputs, ...node.outputs].map((port) => [port.id, port.handle, port.type]),
      node.settings.map(({ name, value }) => [name, value]),
    ]),
    edges: edges.map((edge) => [edge.id, end(edge.source), end(edge.target)]),
  }));
}

/** Whether `part` is `whole` with members left out and nothing else changed, key order included. */
function isReductionOf(part, whole) {
  if (!(part instanceof Object) || !(whole instanceof Object)) return Object.is(part, whole);
  const keys = Object.keys(whole).filter((key) => Array.isArray(whole) || key in part);
  return keys.join() === Object.keys(part).join() && keys.every((key) => isReductionOf(part[key], whole[key]));
}

const ruleCounts = (errors) => errors.map((error) => error.split(" ")[0]);

/** The errors of `after`, less as many of each rule as `before` had. */
function newErrors(before, after) {
  const spare = ruleCounts(before);
  return errorsOf(after).filter((error) => {
    const [rule] = error.split(" ");
    return !(spare.includes(rule) && spare.splice(spare.indexOf(rule), 1));
  });
}

async function unlessRefused(operation) {
  try {
    return await operation();
  } catch (error) {
    if (error instanceof FlowsiftError && error.code === "refused" && !error.message.includes("bug")) return undefined;
    throw error;
  }
}

/** The first, a middle and the last node: each format's own tests go through them all. */
function someIds(text) {
  const ids = graphsOf(text)[0]?.nodes.map(({ id }) => id) ?? [];
  return [...new Set([ids[0], ids[ids.length >> 1], ids.at(-1)])].filter(Boolean);
}

describe.skipIf(!hasCorpus)("the corpus", () => {
  test.each(corpusWorkflows())("%s is recognised by its content", (name) => {
    expect(check(readCorpus(name)).dialect).toBe(dialectOf(name));
  });

  test.each([...corpusFiles("not-workflows"), "comfyui/object_info.json", "downstream-expected.json"])(
    "%s is left alone",
    (name) => {
      expect(check(readCorpus(name))).toEqual({ dialect: undefined, findings: [] });
    },
  );

  test.each(["weather", "react-flow"].flatMap(corpusFiles))("%s has only editor state to report", (name) => {
    expect(
      check(readCorpus(name)).findings.filter(({ rule }) => !["frontend-field", "deleted-port"].includes(rule)),
    ).toEqual([]);
  });

  test.each(sound)("%s converts to the same graph, by removals alone, once and for all", (name) => {
    const before = readCorpus(name);
    const { text, edits } = convert(before);
    expect(meaningOf(text)).toEqual(meaningOf(before));
    expect(edits.filter((edit) => edit.text !== "")).toEqual([]);
    expect(isReductionOf(JSON.parse(text), JSON.parse(before))).toBe(true);
    expect(convert(text).edits).toEqual([]);
    expect(check(text).findings.filter(({ rule }) => rule === "frontend-field")).toEqual([]);
    expect(meaningOf(fix(before).text)).toEqual(meaningOf(before));
  });

  test.each(sound.filter((_, index) => index % 5 === 0))("%s has the same findings however it is saved", (name) => {
    const findings = (text) =>
      check(text)
        .findings.map(({ rule, pointer }) => `${rule} ${pointer}`)
        .sort();
    const reversed = (_, value) =>
      value instanceof Object &&
      !Array.isArray(value) &&
      !("category_description" in value || "to" in Object(Object.values(value)[0]))
        ? Object.fromEntries(Object.entries(value).reverse())
        : value;
    const expected = findings(readCorpus(name));
    for (const layout of [LAYOUTS["tabs, CRLF and a BOM"], LAYOUTS.commented, LAYOUTS.minified]) {
      expect(findings(layout(JSON.parse(readCorpus(name), reversed)))).toEqual(expected);
    }
  });

  test.each(sound)("%s: renaming each node and back is the identity, and adds no error", async (name) => {
    const text = readCorpus(name);
    const withoutCounters = (source) => source.replace(/("(?:last_node_id|lastNodeId)": ?)\d+/g, "$1");
    const errors = errorsOf(text);
    for (const id of new Set(graphsOf(text).flatMap(({ nodes }) => nodes.map((node) => node.id)))) {
      const newId = /^[\d:]+$/.test(id) ? `${id}90001` : `${id}Renamed`;
      const renamed = await unlessRefused(() => rename(text, id, newId).text);
      if (renamed === undefined) continue;
      expect(newErrors(errors, renamed), id).toEqual([]);
      expect(withoutCounters(rename(renamed, newId, id).text) === withoutCounters(text), id).toBe(true);
    }
  });

  test.each(sound)("%s: deleting, cloning or promoting a node breaks no wiring", async (name) => {
    const text = readCorpus(name);
    const errors = errorsOf(text);
    for (const id of someIds(text)) {
      const deleted = await unlessRefused(() => deleteNodes(text, [id]).text);
      if (deleted) {
        const [{ nodesById, edges }] = graphsOf(deleted, { dialect: dialectOf(name) });
        expect([nodesById.has(id), edges.filter(({ source, target }) => !source.node || !target.node)]).toEqual([
          false,
          [],
        ]);
      }
      const cloned = await unlessRefused(() => exportWorkflow(text, { context: "clone", nodes: [id], seed: 1 }));
      if (cloned && errors.length === 0) expect(errorsOf(cloned.text), `clone ${id}`).toEqual([]);
      const part = await unlessRefused(() => exportWorkflow(text, { context: "subgraph-promote", nodes: [id] }));
      // A RAGFlow pipeline has no inputs that a reference can be turned into, so one that is cut is reported as dead.
      const isPipeline = dialectOf(name) === "ragflow" && !text.includes('"begin"');
      const isReported = (error) =>
        isPipeline && error.startsWith("dead-reference") && part.notes.join().includes("now dead");
      const partErrors = part && errors.length === 0 ? errorsOf(part.text, { dialect: dialectOf(name) }) : [];
      expect(
        partErrors.filter((error) => !isReported(error)),
        `promote ${id}`,
      ).toEqual([]);
    }
  });
});
