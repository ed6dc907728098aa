import { describe, expect, it } from "vitest";
import { requireWorkflow } from "../../../server/src/dialects/open";
import { findingsOf } from "../../support/harness";
import { branches, chain, changed, dsl, formOf, paramsOf, team } from "./fixtures";

const OTHERS = [["begin"], ["Splitter:Old"], ["TitleChunker:New"], ["Agent:Writer", { tools: [] }]];
const deadIn = (id, form, more = {}) =>
  findingsOf(JSON.stringify({ ...dsl([...OTHERS, [id, form]], []), ...more }))
    .filter(({ rule, pointer }) => rule === "dead-reference" && pointer.startsWith("/graph"))
    .map(({ severity, text }) => `${severity} ${text}`);

describe("dead-reference", () => {
  it("marks the name in both copies, and corrects both", () => {
    const value = chain();
    formOf(value, "Message:Reply").content = paramsOf(value, "Message:Reply").content = ["{Generate:Writer@content}"];
    const findings = findingsOf(value);
    expect(findings.map(({ text }) => text)).toEqual(["Generate:Writer", "Generate:Writer"]);
    expect(findings[0].message).toContain('Did you mean "Agent:Writer"?');
    expect(findings[0].fixes[0].result).toEqual(chain());
  });

  it.each([
    ['"é\n{{Agent:Gone@structured.a.0}}', ["error Agent:Gone"]],
    ["{sys.qeury} {sys.date} {env.tone} {env.mood}", ["error sys.qeury", "error env.mood"]],
    ["{ Agent:Gone@content }", ["warning Agent:Gone"]],
    ["{TokenChunker:Old@chunks} {Splitter:Old@chunks}", []],
    ["{HierarchicalMerger:New@chunks}", ["warning HierarchicalMerger:New"]],
    ['{Agent:Writer@undeclared} {item} {"a": 1} Agent:Gone@content', []],
    ["me@example.com", []],
  ])("reads the text %j", (text, expected) => {
    expect(deadIn("Message:Say", { content: [text] })).toEqual(expected);
  });

  const GONE = "Agent:Gone@content";

  it.each([
    ["Switch", { conditions: [{ items: [{ cpn_id: GONE, value: "a@b" }] }] }],
    ["Categorize", { query: GONE }],
    ["Iteration", { items_ref: GONE }],
    ["Iteration", { outputs: { all: { ref: GONE } } }],
    ["CodeExec", { arguments: { x: GONE }, script: 'print(f"{sys.argv}")' }],
    ["StringTransform", { split_ref: GONE }],
    ["Agent", { visual_files_var: GONE, llm_id: "model@Vendor", tools: [] }],
    ["Agent", { tools: [{ component_name: "Retrieval", params: { kb_ids: ["0a1b", GONE] } }] }],
    [
      "Loop",
      {
        loop_variables: [
          { input_mode: "variable", value: GONE },
          { input_mode: "constant", value: "a@b" },
        ],
      },
    ],
    ["VariableAggregator", { groups: [{ variables: [{ value: GONE }] }] }],
    [
      "VariableAssigner",
      {
        variables: [
          { operator: "append", parameter: GONE },
          { operator: "set", parameter: "a@b" },
        ],
      },
    ],
    ["TavilySearch", { query: GONE }],
    ["YahooFinance", { stock_code: GONE }],
    ["ExcelProcessor", { input_files: [GONE] }],
    ["ListOperations", { query: "Agent:Gone@第一 group" }],
    ["ListOperations", { query: GONE }],
    ["DataOperations", { query: [{ input: GONE }] }],
  ])("reads the fields of %s that have no braces (%#)", (operator, form) => {
    expect(deadIn(`${operator}:It`, form)).toEqual(["error Agent:Gone"]);
  });

  it.each([
    ["Note", { text: `{${GONE}}` }],
    ["TavilySearch", { query: "me@example.com" }],
    ["Agent", { llm_id: "llama3:latest@Ollama", mcp: [{ tools: { run: { description: "{env.HOME}" } } }], tools: [] }],
    ["StringTransform", { method: "merge", split_ref: GONE }],
    ["UserFillUp", { enable_tips: false, tips: `{${GONE}}` }],
    ["Message", { content: ["{me@host:8080}"] }],
  ])("leaves alone what the engine does not resolve in %s", (operator, form) => {
    expect(deadIn(`${operator}:It`, form)).toEqual([]);
  });

  it("warns of a legacy reference, which needs no output", () => {
    const form = { prompt: "{input} {answer:yes} {Retrieval:OldCatsRun}", query: [{ component_id: "baidu:0" }] };
    expect(deadIn("Generate:Say", form)).toEqual(["warning Retrieval:OldCatsRun", "warning baidu:0"]);
  });

  it("only warns of a variable that is declared but has no value", () => {
    expect(deadIn("Message:Say", { content: ["{env.mood}"] }, { variables: { mood: {} } })).toEqual([
      "warning env.mood",
    ]);
  });

  it("says why a sub-agent cannot be referred to", () => {
    const value = changed(team(), (each) => {
      formOf(each, "Message:Reply").content = paramsOf(each, "Message:Reply").content = ["{Agent:Scout@content}"];
    });
    expect(findingsOf(value)[0].message).toContain("Sub-agents");
  });
});

describe("undeclared-output", () => {
  const saying = (text, begin = {}) =>
    changed(chain(), (value) => {
      formOf(value, "Message:Reply").content = paramsOf(value, "Message:Reply").content = [text];
      Object.assign(formOf(value, "begin"), begin);
    });

  it.each([
    ["{begin@subject} {begin@topic.0}", {}, ["subject", "subject"]],
    ["{begin@body.q}", { mode: "Webhook" }, []],
    ["{Agent:Writer@structured.a} {Agent:Writer@_ERROR}", {}, []],
  ])("reads %s", (text, begin, expected) => {
    expect(findingsOf(saying(text, begin)).map((finding) => finding.text)).toEqual(expected);
  });

  it("corrects a typo in both copies", () => {
    const [finding] = findingsOf(saying("{Agent:Writer@contnet}"));
    expect(finding).toMatchObject({ rule: "undeclared-output", severity: "hint" });
    expect(finding.fixes[0].result).toEqual(chain());
  });
});

describe("completion inside strings", () => {
  function complete(value, path, before) {
    const file = requireWorkflow(JSON.stringify(value));
    const found = file.dialect.completeText(file, path, before);
    return found && [found.start, ...found.items.map(({ text }) => text)];
  }

  it("offers outputs and variables after a brace, in either copy", () => {
    const inForm = complete(chain(), ["graph", "nodes", 2, "data", "form", "content", 0], "So {Age");
    expect(inForm.slice(0, 4)).toEqual([4, "begin@topic", "Agent:Writer@content", "sys.query"]);
    expect(inForm).toContain("env.tone");
    expect(complete(chain(), ["components", "Message:Reply", "obj", "params", "content", 0], "So {Age")).toEqual(
      inForm,
    );
  });

  it("needs no brace in a field that holds one reference", () => {
    expect(complete(branches(), ["graph", "nodes", 2, "data", "form", "query"], "sys.")[0]).toBe(0);
  });

  it("offers nothing in prose, or outside settings", () => {
    expect(complete(chain(), ["graph", "nodes", 2, "data", "form", "content", 0], "{sys.query} and")).toBeUndefined();
    expect(complete(chain(), ["graph", "nodes", 2, "data", "name"], "{")).toBeUndefined();
  });
});
