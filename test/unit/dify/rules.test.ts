import { describe, expect, test } from "vitest";
import { check, fix } from "../../../server/src";
import { findingsOf } from "../../support/harness";
import { toYaml } from "../../support/yaml-layouts";
import { aggregator, answer, app, chain, container, edge, ifElse, llm, node } from "./build";
import { path, start, template, variable } from "./build";

const said = (value) => findingsOf(value).map(({ severity, rule }) => `${severity} ${rule}`);
const fixed = (value) => JSON.parse(fix(JSON.stringify(value), { unsafe: true }).text);

/** A chatflow in which these nodes lie in a row between the start and the reply. */
const through = (nodes, reply = "Done", workflow = {}) =>
  app([start(), ...nodes, answer("9", reply)], path("1", ...nodes.map(({ id }) => id), "9"), workflow);

const changed = (value, change) => (change(value, value.workflow.graph), value);

describe("recognition", () => {
  const { workflow } = chain();
  test.each([
    ["a template without kind or version", { app: { mode: "advanced-chat" }, workflow }],
    ["a pipeline", { rag_pipeline: { name: "Index" }, workflow }],
    ["a file that lacks its app", { kind: "app", workflow }],
    ["a file that lacks its workflow", { app: { icon_background: "", icon: "", mode: "workflow" }, kind: "app" }],
    ["an app without a graph", { app: { mode: "chat" }, model_config: { pre_prompt: "" } }],
  ])("%s is Dify's, in YAML and in JSON", (_, value) => {
    expect([toYaml(value), JSON.stringify(value)].map((text) => check(text).dialect)).toEqual(["dify", "dify"]);
  });

  test.each([
    "app:\n  mode: production\n  icon: x\nkind: Deployment\n",
    "app:\n  name: shop\nworkflow:\n  rules: []\n",
    '{ "event": "node_started", "workflow_run_id": "1", "data": { "node_type": "llm" } }',
  ])("%j is not", (text) => {
    expect(check(text)).toEqual({ dialect: undefined, findings: [] });
  });

  test("an app without a graph is silent but for its secrets", () => {
    const chat = (prompt) => ({ app: { mode: "agent-chat" }, kind: "app", model_config: { pre_prompt: prompt } });
    expect(said(chat("Greet {{name}} and {{#404.text#}}"))).toEqual([]);
    expect(said(chat(`Use sk-${"Ab3dE6gH9k".repeat(4)}`))).toEqual(["warning exposed-secret"]);
  });
});

describe("what import refuses", () => {
  const withVariable = (entry) => (value) => (value.workflow.environment_variables = [entry]);
  test.each([
    ["a numeric version", (value) => (value.version = 0.1), "invalid-field"],
    ["a version that is a word", (value) => (value.version = "latest"), "invalid-field"],
    ["no app", (value) => delete value.app, "missing-field"],
    ["no mode", (value) => delete value.app.mode, "missing-field"],
    ["an unknown mode", (value) => (value.app.mode = "chatflow"), "invalid-field"],
    ["a dependency without a value", (value) => (value.dependencies = [{ type: "marketplace" }]), "missing-field"],
    ["a variable without a name", withVariable({ value: "", value_type: "string" }), "missing-field"],
    ["a null value", withVariable(variable("a", null)), "invalid-field"],
    ["a value of another type", withVariable(variable("a", "3", "number")), "invalid-field"],
  ])("%s", (_, change, rule) => {
    expect(said(changed(chain(), change))).toEqual([`error ${rule}`]);
  });

  test("a start beside a trigger", () => {
    const nodes = [start(), node("2", "trigger-webhook"), node("3", "end", { outputs: [] })];
    expect(said(app(nodes, [edge("1", "3"), edge("2", "3")], {}, "workflow"))).toEqual(["error extra-start"]);
  });

  test("a pipeline without an index", () => {
    const { workflow } = app([node("1", "datasource")], []);
    expect(said({ kind: "rag_pipeline", rag_pipeline: {}, workflow })).toEqual(["error missing-end"]);
  });

  test("a conversation variable's id is given the form of a UUID", () => {
    const value = through([], "Hi", { conversation_variables: [{ ...variable("seen", ""), id: "seen" }] });
    expect([said(value), said(fixed(value))]).toEqual([["warning invalid-field"], []]);
  });

  test("a node of the other mode", () => {
    expect(said(changed(chain(), (value) => (value.app.mode = "workflow")))).toEqual(["warning wrong-app-mode"]);
  });
});

