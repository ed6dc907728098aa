import { describe, expect, it } from "vitest";
import { convert, deleteNodes, diff, exportWorkflow, rename } from "../../../server/src";
import { requireWorkflow } from "../../../server/src/dialects/open";
import { findingsOf } from "../../support/harness";
import { A, B, component, edge, field, flow, from, into, output, summary } from "./build";

const [GROUP, OUTER, FIRST, LAST] = ["groupComponent-ggggg", "groupComponent-ooooo", "Split-fffff", "Join-lllll"];
const INSIDE = "/data/nodes/1/data/node/flow/data";

/** A group that shows the field "question" of one inner node as "asked", and the output of another as "answer". */
function group(id, content, [fieldOwner, name], [outputOwner, outputName]) {
  const node = component(id);
  node.data.type = "GroupNode";
  node.data.node = {
    template: { asked: field({ proxy: { field: name, id: fieldOwner } }) },
    outputs: [output("answer", { proxy: { id: outputOwner, name: outputName } })],
    flow: content,
  };
  return node;
}

const pair = (first = FIRST) => flow([edge(from(first), into(LAST))], [component(first), component(LAST)]);
const grouped = (first = FIRST, content = pair(first)) => group(GROUP, content, [first, "question"], [LAST, "message"]);

function around(node) {
  const { fieldName, id, ...types } = into(node.id, "asked");
  const { proxy } = node.data.node.template.asked;
  const edges = [
    edge(from(A), { fieldName, id, inputTypes: types.inputTypes, proxy, type: types.type }, { id: "in" }),
    edge({ ...from(node.id, "answer"), dataType: "GroupNode" }, into(B), { id: "out" }),
  ];
  return flow(edges, [component(A), node, component(B)]);
}

const nested = () => around(group(OUTER, flow([], [grouped()]), [GROUP, "asked"], [GROUP, "answer"]));
const text = JSON.stringify(around(grouped()));

describe("checking a group", () => {
  it("passes one, and one inside another", () => {
    expect([...summary(around(grouped())), ...summary(nested())]).toEqual([]);
  });

  it("judges a field of the group in place of the one inside", () => {
    const content = pair();
    content.data.nodes[0].data.node.template.question.required = true;
    const value = around(grouped(FIRST, content));
    value.data.nodes[1].data.node.template.asked.required = true;
    expect(summary(value)).toEqual([]);
    value.data.edges.shift();
    content.data.nodes[0].data.node.template.context.required = true;
    expect(summary(value)).toEqual([
      "warning empty-input /data/nodes/1/data/node/template/asked/value",
      `warning empty-input ${INSIDE}/nodes/0/data/node/template/context/value`,
    ]);
  });

  it("finds a break inside it", () => {
    const content = pair();
    content.data.edges[0].target = "Join-llllx";
    expect(summary(around(grouped(FIRST, content)))).toEqual([`error dangling-edge ${INSIDE}/edges/0/target`]);
  });

  it("finds a field that stands for no node", () => {
    expect(summary(flow([], [grouped("Split-gone", pair())]))).toEqual([
      "warning dead-reference /data/nodes/0/data/node/template/asked/proxy/id",
    ]);
  });

  it("repairs an edge that does not reach inside", () => {
    const value = around(grouped());
    value.data.edges[0] = edge(from(A), into(GROUP, "asked"), { id: "in" });
    expect(findingsOf(value)).toMatchObject([
      { rule: "handle-mismatch", severity: "error", fixes: [{ result: around(grouped()) }] },
    ]);
  });

  it("only warns of an edge that has the inner output's name", () => {
    const value = around(grouped());
    value.data.edges[1] = edge(from(GROUP), into(B));
    expect(summary(value)).toEqual(["warning unknown-handle /data/edges/1/data/sourceHandle/name"]);
  });
});

describe("editing a group", () => {
  it("removes editor state inside it, which is no difference", () => {
    const content = pair();
    content.data.nodes[0].selected = true;
    const full = JSON.stringify(around(grouped(FIRST, content)));
    expect(convert(full).text).toBe(text);
    expect(diff(full, text).different).toBe(false);
  });

  it("renames an inner node in every proxy", () => {
    expect(rename(text, FIRST, "Split-first").text).toBe(JSON.stringify(around(grouped("Split-first"))));
  });

  it("refuses an id that a node outside has", () => {
    const value = flow([], [component("Split-outer"), grouped()]);
    expect(() => rename(JSON.stringify(value), FIRST, "Split-outer")).toThrow(/Another node has that id/);
  });

  it("deletes an inner node with the fields and edges that stand for it", () => {
    const result = deleteNodes(JSON.stringify(nested()), [FIRST]).text;
    const { nodes, edges } = JSON.parse(result).data;
    expect([nodes[1].data.node.template, edges.map(({ id }) => id)]).toEqual([{}, ["out"]]);
    expect(findingsOf(result)).toEqual([]);
  });

  it("clones it with fresh ids at every depth, each time", async () => {
    let result = JSON.stringify(nested());
    for (let turn = 0; turn < 2; turn++) {
      result = (await exportWorkflow(result, { context: "clone", nodes: [A, OUTER], seed: 1 })).text;
    }
    const ids = requireWorkflow(result).workflow.graphs.flatMap(({ nodes }) => nodes.map(({ id }) => id));
    expect([ids.length, new Set(ids).size]).toEqual([16, 16]);
    expect(findingsOf(result)).toEqual([]);
  });
});
