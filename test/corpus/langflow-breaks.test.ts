// Each real Langflow file, broken in each way that stops a flow, must draw a finding at that place.
import { describe, expect, it } from "vitest";
import { check, fix } from "../../server/src";
import { corpusFiles, hasCorpus, readCorpus } from "../support/corpus";

const OPTIONS = { rules: { "frontend-field": "off" } };
const alarmsOf = (value) =>
  check(JSON.stringify(value), OPTIONS)
    .findings.filter(({ severity }) => severity === "error" || severity === "warning")
    .map(({ rule, pointer }) => `${rule} ${pointer}`);
const repaired = (value) => JSON.parse(fix(JSON.stringify(value), { ...OPTIONS, unsafe: true }).text);

/** Each break as a change to a copy of the graph, with a pattern for the finding that it must draw. */
function* breaksOf({ nodes, edges }) {
  for (const [index, { id, type, data }] of nodes.entries()) {
    if (type === "noteNode") continue;
    const at = `/data/nodes/${index}`;
    yield [(graph) => delete graph.nodes[index].data.node.template.code, `missing-code ${at}/id`];
    if (data.type === "ChatInput") {
      const twin = { ...nodes[index], id: `${id}2`, data: { ...data, id: `${id}2` } };
      yield [(graph) => graph.nodes.push(twin), `second-input /data/nodes/${nodes.length}/id`];
    }
    for (const [name, field] of Object.entries(data.node.template)) {
      if (!field.show) continue;
      const place = `${at}/data/node/template/${name}`;
      const setting = (value, rule = "invalid-value") => [
        (graph) => (graph.nodes[index].data.node.template[name].value = value),
        `${rule} ${place}/value`,
      ];
      const feeds = (edge) => edge.target === id && edge.data.targetHandle.fieldName === name;
      if (edges.some(feeds)) {
        if (!field.required || field.value) continue;
        yield [(graph) => (graph.edges = graph.edges.filter((edge) => !feeds(edge))), `(missing|empty)-input ${place}`];
        continue;
      }
      const isClosed = !field.combobox && !field.refresh_button && !/model/.test(name);
      if (typeof field.options?.[0] === "string" && isClosed) yield setting("No such option");
      if (field.range_spec) yield setting(field.range_spec.max + 1);
      if (["int", "float", "bool", "table"].includes(field.type)) yield setting("many");
      if (field.type === "prompt") {
        yield setting(`${field.value} {brand_new}`, "dead-reference");
        yield setting(`${field.value} {"a": 1}`, "invalid-prompt");
      }
    }
  }
  for (const [index, edge] of edges.entries()) {
    if (!edge.data.targetHandle.fieldName) yield [(graph) => graph.edges.splice(index, 1), "broken-loop"];
  }
}

describe.skipIf(!hasCorpus).each(corpusFiles("langflow"))("%s", (name) => {
  const original = () => JSON.parse(readCorpus(name));

  it("draws a finding at each break", () => {
    const breaks = [...breaksOf(original().data)];
    expect(breaks.length).toBeGreaterThan(10);
    for (const [change, pattern] of breaks) {
      const value = original();
      change(value.data);
      expect(alarmsOf(value), pattern).toContainEqual(expect.stringMatching(`^${pattern}`));
    }
  });

  it("draws no alarm without its canvas keys", () => {
    const { nodes, edges } = original().data;
    const bare = {
      nodes: nodes.filter(({ type }) => type !== "noteNode").map(({ id, data }) => ({ id, data })),
      edges: edges.map(({ source, target, data }) => ({ source, target, data })),
    };
    expect([check(JSON.stringify(bare)).dialect, alarmsOf(bare)]).toEqual(["langflow", []]);
  });

  it("gets its handles back from plain names", () => {
    const value = original();
    value.data.edges = value.data.edges.map(({ id, source, target, data: { sourceHandle, targetHandle } }) => ({
      ...{ id, source, target },
      sourceHandle: sourceHandle.name,
      targetHandle: targetHandle.fieldName ?? targetHandle.name,
    }));
    const handlesOf = ({ data }) =>
      data.edges.map((edge) => [
        edge.data,
        ...[edge.sourceHandle, edge.targetHandle].map((text) => JSON.parse(text.replaceAll("œ", '"'))),
      ]);
    expect(handlesOf(repaired(value))).toEqual(handlesOf(original()));
  });
});
