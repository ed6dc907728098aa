// What must hold for every real file, whatever its format.
import { describe, expect, test } from "vitest";
import { check, convert, fix } from "../../server/src";
import { requireWorkflow } from "../../server/src/dialects/open";
import { corpusFiles, corpusWorkflows, editableWorkflows, hasCorpus, readCorpus } from "../support/corpus";

import { LAYOUTS } from "../support/layouts";

const sound = editableWorkflows();

const graphsOf = (text) => requireWorkflow(text).workflow.graphs;
const valueOf = (text) => (text.startsWith("{") ? JSON.parse(text) : requireWorkflow(text).document.value);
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
    // In YAML, a map that loses its last entry needs braces.
    expect(edits.filter((edit) => !["", "{}"].includes(edit.text.trim()))).toEqual([]);
    expect(isReductionOf(valueOf(text), valueOf(before))).toBe(true);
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
      expect(findings(layout(JSON.parse(JSON.stringify(valueOf(readCorpus(name))), reversed)))).toEqual(expected);
    }
  });
});
