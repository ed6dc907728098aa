import { describe, expect, it } from "vitest";
import { check, convert, deleteNodes, exportWorkflow, outline, rename } from "../../../server/src";
import { requireWorkflow } from "../../../server/src/dialects/open";
import { completionsAt } from "../../../server/src/ide/completion";
import { findingsOf } from "../../support/harness";
import { A, B, component, edge, encode, field, flow, from, into, link, output, summary } from "./build";

describe("recognition", () => {
  it.each([
    flow([link()]),
    flow([link()]).data,
    { flows: [flow([link()])] },
    { ...flow([], []), last_tested_version: "1.6.4" },
  ])("takes a flow, its graph alone, a list and an empty flow (%#)", (value) =>
    expect(check(JSON.stringify(value))).toMatchObject({ dialect: "langflow", findings: [] }),
  );
});

describe("handles", () => {
  it("compares them after parsing", () => {
    const { id, ...rest } = from(A);
    expect(summary(flow([link({ sourceHandle: encode({ id, ...rest }).replaceAll(",", ", ") })]))).toEqual([]);
  });

  const misspelt = into(B, "qestion");
  const objects = (targetHandle) => ({ data: { sourceHandle: from(A), targetHandle } });
  const both = (handle) => ({ targetHandle: encode(handle), ...objects(handle) });
  it.each([
    ["a misspelt field", both(misspelt), "error unknown-handle /data/edges/0/data/targetHandle/fieldName"],
    ["a misspelt string", { targetHandle: encode(misspelt) }, "error unknown-handle /data/edges/0/targetHandle"],
    ["a misspelt object", objects(misspelt), "error unknown-handle /data/edges/0/data/targetHandle/fieldName"],
    [
      "a misspelt node",
      { ...both(into("Modl-bbbbb")), target: "Modl-bbbbb" },
      "error dangling-edge /data/edges/0/target",
    ],
    ["two fields", { targetHandle: encode(into(B, "context")) }, "error handle-mismatch /data/edges/0/targetHandle"],
    ["another id", objects(into("Model-ccccc")), "error handle-mismatch /data/edges/0/data/targetHandle/id"],
    ["an unreadable string", { targetHandle: "{œfield" }, "error handle-mismatch /data/edges/0/targetHandle"],
    ["a missing object", objects(undefined), "error handle-mismatch /data/edges/0/data/targetHandle"],
    ["a missing string", { targetHandle: undefined }, "warning handle-mismatch /data/edges/0/targetHandle"],
    [
      "an old type",
      both({ ...into(B), type: "other" }),
      "warning handle-mismatch /data/edges/0/data/targetHandle/type",
    ],
  ])("repairs both copies after %s", (_, damage, expected) => {
    const value = flow([link(damage)]);
    expect(summary(value)).toEqual([expected]);
    expect(findingsOf(value)[0].fixes[0].result).toEqual(flow([link()]));
  });

  it("reports an end that names no port", () => {
    expect(summary(flow([link({ ...objects(undefined), targetHandle: "question" })]))).toEqual([
      "error handle-mismatch /data/edges/0/targetHandle",
    ]);
  });

  const changed = (id, more) => ({ ...component(id), data: { ...component(id).data, ...more } });
  it.each([
    ["a hidden field", [component(A), component(B, { question: field({ show: false }) })], "targetHandle/fieldName"],
    ["another selected output", [changed(A, { selected_output: "item" }), component(B)], "sourceHandle/name"],
    ["another id in a node's data", [changed(A, { id: "Input-other" }), component(B)], "sourceHandle/name"],
  ])("warns that the editor drops an edge for %s", (_, nodes, place) => {
    expect(summary(flow([link()], nodes))).toEqual([`warning dropped-edge /data/edges/0/data/${place}`]);
  });

  it("refuses types with nothing in common, and knows their old names", () => {
    const joining = (given, written, taken) =>
      flow(
        [edge({ ...from(A), output_types: [written] }, { ...into(B), inputTypes: [taken] })],
        [
          component(A, {}, { outputs: [output("message", { types: [given], selected: given })] }),
          component(B, { question: field({ input_types: [taken] }) }),
        ],
      );
    expect(summary(joining("Tool", "Tool", "Message"))).toEqual(["error type-mismatch /data/edges/0"]);
    expect(summary(joining("Tool", "Message", "Message"))).toEqual(["warning type-mismatch /data/edges/0"]);
    expect(summary(joining("JSON", "Data", "Data"))).toEqual([]);
  });

  it("allows an edge into a field that holds code", () => {
    expect(
      summary(
        flow(
          [edge(from(A), { ...into(B), type: "code" })],
          [component(A), component(B, { question: field({ type: "code" }) })],
        ),
      ),
    ).toEqual([]);
  });

  it("reads the handles of early versions", () => {
    const early = (name) => ({
      id: name,
      source: A,
      sourceHandle: `Input|${A}|Text`,
      target: B,
      targetHandle: `Text|${name}|${B}`,
    });
    const nodes = [A, B].map((id) => component(id, { _type: "LLMChain" }, { outputs: undefined }));
    expect(summary(flow([early("question"), early("context")], nodes))).toEqual([]);
    expect(summary(flow([early("qestion")], nodes))).toEqual(["error unknown-handle /data/edges/0/targetHandle"]);
  });

  it("completes the string with the ports that take an edge", () => {
    const template = { size: field({ input_types: undefined }), context: field({ show: false }) };
    const text = JSON.stringify(
      flow([link({ targetHandle: "", data: undefined })], [component(A), component(B, template)]),
    );
    const offset = text.indexOf('"targetHandle":""') + '"targetHandle":"'.length;
    expect(completionsAt(requireWorkflow(text), offset).map((each) => each.text)).toEqual(
      [into(B), from(B, "item")].map(encode),
    );
  });
});

