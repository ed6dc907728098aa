import { describe, expect, it } from "vitest";
import { convert, deleteNodes, exportWorkflow, outline, rename } from "../../../server/src";
import { errorsOf, findingsOf } from "../../support/harness";
import { bundle, edge, flow, node } from "./build";

const converted = (value, options) => JSON.parse(convert(JSON.stringify(value), options).text);

describe("conversion", () => {
  const kept = { id: "a.1", position: { x: 1, y: 2 }, measured: { width: 3, height: 4 } };
  const content = { label: "A", config: { selected: true, nodeId: 5 }, extensions: { ui: { selected: true } } };
  const drawn = (metadata) => ({ ...kept, type: "universalNode", data: { ...content, nodeId: "a.1", metadata } });
  const embedded = { id: "a", name: "A", executor_plugin: "mine:a" };
  const stored = { ...kept, data: { ...content, metadata: { node_type_id: "a" } } };

  it("removes editor and run state, and nothing else", () => {
    const look = { style: "stroke: red", class: "flowdrop--edge--data", markerEnd: {}, data: { label: "x" } };
    const lean = flow([drawn(embedded), node("b.1")], [edge("a.1", "o", "b.1", "i", look)]);
    const full = structuredClone(lean);
    Object.assign(full.nodes[0], { selected: true, dragging: false, deletable: true });
    Object.assign(full.nodes[0].data, { executionInfo: {}, isProcessing: false, error: "x" });
    full.edges[0].selected = true;
    expect(findingsOf(full).map(({ rule }) => rule)).toEqual(Array(7).fill("frontend-field"));
    expect(converted({ data: [full] })).toEqual({ data: [lean] });
  });

  it.each([
    embedded,
    { ...embedded, node_type: "a" },
    { ...embedded, id: "old", node_type_id: "a" },
    { ...embedded, node_type_id: null },
  ])("gives the stored form when unsafe, from %j", (metadata) => {
    const { text } = convert(JSON.stringify(flow([drawn(metadata)])), { unsafe: true });
    expect(text).toBe(JSON.stringify(flow([stored])));
  });

  it("keeps the type and metadata of a node that has no type id", () => {
    const value = flow([drawn({ name: "Hand written" })]);
    const result = converted(value, { unsafe: true });
    delete value.nodes[0].data.nodeId;
    expect(result).toEqual(value);
  });

  it("keeps the metadata of a bundle", () => {
    const { nodes } = converted(bundle(flow([drawn(embedded)])), { unsafe: true }).payload.flow;
    expect(nodes[0].data.metadata).toEqual(embedded);
  });
});

describe("refactoring", () => {
  const make = (id) => {
    const first = { ...node(id), data: { ...node("a.1").data, nodeId: id } };
    return flow([first, node("a.10")], [edge(id, "out", "a.10", "in")], {
      input_ports: [{ name: "x", node_id: id, port: "in" }],
      interface: { outputs: [{ id: "y", bindings: [{ nodeId: id, portId: "out" }] }] },
    });
  };
  const text = JSON.stringify(make("a.1"));

  it("renames a node in handles, edge ids, its data and bindings", () => {
    expect(rename(text, "a.1", "first").text).toBe(JSON.stringify(make("first")));
  });

  it.each(["text-input-1", "text-output"])("refuses the id %s", (id) => {
    expect(() => rename(text, "a.1", id)).toThrow(/splits a handle/);
  });

  it("unbinds the workflow ports of a deleted node", () => {
    const more = { input_ports: [{ name: "x" }], interface: { outputs: [{ id: "y", bindings: [] }] } };
    expect(JSON.parse(deleteNodes(text, ["a.1"]).text)).toEqual(flow([node("a.10")], [], more));
  });

  it("names the ports of a stored workflow, which only its handles show", () => {
    expect(outline(text)).toContain('out -> "a.10".in');
  });

  it("clones nodes with their handles", async () => {
    const clone = await exportWorkflow(text, { context: "clone", nodes: ["a.1", "a.10"] });
    const { nodes, edges } = JSON.parse(clone.text);
    expect(nodes[2].data.nodeId).toBe("a.2");
    expect(edges[1]).toEqual(edge("a.2", "out", "a.3", "in"));
    expect(errorsOf(clone.text)).toEqual([]);
  });
});
