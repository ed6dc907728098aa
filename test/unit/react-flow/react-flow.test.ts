import { describe, expect, it } from "vitest";
import { check, convert, exportWorkflow, rename } from "../../../server/src";
import { findingsOf } from "../../support/harness";

const position = { x: 0, y: 0 };
const node = (id, data = {}, more = {}) => ({ id, position, data, ...more });
const canvas = (nodes = [node("a"), node("b")], edges = [{ id: "e", source: "a", target: "b" }]) => ({ nodes, edges });
const summary = (value) => findingsOf(value).map(({ severity, rule, pointer }) => `${severity} ${rule} ${pointer}`);

const OTHER_GRAPHS = {
  "JSON Canvas": {
    nodes: [{ id: "a", type: "text", x: 0, y: 0, width: 1, height: 1 }],
    edges: [{ id: "e", fromNode: "a", toNode: "a" }],
  },
  Cytoscape: {
    elements: {
      nodes: [{ data: { id: "a" }, position, selected: false }],
      edges: [{ data: { id: "e", source: "a", target: "a" } }],
    },
  },
  graphology: { nodes: [{ key: "a", attributes: position }], edges: [{ source: "a", target: "a" }] },
  vis: { nodes: [{ id: 1, ...position }], edges: [{ from: 1, to: 1 }] },
  X6: canvas([node("a")], [{ source: { cell: "a" }, target: { cell: "a" } }]),
  "a GraphQL connection": { data: { findings: { nodes: [{ id: "a", position: 1 }], edges: [{ node: { id: "a" } }] } } },
  glTF: { scenes: [{ nodes: [0] }], nodes: [{ mesh: 0, translation: [0, 0, 0] }] },
  "Node-RED": [
    { id: "a", type: "group", nodes: ["b"], ...position },
    { id: "b", type: "inject", wires: [] },
  ],
  Baklava: { graph: { nodes: [node("a")], connections: [] } },
  "a Nix lock file": { nodes: { root: { inputs: { a: "a" } }, a: { locked: {} } }, root: "root", version: 7 },
};

describe("recognition", () => {
  it.each(
    Object.entries({
      "a canvas": canvas(),
      "a blank one": { ...canvas([], []), viewport: { ...position, zoom: 1 } },
      "a wrapped one": { app: { name: "Mine" }, workflow: { graph: canvas() } },
      "a list": { flows: [{ name: "One", rfInstance: canvas() }] },
    }),
  )("takes %s", (_, value) => {
    expect(check(JSON.stringify(value))).toMatchObject({ dialect: "react-flow", findings: [] });
  });

  it.each(Object.entries(OTHER_GRAPHS))("leaves %s alone", (_, value) => {
    expect(check(JSON.stringify(value)).dialect).toBeUndefined();
  });

  it("takes a canvas that is cut short, but not a Cytoscape graph", () => {
    const dialects = [canvas(), OTHER_GRAPHS.Cytoscape].map(
      (value) => check(JSON.stringify(value).slice(0, -1)).dialect,
    );
    expect(dialects).toEqual(["react-flow", undefined]);
  });
});

describe("checking", () => {
  it("checks each canvas of a list on its own", () => {
    expect(summary([canvas(), canvas([node("a")])])).toEqual(["error dangling-edge /1/edges/0/target"]);
  });

  it("quotes a numeric id wherever it is written", () => {
    const make = (id, handle) =>
      canvas([node(id), node("b", {}, { parentId: id })], [{ id: "e", source: id, sourceHandle: handle, target: "b" }]);
    expect(findingsOf(make(7, 0))).toMatchObject([
      { rule: "numeric-id", pointer: "/nodes/0/id", fixes: [{ result: make("7", 0) }] },
      { rule: "numeric-id", pointer: "/edges/0/sourceHandle", fixes: [{ result: make(7, "0") }] },
    ]);
    expect(summary(canvas([node("1"), node("b")], [{ id: 5, source: 1, target: "b" }]))).toEqual([
      "warning numeric-id /edges/0/source",
    ]);
  });

  it("allows loops and any handle, unless the node lists its handles", () => {
    const loop = [{ id: "e", source: "a", sourceHandle: "out", target: "a" }];
    expect(summary(canvas([node("a")], loop))).toEqual([]);
    const listed = node("a", {}, { handles: [{ id: "result", type: "source" }] });
    expect(summary(canvas([listed], loop))).toEqual(["error unknown-handle /edges/0/sourceHandle"]);
  });
});

describe("editing", () => {
  it("removes the library's state, and keeps sizes and the application's data", () => {
    const lean = node("a", { selected: true, measured: 1 }, { width: 1, height: 2 });
    const full = { ...lean, selected: true, dragging: false, measured: { width: 1 }, positionAbsolute: position };
    expect(convert(JSON.stringify(canvas([full], []))).text).toBe(JSON.stringify(canvas([lean], [])));
  });

  it("follows an id into handles only where all are built from ids", () => {
    const make = (id, sourceHandle, targetHandle) =>
      JSON.stringify(canvas([node(id), node("2")], [{ id: "e", source: id, sourceHandle, target: "2", targetHandle }]));
    expect(rename(make("1", "right-1", "2:left"), "1", "first").text).toBe(make("first", "right-first", "2:left"));
    expect(rename(make("1", "slot-1", "slot-0"), "1", "first").text).toBe(make("first", "slot-1", "slot-0"));
  });

  it("follows an id into data.id, and into nothing else in data", async () => {
    const make = (id) => JSON.stringify(canvas([node(id, { id, count: "1" })], []));
    expect(rename(make("1"), "1", "first").text).toBe(make("first"));
    const { text } = await exportWorkflow(make("1"), { context: "clone", nodes: ["1"] });
    expect(JSON.parse(text).nodes[1].data).toEqual({ id: "2", count: "1" });
  });
});
