import { describe, expect, it } from "vitest";
import { findingsOf } from "../../support/harness";
import { branches, brief, chain, changed, dsl, formOf, inBoth, nodeOf, paramsOf, team, without } from "./fixtures";

const alone = (id, form) => dsl([["begin"], [id, form]], [["begin", id]]);
const found = (value) =>
  findingsOf(JSON.stringify(value)).map(
    ({ severity, rule, pointer }) => `${severity} ${rule} ${pointer.split("/").at(-1)}`,
  );

describe("a node's settings", () => {
  it.each([
    ["Message:M", { content: [] }, "warning empty-input content"],
    ["Invoke:I", { method: "POST" }, "warning missing-input id"],
    ["Invoke:I", { url: "a", timeout: "60" }, "warning invalid-value timeout"],
    ["Agent:A", { tools: [], temperature: 1.5, top_p: "0.3" }, "warning invalid-value temperature"],
    ["Agent:A", { tools: [], prompts: [] }, "warning empty-input prompts"],
    ["CodeExec:C", { lang: "pyhton" }, "warning invalid-value lang"],
    ["Google:G", { api_key: "" }, "hint empty-input api_key"],
    ["CodeExec:C", { lang: "rust" }],
    ["Retrieval:R", { kb_ids: [] }],
    ["Switch2:New", {}, "info unknown-node-type label"],
    ["Loop:L", {}, "error broken-container id"],
    ["VariableAggregator:V", { groups: [{ group_name: "g", variables: [] }] }, "warning unusable-setting variables"],
    [
      "VariableAssigner:V",
      { variables: [{ variable: "env.tone", operator: "add" }] },
      "warning unusable-setting operator",
    ],
  ])("judges %s %j", (id, form, ...expected) => {
    expect(found(alone(id, form))).toEqual(expected);
  });

  it("corrects both copies", () => {
    const [{ fixes }] = findingsOf(alone("CodeExec:C", { lang: "pyhton" }));
    expect(fixes[0].result).toEqual(alone("CodeExec:C", { lang: "python" }));
  });

  it("judges the engine's copy where the two differ", () => {
    const lacking = changed(chain(), (value) => delete paramsOf(value, "Message:Reply").content);
    expect(found(lacking)).toEqual(["warning unusable-setting params"]);
    const percent = changed(
      alone("TokenChunker:T", { overlapped_percent: 20 }),
      (value) => (paramsOf(value, "TokenChunker:T").overlapped_percent = 0.2),
    );
    expect(found(percent)).toEqual([]);
  });

  it("judges a tool of a sub-agent, with or without a canvas", () => {
    const make = (depth) =>
      JSON.parse(JSON.stringify(team("")).replaceAll('"api_key":""', `"search_depth":"${depth}"`));
    expect(found(without(make("basci"), "graph"))).toEqual(Array(2).fill("warning unusable-setting search_depth"));
    const [lead] = findingsOf(make("basci"));
    expect(findingsOf(lead.fixes[0].result)[0].fixes[0].result).toEqual(make("basic"));
  });

  it("judges the tests of a Switch", () => {
    const make = (test) =>
      inBoth(branches(), "Switch:Fork", (each) => Object.assign(each.conditions[0].items[0], test));
    expect(findingsOf(make({ operator: ">=" }))).toMatchObject([{ fixes: [{ result: make({ operator: "≥" }) }] }]);
    expect(found(make({ cpn_id: "" }))).toEqual(["warning unusable-setting cpn_id"]);
  });
});

describe("system variables", () => {
  const reading = (name) => alone("Message:M", { content: [`{${name}}`] });

  it.each([
    ["sys.user_id", "warning missing-global 0"],
    ["sys.chat_template_kwargs", "info missing-global 0"],
    ["sys.session_id", "info missing-global 0"],
    ["sys.webhook_payload.body", "warning dead-reference 0"],
    ["sys.date"],
  ])("judges %s", (name, ...expected) => {
    expect(found(without(reading(name), "graph"))).toEqual(expected);
  });

  it("needs the count of turns only in globals of the file's own", () => {
    const value = changed(chain(), ({ globals }) => delete globals["sys.conversation_turns"]);
    expect(findingsOf(value)).toMatchObject([{ pointer: "/globals", fixes: [{ result: chain() }] }]);
    expect(found(without(reading("sys.user_id"), "globals"))).toEqual([]);
  });
});

describe("what one copy lacks", () => {
  it("builds the components", () => {
    const [{ fixes }] = findingsOf(without(branches(), "components", "path"));
    expect(fixes[0].result).toEqual(branches());
  });

  it("restores a form, or the setting that it cannot do without", () => {
    const formless = changed(chain(), (value) => delete nodeOf(value, "begin").data.form);
    const partial = changed(chain(), (value) => delete formOf(value, "Agent:Writer").llm_id);
    for (const value of [formless, partial])
      expect(findingsOf(value)).toMatchObject([{ rule: "missing-form", fixes: [{ result: chain() }] }]);
  });

  it("gives each tool an id of its own", () => {
    const tool = (id) => ({ component_name: "Wikipedia", id, params: {} });
    const value = changed(team(), (each) => {
      formOf(each, "Agent:Scout").tools = [tool(), tool("a"), tool("a")];
      delete each.components;
    });
    const findings = findingsOf(value, { rules: { "missing-components": "off" } });
    expect(brief(findings)).toEqual(
      ["0", "2/id"].map((at) => `info unidentified-tool /graph/nodes/3/data/form/tools/${at}`),
    );
    const ids = findings.map(({ fixes }, index) => formOf(fixes[0].result, "Agent:Scout").tools[index * 2].id);
    expect(ids).toEqual(["Wikipedia:Tool1", "Wikipedia:Tool2"]);
  });
});