test("quotes are put around what was written, and not around what YAML made of it", () => {
  const text = toYaml(chain()).replace("version: 0.5.0", "version: 0.10").replace("title: The start", "title: no");
  expect(fix(text, { unsafe: true }).text).toMatch(/version: ['"]0\.10['"][^]*title: ['"]no['"]/);
});

describe("branches", () => {
  const leaving = (source, handle) =>
    app([start(), source, answer("9", "Hi")], [edge("1", "2"), edge("2", "9", handle)]);
  const classifier = node("2", "question-classifier", {
    classes: [{ id: "1", name: "Sales" }],
    model: llm("2", "").data.model,
    query_variable_selector: ["sys", "query"],
  });
  const approval = node("2", "human-input", { user_actions: [{ id: "approve", title: "Approve" }] });
  const risky = llm("2", "Hi", { error_strategy: "fail-branch" });

  test.each([
    [ifElse("2", ["1", "topic"]), ["true", "false"], "source"],
    [node("2", "if-else", { conditions: [] }), ["true", "false"], "else"],
    [classifier, ["1"], "2"],
    [approval, ["approve", "__timeout"], "reject"],
    [risky, ["source", "fail-branch"], "success-branch"],
  ])("%# has its own handles and no other", (source, handles, wrong) => {
    expect(handles.flatMap((handle) => said(leaving(source, handle)))).toEqual([]);
    expect(said(leaving(source, wrong))).toEqual(["error unknown-handle"]);
  });

  test("a failure branch of a node that has no such strategy is taken on success", () => {
    expect(said(leaving(llm("2", "Hi"), "fail-branch"))).toEqual(["warning unknown-handle"]);
  });

  test("a new kind of node may have any handle, and any output", () => {
    const value = changed(leaving(node("2", "router"), "left"), (_, { nodes }) => (nodes[2].data.answer = "{{#2.x#}}"));
    expect(said(value)).toEqual(["info unknown-node-type"]);
  });

  test("a repeated edge or edge id is a warning", () => {
    const value = changed(chain(), (_, { edges }) => edges.push(edges[0]));
    expect(said(value)).toEqual(["warning duplicate-id", "warning duplicate-edge"]);
  });
});

describe("references", () => {
  const DEAD = ["404", "text"];
  const tool = (parameters) =>
    node("2", "tool", {
      ...Object.fromEntries(["provider_id", "provider_name", "tool_name", "tool_label"].map((key) => [key, "x"])),
      provider_type: "builtin",
      tool_configurations: {},
      tool_parameters: parameters,
    });
  const request = (data) =>
    node("2", "http-request", {
      authorization: { type: "no-auth" },
      headers: "",
      method: "get",
      params: "",
      url: "/",
      ...data,
    });
  const assigner = (operation) =>
    node("2", "assigner", {
      items: [{ input_type: "variable", operation, value: DEAD, variable_selector: ["conversation", "seen"] }],
      version: "2",
    });
  const withSeen = (each) => through([each], "Hi", { conversation_variables: [variable("seen", "")] });

  test.each([
    llm("2", "{{#404.text#}}"),
    llm("2", "Hi", { context: { enabled: true, variable_selector: DEAD } }),
    llm("2", "Hi", { memory: { query_prompt_template: "{{#env.nothing#}}", window: { enabled: false } } }),
    tool({ query: { type: "variable", value: DEAD } }),
    tool({ query: { type: "mixed", value: "{{#conversation.nothing#}}" } }),
    request({ headers: "X-Topic:{{#sys.quer#}}" }),
    request({ body: { data: [{ file: DEAD, type: "file" }], type: "binary" } }),
    node("2", "list-operator", { filter_by: {}, limit: {}, order_by: {}, variable: DEAD }),
    assigner("append"),
  ])("%# is dead in a setting that is in use", (each) => {
    expect(said(withSeen(each))).toEqual(["error dead-reference"]);
  });

  test.each([
    llm("2", "Hi", { context: { enabled: false, variable_selector: DEAD } }),
    llm("2", "Hi", { variables: [{ value_selector: DEAD, variable: "old" }] }),
    llm("2", "Hi", { prompt_template: [{ edition_type: "jinja2", role: "user", text: "{{#404.text#}}" }] }),
    request({ body: { data: "{{#404.text#}}", type: "none" } }),
    assigner("clear"),
  ])("%# is a hint in one that is switched off", (each) => {
    expect(said(withSeen(each))).toEqual(["hint dead-reference"]);
  });

  test.each([
    llm("2", "{{#context#}} {{#histories#}} {{ name }} {{#1.sys.query#}} {{#节点.变量#}} {{user.name}}"),
    llm("2", "Hi", { desc: "{{#404.text#}}" }),
    template("2", "{% raw %}{{#1.topic#}}{% endraw %}", ["1", "sys.files"], []),
    tool({ list: { type: "constant", value: DEAD } }),
  ])("%# is no fault", (each) => {
    expect(said(through([each]))).toEqual([]);
  });

  test("a tool's parameter that is a bare text is wrapped", () => {
    const [bare, wrapped] = ["{{#1.topic#}}", { type: "mixed", value: "{{#1.topic#}}" }].map((query) =>
      through([tool({ query })]),
    );
    expect([said(bare), fixed(bare)]).toEqual([["warning invalid-field"], wrapped]);
  });

  test("an aggregator goes on to its next variable", () => {
    expect(said(through([aggregator("2", DEAD, ["1", "topic"])]))).toEqual(["warning dead-reference"]);
  });

  test("a system variable that is not known may be new, and a workflow has no query", () => {
    expect(said(through([], "{{#sys.locale#}}"))).toEqual(["info dead-reference"]);
    const end = node("9", "end", { outputs: [{ value_selector: ["sys", "query"], variable: "out" }] });
    expect(said(app([start(), end], path("1", "9"), {}, "workflow"))).toEqual(["warning dead-reference"]);
  });

  test("a node's kind or title in the place of its id is changed to the id", () => {
    const value = through([llm("2", "{{#start.topic#}}", { title: "Draft" })], "{{#Draft.text#}}");
    expect(fixed(value)).toEqual(through([llm("2", "{{#1.topic#}}", { title: "Draft" })], "{{#2.text#}}"));
  });

  test("an output is certainly absent only from a node that declares them all", () => {
    expect(said(through([llm("2", "{{#1.subject#}}")], "{{#2.output#}}"))).toEqual([
      "error undeclared-output",
      "warning undeclared-output",
    ]);
  });

  test("a model's output is its text, unless the name is a slip for another", () => {
    const reading = (output) => through([llm("2", "Hi")], `{{#2.${output}#}}`);
    expect([fixed(reading("output")), fixed(reading("usgae"))]).toEqual([reading("text"), reading("usage")]);
  });

  test("an id with a hyphen is at fault only in a text, and is renamed", () => {
    const flow = (id, reply) => through([llm(id, "Hi"), template("3", "{{ v0 }}", [id, "text"])], reply);
    expect(said(flow("my-llm", "Hi"))).toEqual([]);
    expect(said(flow("my-llm", "{{#my-llm.text#}}"))).toEqual(["error malformed-reference"]);
    expect(fixed(flow("my-llm", "{{#my-llm.text#}}"))).toEqual(flow("my_llm", "{{#my_llm.text#}}"));
  });

  test("a node on a parallel branch may not have finished", () => {
    const nodes = [start(), llm("2", "Hi"), answer("9", "{{#2.text#}}")];
    expect(said(app(nodes, [edge("1", "2"), edge("1", "9")]))).toEqual(["warning unready-reference"]);
  });
});

describe("containers", () => {
  const iteration = (reply = "{{#2.output#}}", inner = ["2", "item"]) => {
    const selectors = { iterator_selector: ["sys", "files"], output_selector: ["3", "output"] };
    const nodes = container("2", "iteration", selectors, [template("3", "{{ v0 }}", inner)]);
    return app([start(), ...nodes, answer("9", reply)], [...path("1", "2", "9"), edge("2start", "3")]);
  };

  test("an old body that begins at an ordinary child is sound", () => {
    const old = changed(iteration(), (_, { nodes, edges }) => {
      nodes[1].data.start_node_id = "3";
      nodes.splice(2, 1);
      edges.pop();
    });
    expect([said(iteration()), said(old)]).toEqual([[], []]);
  });

  test("the values of a round stay inside it, and the whole output outside", () => {
    expect(said(iteration("{{#2.item#}}"))).toEqual(["warning undeclared-output"]);
    expect(said(iteration("Hi", ["2", "output"]))).toEqual(["warning undeclared-output"]);
    expect(said(iteration("{{#3.output#}}"))).toEqual(["warning unready-reference"]);
  });

  test.each([
    ["an edge to its own marker", ({ edges }) => edges.push(edge("2", "2start")), "error"],
    ["an edge back from its body", ({ edges }) => edges.push(edge("3", "2")), "error"],
    ["an empty start", ({ nodes }) => (nodes[1].data.start_node_id = ""), "error"],
    ["a start that is gone", ({ nodes }) => (nodes[1].data.start_node_id = "404"), "error"],
    ["a start outside it", ({ nodes }) => (nodes[1].data.start_node_id = "9"), "error"],
    ["a child without a parentId", ({ nodes }) => delete nodes[3].parentId, "warning"],
    ["a child without an iteration_id", ({ nodes }) => delete nodes[3].data.iteration_id, "info"],
  ])("%s is mended", (_, change, severity) => {
    const value = changed(iteration(), (_, graph) => change(graph));
    expect(said(value)).toContain(`${severity} broken-container`);
    expect(fixed(value)).toEqual(iteration());
  });
});

test("node_type is a field's name only in the place of type", () => {
  const code = node("2", "code", {
    code: "x",
    code_language: "python3",
    outputs: { node_type: { type: "string" } },
    variables: [],
  });
  expect(said(through([code]))).toEqual([]);
  const misnamed = JSON.stringify(chain()).replace('"type":"answer"', '"node_type":"answer"');
  expect(JSON.parse(fix(misnamed).text)).toEqual(chain());
});
