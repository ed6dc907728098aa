import { describe, expect, it } from "vitest";
import { findingsOf } from "../../support/harness";
import { A, B, component, edge, field, flow, from, into, summary } from "./build";

const AT = "/data/nodes/1/data/node/template";
const code = { type: "code", value: 'inputs = [Input(name="size")]' };
/** A node that is wired in, with a field of this kind. */
const having = (entry, name = "size", more = {}) =>
  flow([edge(from(A), into(B))], [component(A), component(B, { code, [name]: { show: true, ...entry } }, more)]);

describe("required fields", () => {
  const required = (more) => field({ required: true, ...more });

  it("warns of an empty one, and fails one that only an edge can fill", () => {
    expect(summary(having(required()))).toEqual([`warning empty-input ${AT}/size/value`]);
    expect(summary(having(required({ type: "other" })))).toEqual([`error missing-input ${AT}/size`]);
    expect(summary(having(required({ type: "other", value: "never read" })))).toEqual([
      `error missing-input ${AT}/size`,
    ]);
  });

  it.each([
    ["has an edge", having(required(), "question")],
    ["is hidden", having(required({ show: false }))],
    ["is 0", having(required({ type: "int", value: 0 }))],
    ["is an empty list", having(required({ type: "other", value: [] }))],
    ["is filled by an agent", having(required({ tool_mode: true }), "size", { tool_mode: true })],
    ["has an upload", having(required({ type: "file", file_path: "a/b.txt" }))],
  ])("passes one that %s", (_, value) => expect(summary(value)).toEqual([]));

  it.each([
    ["size", { password: true }],
    ["size", { type: "file" }],
    ["size", { type: "model" }],
    ["size", { options: [] }],
    ["document_id", {}],
  ])("only hints at %s with %j, which is left to the user", (name, more) => {
    expect(summary(having(required(more), name))).toEqual([`hint empty-input ${AT}/${name}/value`]);
  });

  it("does not leave the address that a component works on to the user", () => {
    expect(summary(having(required({ tool_mode: true }), "video_url"))).toEqual([
      `warning empty-input ${AT}/video_url/value`,
    ]);
  });

  it("warns that the editor drops an edge into a field that an agent fills", () => {
    expect(summary(having(field({ tool_mode: true }), "question", { tool_mode: true }))).toEqual([
      "warning dropped-edge /data/edges/0/data/targetHandle/fieldName",
    ]);
  });

  it("warns of an edge into an advanced field, in the releases that drop it", () => {
    const value = having(field({ advanced: true }), "question");
    const counts = ["1.7.3", "1.10.0"].map((last_tested_version) => summary({ ...value, last_tested_version }).length);
    expect(counts).toEqual([0, 1]);
  });
});

describe("values", () => {
  const choice = { type: "str", _input_type: "DropdownInput", options: ["Ascending", "Descending"] };
  const several = { ...choice, _input_type: "MultiselectInput", list: true };
  const ranged = { range_spec: { min: 1, max: 10 } };

  it.each([
    ["warning", { ...choice, value: "Acsending" }, "Ascending"],
    ["warning", { ...choice, value: 3 }],
    ["error", { ...choice, type: "tab", value: "Acsending" }, "Ascending"],
    ["error", { ...several, value: "Ascending" }],
    ["warning", { type: "slider", ...ranged, value: 11 }, 10],
    ["warning", { type: "int", ...ranged, value: "-1" }, "1"],
    ["error", { type: "int", value: "many" }],
    ["error", { type: "float", value: [1] }],
    ["warning", { type: "bool", value: "false" }, false],
    ["error", { type: "table", value: { a: 1 } }],
    ["warning", { type: "dict", _input_type: "DictInput", value: '{"a": 1}' }],
  ])("gives %s for %j", (severity, entry, repaired) => {
    const [finding, ...others] = findingsOf(having(entry));
    expect([finding, others]).toMatchObject([{ severity, rule: "invalid-value", pointer: `${AT}/size/value` }, []]);
    expect(finding.fixes[0]?.result).toEqual(
      repaired === undefined ? undefined : having({ ...entry, value: repaired }),
    );
  });

  it("corrects one item of several", () => {
    expect(findingsOf(having({ ...several, value: ["Ascending", "Decsending"] }))).toMatchObject([
      { pointer: `${AT}/size/value/1`, fixes: [{ result: having({ ...several, value: choice.options }) }] },
    ]);
  });

  it("gives no error for a field that the code no longer has", () => {
    expect(summary(having({ ...choice, type: "tab", value: "Old" }, "mode"))).toEqual([
      `warning invalid-value ${AT}/mode/value`,
    ]);
  });

  it.each([
    ["size", { ...choice, combobox: true, value: "Ascendin" }],
    ["size", { ...choice, refresh_button: true, value: "Ascendin" }],
    ["size", { ...choice, show: false, value: "Other" }],
    ["size", { ...choice, options: [], value: "Other" }],
    ["model_name", { ...choice, options: ["gpt-4o"], value: "gpt-4.1" }],
    ["agent_llm", { ...choice, value: "SambaNova" }],
    ["size", { ...several, value: [] }],
    ["size", { ...choice, value: ["Ascending"] }],
    ["size", { type: "int", ...ranged, value: 0 }],
    ["size", { type: "int", value: "" }],
    ["size", { type: "float", value: "0.5" }],
    ["size", { type: "int", load_from_db: true, value: "LIMIT" }],
    ["size", { type: "bool", value: "true" }],
  ])("passes %s with %j", (name, entry) => expect(summary(having(entry, name))).toEqual([]));

  it("corrects a type of field that the backend refuses", () => {
    expect(findingsOf(having({ type: "string" }))).toMatchObject([
      { rule: "invalid-field", severity: "error", fixes: [{ result: having({ type: "str" }) }] },
    ]);
  });
});
