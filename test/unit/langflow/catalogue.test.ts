import { describe, expect, it } from "vitest";
import { check } from "../../../server/src";
import { requireWorkflow } from "../../../server/src/dialects/open";
import { DIALECTS } from "../../../server/src/dialects/registry";
import { findingsOf } from "../../support/harness";
import { A, B, component, edge, field, flow, from, into, link, summary } from "./build";

const AT = "/data/nodes/1/data/node/template";
const order = field({ options: ["Up", "Down"], value: "Up" });
const dumpOf = (template) => ({
  inputs: { Input: component(A).data.node },
  models: { Model: { ...component(B, template).data.node, display_name: "Large Model" } },
  component_display_names: { model: { display_name: ["Model"] } },
});
const served = (template = { order }) => ({ catalogues: [dumpOf(template)] });
const having = (template, more) => flow([link()], [component(A), component(B, template, more)]);
const ownCode = { code: { type: "code", value: "class Mine(Component): ..." } };

describe("a dump of /api/v1/all", () => {
  const takers = (value) =>
    DIALECTS.filter(({ catalogueForm }) => catalogueForm?.recognise(value)).map(({ name }) => name);

  it("is Langflow's alone, and no workflow", () => {
    expect(takers(dumpOf({}))).toEqual(["langflow"]);
    expect(check(JSON.stringify(dumpOf({ nodes: field() }))).dialect).toBeUndefined();
    for (const other of [flow([]), { KSampler: { input: {} } }, [{ name: "llmChain" }]])
      expect(takers(other)).not.toContain("langflow");
  });

  it("outranks the template of a node with the server's code", () => {
    expect(summary(having({ order }), served())).toEqual([]);
    const widened = having({ order: { ...order, options: ["Left"], value: "Left" }, ordre: field() });
    expect(summary(widened)).toEqual([]);
    expect(summary(widened, served())).toEqual([
      `warning unknown-input ${AT}/ordre`,
      `warning invalid-value ${AT}/order/value`,
    ]);
  });

  it("finds a required field that the template lacks, unless the code gives it a value", () => {
    const needed = field({ type: "other", required: true });
    expect(summary(having({}), served({ needed, order: { ...order, required: true } }))).toEqual([
      "error missing-input /data/nodes/1/id",
    ]);
    const nodes = [component(A), component(B)];
    expect(summary(flow([edge(from(A), into(B, "order"))], nodes), served())).toEqual([
      "error unknown-handle /data/edges/0/data/targetHandle/fieldName",
    ]);
  });

  it("only fills the gaps of a component that changes its fields", () => {
    const options = served({ order: { ...order, real_time_refresh: true } });
    expect(summary(having({ order: { ...order, options: ["Left"], value: "Left" }, more: field() }), options)).toEqual(
      [],
    );
    expect(summary(having({ order: field({ value: "Left" }) }), options)).toEqual([
      `warning invalid-value ${AT}/order/value`,
    ]);
  });

  it("stands aside for a node with other code", () => {
    const template = { ...ownCode, order: field({ value: "Left" }) };
    expect(summary(having(template), served())).toEqual(["info outdated-component /data/nodes/1/data/type"]);
    expect(summary(having(template, { edited: true }), served())).toEqual([]);
  });

  it("tells of a type that the server lacks, unless it is a custom one or has another name there", () => {
    const found = (id, more) => summary(flow([], [component(id, {}, more)]), served({}));
    expect([found("Other-ooooo"), found("Other-ooooo", { edited: true }), found("Large Model-mmmmm")]).toEqual([
      ["info unknown-node-type /data/nodes/0/data/type"],
      [],
      [],
    ]);
  });

  it("supplies code that is missing, and is asked for only then", () => {
    const codeless = having({ code: undefined });
    expect(findingsOf(codeless, served({}))).toMatchObject([{ rule: "missing-code", fixes: [{ result: having({}) }] }]);
    const notesOf = (value, options) => requireWorkflow(JSON.stringify(value), options).workflow.notes;
    expect([notesOf(codeless), notesOf(codeless, served()), notesOf(having({}))]).toEqual([
      [expect.stringContaining("/api/v1/all")],
      undefined,
      undefined,
    ]);
  });
});
