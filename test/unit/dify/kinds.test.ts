// Triggers, forms and agents, of which the corpus has no sample.
import { describe, expect, test } from "vitest";
import { connect, fix, rename, requires, scrub } from "../../../server/src";
import { findingsOf } from "../../support/harness";
import { answer, app, container, edge, ifElse, llm, node, path, start } from "./build";

const said = (value) => findingsOf(value).map(({ severity, rule }) => `${severity} ${rule}`);
const json = (value) => JSON.stringify(value);

/** A chatflow in which the node "2" lies between the start and the reply. */
const around = (middle, handle = "source", reply = "Done") =>
  app([start(), middle, answer("9", reply)], [edge("1", "2"), edge("2", "9", handle)]);

describe("triggers", () => {
  const from = (type, data, ...names) => {
    const outputs = names.map((variable) => ({ value_selector: ["1", variable], variable }));
    return app([node("1", type, data), node("9", "end", { outputs })], path("1", "9"), {}, "workflow");
  };

  test("a webhook gives its headers, parameters and body, and nothing else", () => {
    const hook = { body: [{ name: "order" }], headers: [{ name: "X-Shop" }], params: [{ name: "page" }] };
    expect(said(from("trigger-webhook", hook, "order", "X_Shop", "page", "_webhook_raw", "sys.app_id"))).toEqual([]);
    expect(said(from("trigger-webhook", hook, "customer"))).toEqual(["warning undeclared-output"]);
  });

  test.each([
    ["trigger-webhook", { body: { order: "object" } }, ["error invalid-field"]],
    ["trigger-webhook", { params: [{ name: "page", type: "object" }] }, ["error invalid-field"]],
    ["trigger-schedule", { mode: "cron" }, ["error missing-field"]],
    ["trigger-schedule", { cron_expression: "0 9 * * *" }, ["error missing-field"]],
    ["trigger-schedule", { cron_expression: "", frequency: "daily", mode: "visual" }, []],
    ["trigger-schedule", { cron_expression: "0 9 * * *", mode: "cron" }, []],
  ])("%s with %j", (type, data, expected) => {
    expect(said(from(type, data))).toEqual(expected);
  });
});

describe("a human-input form", () => {
  const form = (data, reply?) =>
    around(node("2", "human-input", { user_actions: [{ id: "ok", title: "OK" }], ...data }), "ok", reply);
  const choice = (source) => ({ inputs: [{ option_source: source, output_variable_name: "size", type: "select" }] });

  test("reads either the options or the selector of a field, whichever its type says", () => {
    const both = { selector: ["404", "sizes"], value: ["small", "large"] };
    expect(said(form(choice({ ...both, type: "constant" })))).toEqual(["hint dead-reference"]);
    expect(said(form(choice({ ...both, type: "variable" })))).toEqual(["error dead-reference"]);
  });

  test("keeps options that look like a selector through a rename", () => {
    const text = json(form(choice({ selector: ["1", "topic"], type: "variable", value: ["1", "2"] })));
    expect(rename(text, "1", "ask").text).toContain('"selector":["ask","topic"],"type":"variable","value":["1","2"]');
  });

  test("gives its fields and the action", () => {
    const data = { ...choice({ type: "constant", value: ["small"] }), form_content: "Size: {{#$output.size#}}" };
    expect(said(form(data, "{{#2.size#}} {{#2.__action_id#}} {{#2.__action_value#}}"))).toEqual([]);
    expect(said(form(data, "{{#2.colour#}}"))).toEqual(["warning undeclared-output"]);
  });

  test.each([
    [{ timeout_unit: "minute" }, "invalid-field"],
    [{ user_actions: [{ id: "ok" }] }, "missing-field"],
    [{ inputs: [{ output_variable_name: "size", type: "select" }] }, "missing-field"],
  ])("cannot run with %j", (data, rule) => {
    expect(said(form(data))).toEqual([`error ${rule}`]);
  });
});

