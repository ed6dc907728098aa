// Flows as the backend dumps them, and as agents write them.
import { describe, expect, it } from "vitest";
import { check, fix } from "../../../server/src";
import { findingsOf } from "../../support/harness";
import { A, B, component, edge, encode, field, flow, from, into, link, output, summary } from "./build";

const repaired = (value) => JSON.parse(fix(JSON.stringify(value), { unsafe: true }).text);
const [source, target] = [from(A), into(B)];

describe("a flow with no canvas keys", () => {
  const nodes = [A, B].map((id) => ({ id, data: component(id).data }));
  const bare = flow([{ source: A, target: B, data: link().data }], nodes);

  it("is Langflow, and draws only hints", () => {
    expect(check(JSON.stringify(bare)).dialect).toBe("langflow");
    expect(new Set(findingsOf(bare).map(({ severity }) => severity))).toEqual(new Set(["hint"]));
  });

  it("needs a note to be marked as one", () => {
    const note = { id: "note-nnnnn", data: { id: "note-nnnnn", type: "note", node: { template: {} } } };
    const warnings = findingsOf(flow([], [...nodes, note])).filter(({ severity }) => severity !== "hint");
    expect(warnings).toMatchObject([{ severity: "warning", message: expect.stringContaining("noteNode") }]);
  });
});

describe("what the backend reads without a default", () => {
  it.each([
    ["missing-field", (data) => delete data.id],
    ["missing-field", (data) => delete data.node.template._type],
  ])("is a %s that can be supplied (%#)", (rule, damage) => {
    const value = flow([]);
    damage(value.data.nodes[0].data);
    expect(findingsOf(value)).toMatchObject([{ rule, severity: "error", fixes: [{ result: flow([]) }] }]);
  });

  it("includes the outputs and the code", () => {
    expect(summary(flow([], [component(A, {}, { outputs: undefined })]))).toEqual([
      "error missing-field /data/nodes/0/data/node",
    ]);
    const codeless = component(A, { code: undefined });
    expect(summary(flow([], [codeless, component(B)]))).toEqual(["error missing-code /data/nodes/0/id"]);
    expect(summary(flow([], [codeless]))).toEqual(["warning missing-code /data/nodes/0/id"]);
  });
});

describe("an edge's handles", () => {
  const ends = { id: "e", source: A, target: B };

  it.each([
    ["plain names", { sourceHandle: "message", targetHandle: "question" }],
    ["plain names in data", { data: { sourceHandle: "message", targetHandle: "question" } }],
    ["one plain name", { ...link(), targetHandle: "question" }],
    ["the strings", { sourceHandle: encode(source), targetHandle: encode(target) }],
    ["the objects", { data: link().data }],
    ["plain JSON strings", { sourceHandle: JSON.stringify(source), targetHandle: JSON.stringify(target) }],
    ["objects in the strings' place", { sourceHandle: source, targetHandle: target }],
    ["strings in the objects' place", { data: { sourceHandle: encode(source), targetHandle: encode(target) } }],
    [
      "objects with names alone",
      { data: { sourceHandle: { name: "message" }, targetHandle: { fieldName: "question" } } },
    ],
    ["a misspelt name", { sourceHandle: "message", targetHandle: "qestion" }],
  ])("are built from %s", (_, members) => {
    const value = flow([{ ...ends, ...members }]);
    expect(summary(value)).not.toEqual([]);
    expect(repaired(value)).toEqual(flow([link()]));
  });

  it("are one error and one repair", () => {
    expect(findingsOf(flow([{ ...ends, sourceHandle: "message", targetHandle: "question" }]))).toMatchObject([
      { rule: "handle-mismatch", severity: "error", fixes: [{ result: flow([link()]) }] },
    ]);
  });

  it("are built from the names that the editor shows, and for an edge back", () => {
    const nodes = [component(A), component(B, { question: field({ display_name: "Your Question" }) })];
    const back = { id: "back", source: B, sourceHandle: "message", target: A, targetHandle: "item" };
    expect(repaired(flow([{ ...ends, sourceHandle: "message", targetHandle: "Your Question" }, back], nodes))).toEqual(
      flow([link(), edge(from(B), from(A, "item"), { id: "back" })], nodes),
    );
  });

  it("are built from no name only where one pair of ports fits", () => {
    const single = (id, more) => component(id, more, { outputs: [output("message")] });
    const [open, narrow] = [{}, { context: undefined }].map((more) => flow([ends], [single(A), single(B, more)]));
    expect([findingsOf(open)[0].fixes.length, repaired(open)]).toEqual([2, open]);
    expect(repaired(narrow).data.edges).toEqual([link()]);
  });

  it("are an error when the backend finds no type in common", () => {
    expect(summary(flow([edge({ ...source, output_types: ["Text"] }, target)]))).toEqual([
      "error handle-mismatch /data/edges/0/data/sourceHandle/output_types",
    ]);
  });

  it("cannot enter a field that takes no edges", () => {
    const nodes = [component(A), component(B, { question: { type: "int", show: true } })];
    expect(summary(flow([edge(source, { fieldName: "question", id: B, type: "int" })], nodes))).toEqual([
      "error type-mismatch /data/edges/0",
    ]);
  });
});