describe("checking", () => {
  it("allows a cycle only through a loop-back target", () => {
    expect(summary(flow([link(), edge(from(B), from(A, "item"))]))).toEqual([]);
    expect(summary(flow([link(), edge(from(B), into(A))]))).toEqual(["error cycle /data/edges/1"]);
  });

  it("only warns of a cycle where a router can end it", () => {
    const router = "ConditionalRouter-ccccc";
    const edges = [edge(from(A), into(router)), edge(from(router), into(A))];
    expect(summary(flow(edges, [component(A), component(router)]))).toEqual(["warning cycle /data/edges/1"]);
  });

  it("checks a prompt's variables against its own fields", () => {
    const prompt = (value) =>
      flow([], [component(A, { template: field({ type: "prompt", value }) }, { custom_fields: { template: [] } })]);
    expect(summary(prompt("{question} {{literal}}"))).toEqual([]);
    expect(findingsOf(prompt("{qestion}"))[0].fixes[0].result).toEqual(prompt("{question}"));
  });

  it("finds passwords, in groups too, but not the names of variables", () => {
    const key = field({ password: true, value: "hunter22" });
    const group = component(B, {}, { flow: flow([], [component(A, { key })]) });
    expect(summary(flow([], [component(A, { key, named: { ...key, load_from_db: true } }), group]))).toEqual([
      "warning exposed-secret /data/nodes/0/data/node/template/key/value",
      "warning exposed-secret /data/nodes/1/data/node/flow/data/nodes/0/data/node/template/key/value",
    ]);
  });

  it.each([256, "256"])("takes the number %j in a password field for no secret", (value) => {
    expect(summary(flow([], [component(A, { max_tokens: { type: "int", password: true, value } })]))).toEqual([]);
  });

  it("tells node_type in a template from node_type on a node", () => {
    expect(summary(flow([], [{ ...component(A, { node_type: field() }), node_type: "x" }])).sort()).toEqual([
      "error bare-node-type /data/nodes/0/node_type",
      "hint bare-node-type-in-data /data/nodes/0/data/node/template/node_type",
    ]);
  });
});

describe("editing", () => {
  const make = (id) =>
    JSON.stringify(flow([edge(from(id), into(B)), edge(from(B), from(id, "item"))], [component(id), component(B)]));

  it("keeps a note's measured size and the chosen outputs", () => {
    const measured = { width: 1, height: 2 };
    const note = { ...component("note-ccccc"), type: "noteNode", measured };
    const full = flow(
      [link({ animated: false, className: "", selected: false })],
      [{ ...component(A), measured }, component(B), note],
    );
    expect(JSON.parse(convert(JSON.stringify(full)).text)).toEqual(flow([link()], [component(A), component(B), note]));
  });

  it("outlines a note with its text", () => {
    const note = { ...component("note-ccccc", {}, { description: "Read me" }), type: "noteNode" };
    expect(outline(JSON.stringify(flow([], [note])))).toContain('text = "Read me"');
  });

  it("renames a node in both copies of its handles and in edge ids", () => {
    expect(rename(make(A), A, "Input-first").text).toBe(make("Input-first"));
  });

  it.each(["Other-aaaaa", "Input-œ", 'Input-"'])("refuses the id %s", (id) => {
    expect(() => rename(make(A), A, id)).toThrow(/Cannot rename/);
  });

  it("deletes a node with its edges", () => {
    expect(JSON.parse(deleteNodes(make(A), [A]).text)).toEqual(flow([], [component(B)]));
  });

  it("clones with fresh ids of the same component", async () => {
    const { text } = await exportWorkflow(make(A), { context: "clone", nodes: [A, B] });
    const { nodes, edges } = JSON.parse(text).data;
    expect(nodes[2].id).toMatch(/^Input-\w{5}$/);
    expect(edges[2]).toEqual(edge(from(nodes[2].id), into(nodes[3].id)));
    expect(findingsOf(text)).toEqual([]);
  });
});