describe("an agent", () => {
  const routes = { enabled: true, routes: ["solve", "escalate"].map((id) => ({ id, label: `To ${id}`, name: id })) };
  const packaged = (data, handle?) => ({
    ...around(
      node("2", "agent", {
        agent_binding: { binding_type: "inline_agent", package_ref: "agent_1" },
        agent_node_kind: "dify_agent",
        version: "2",
        ...data,
      }),
      handle,
    ),
    agent_packages: { agent_1: { soul: { model: { model: "small", model_provider: "acme/models/models" } } } },
  });

  test.each([{ agent_output_routes: routes }, { agent_job: { output_routes: routes } }])("%# has routes", (data) => {
    const risky = { ...data, error_strategy: "fail-branch" };
    expect(["solve", "fail-branch"].flatMap((handle) => said(packaged(risky, handle)))).toEqual([]);
    expect(said(packaged(data, "source"))).toEqual(["error unknown-handle"]);
    expect(connect(json(packaged(data, "solve")), "2", "9", { output: "To escalate" }).text).toContain("2-escalate-9");
  });

  test("leaves by its usual handle while its routes are switched off", () => {
    expect(said(packaged({ agent_output_routes: { ...routes, enabled: false } }))).toEqual([]);
  });

  test("needs its package, and the model in that", () => {
    expect(said({ ...packaged({}), agent_packages: {} })).toEqual(["error dead-reference"]);
    expect(requires(json(packaged({}))).requirements).toMatchObject([{ name: "small (acme/models/models)" }]);
  });

  test("follows the renaming of a node whose output it is given", () => {
    const input = (id) => ({ node_id: id, output: "topic", selector: [id, "topic"] });
    const text = json(packaged({ agent_job: { previous_node_output_refs: [input("1")] } }));
    expect(rename(text, "1", "ask").text).toContain(json(input("ask")));
  });

  test("with a strategy takes its parameters by name", () => {
    const strategy = { agent_strategy_label: "A", agent_strategy_name: "a", agent_strategy_provider_name: "acme/a/a" };
    const given = (parameters) => said(around(node("2", "agent", { ...strategy, agent_parameters: parameters })));
    expect(given({ query: { type: "constant", value: "Hi" } })).toEqual([]);
    expect(given({ query: "Hi" })).toEqual(["error invalid-field"]);
  });
});

test("a search needs the settings of its mode", () => {
  const search = { dataset_ids: ["a"], query_variable_selector: ["1", "topic"], retrieval_mode: "multiple" };
  expect(said(around(node("2", "knowledge-retrieval", search)))).toEqual(["error missing-field"]);
});

test("a knowledge space is required, and scrubbed", () => {
  const text = json(around(node("2", "knowledge-retrieval-v2", { control_space_ids: ["space-7"] })));
  expect(requires(text).requirements).toMatchObject([{ kind: "knowledge-base", name: "space-7" }]);
  expect(scrub(text).text).not.toContain("space-7");
});

test("the user's files go by two names, and the query by one", () => {
  expect(said(around(llm("2", "{{#userinput.files#}} {{#sys.files#}}")))).toEqual([]);
  expect(said(around(llm("2", "{{#userinput.query#}}")))).toEqual(["error dead-reference"]);
});

test("an assigner of neither form is told of the present one", () => {
  const missing = findingsOf(around(node("2", "assigner"))).map(({ message }) => /"(\w+)"/.exec(message)![1]);
  expect(missing.sort()).toEqual(["items", "version"]);
});

test("a comparison in other words is respelt", () => {
  const text = json(around(ifElse("2", ["1", "topic"]), "true")).replace('"is"', '"is not empty"');
  expect(fix(text, { unsafe: true }).text).toContain('"comparison_operator":"not empty"');
});

test("a loop's end works without its loop_id, since it has no outputs to go stale", () => {
  const loop = { break_conditions: [], logical_operator: "and", loop_count: 3 };
  const nodes = [...container("2", "loop", loop, []), node("3", "loop-end", {}, { parentId: "2" })];
  const value = app([start(), ...nodes, answer("9", "Done")], [...path("1", "2", "9"), edge("2start", "3")]);
  expect(said(value)).toEqual(["info broken-container"]);
});

test("a branch whose id was drawn at random is offered by its title", () => {
  const cases = ["true", "6f1c2a9e-3b7d-4e58-9a10-c4d5e6f7a8b9"].map((id) => ({ case_id: id, conditions: [] }));
  const text = json(app([start(), node("2", "if-else", { cases }), answer("9", "Done")], [edge("1", "2")]));
  expect(() => connect(text, "2", "9")).toThrow('Name the output: "true", "ELIF 1" or "false".');
  expect(connect(text, "2", "9", { output: "ELIF 1" }).text).toContain(`"sourceHandle":"${cases[1].case_id}"`);
});
