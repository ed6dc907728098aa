import { describe, expect, test } from "vitest";
import {
  add,
  check,
  connect,
  convert,
  diff,
  exportWorkflow,
  outline,
  rename,
  requires,
  scrub,
} from "../../../server/src";
import { requireWorkflow } from "../../../server/src/dialects/open";
import { hoverAt } from "../../../server/src/ide/hover";
import { definitionAt, occurrencesAt } from "../../../server/src/ide/navigation";
import { toYaml } from "../../support/yaml-layouts";
import { completed, labels, marked, shown } from "../ide/marked";
import { answer, app, chain, container, edge, llm, node, path, start, template, variable } from "./build";

const json = (value) => JSON.stringify(value, null, 2);
const graphOf = ({ text }) => JSON.parse(text).workflow.graph;

const looping = (id) => {
  const settings = { break_conditions: [], logical_operator: "and", loop_count: 2, loop_variables: [] };
  const [loop, marker, child] = container(id, "loop", settings, [llm("3", `{{#${id}.loop_round#}}`)]);
  return app(
    [
      start(),
      { ...loop, data: { ...loop.data, start_node_id: "first" } },
      { ...marker, id: "first" },
      child,
      node("4", "variable-assigner", { output_type: "string", variables: [[id, "loop_round"]] }),
      llm("5", "Hi", { context: { enabled: false, variable_selector: [id, "loop_round"] }, desc: "{{#2.kept#}}" }),
      answer("9", "Done"),
    ],
    [
      edge("1", id),
      { ...edge("first", "3"), data: { loop_id: id } },
      { ...edge(id, "4"), id: `${id}-source-4-${id}`, targetHandle: id },
      ...path("4", "5", "9"),
    ],
  );
};

const pipeline = (id) => {
  const source = node(id, "datasource", {
    datasource_parameters: { url: { type: "mixed", value: `{{#rag.${id}.url#}}` } },
  });
  const index = node("9", "knowledge-index", {
    chunk_structure: "text_model",
    index_chunk_variable_selector: [id, "content"],
  });
  const { workflow } = app([source, index], path(id, "9"), {
    rag_pipeline_variables: [{ belong_to_node_id: id, variable: "url" }],
  });
  return { kind: "rag_pipeline", rag_pipeline: { name: "Index" }, workflow };
};

describe("rename", () => {
  test.each([looping, pipeline])("follows every record of the node, and leaves prose alone", (make) => {
    expect(JSON.parse(rename(json(make("2")), "2", "again").text)).toEqual(make("again"));
  });

  test.each(["a-b", "env", "shared", "x".repeat(51)])("refuses %s, which a reference could not name", (id) => {
    expect(() => rename(json(chain()), "2", id)).toThrow(/reference/i);
  });
});

describe("building", () => {
  test("a container comes with its marker, and a wire to its child leaves that", () => {
    const withLoop = add(json(chain()), "loop", { id: "again" }).text;
    const filled = add(withLoop, "answer", { id: "say", parent: "again" }).text;
    const wired = connect(filled, "again", "say");
    const { nodes, edges } = graphOf(wired);
    const [loop, marker, child] = nodes.slice(-3);
    expect([loop.data.start_node_id, marker.parentId]).toEqual([marker.id, "again"]);
    expect(child).toMatchObject({ parentId: "again", data: { isInLoop: true, loop_id: "again" } });
    expect(edges.at(-1)).toMatchObject({ source: marker.id, target: "say", data: { loop_id: "again" } });
    expect(connect(wired.text, "again", "say").text).toBe(wired.text);
    expect(() => connect(filled, "say", "3")).toThrow("not in the same iteration or loop");
  });

  test("a branch can be named by its title", () => {
    const text = add(json(chain()), "if-else", { id: "fork" }).text;
    expect(() => connect(text, "fork", "3")).toThrow('"true" or "false"');
    expect(graphOf(connect(text, "fork", "3", { output: "ELSE" })).edges.at(-1)).toMatchObject(
      edge("fork", "3", "false"),
    );
  });

  test("a node made like another file's brings the plugin that it needs", () => {
    const dependency = (name) => ({
      type: "marketplace",
      value: { marketplace_plugin_unique_identifier: `${name}:1.0.0@0a` },
    });
    const like = { ...app([llm("2", "Hi")], []), dependencies: ["acme/search", "acme/models"].map(dependency) };
    expect(JSON.parse(add(json(chain()), "llm", { like: json(like) }).text).dependencies).toEqual([
      dependency("acme/models"),
    ]);
  });

  test("a cloned data source has inputs of its own", async () => {
    const { text } = await exportWorkflow(json(pipeline("2")), { context: "clone", nodes: ["2"] });
    expect([JSON.parse(text).workflow.rag_pipeline_variables.length, check(text).findings]).toEqual([2, []]);
  });

  test("a promoted node reads from the start what it read from those left behind", async () => {
    const part = await exportWorkflow(json(chain()), { context: "subgraph-promote", nodes: ["3"] });
    expect(graphOf(part)).toMatchObject({
      edges: [{ source: "1", target: "3" }],
      nodes: [
        { data: { variables: [{ variable: "topic" }, { variable: "output" }] } },
        { data: { answer: "Here: {{#1.output#}}" } },
      ],
    });
  });
});

test("conversion keeps the size of containers and notes, and is no difference", () => {
  const essential = looping("2");
  essential.workflow.graph.nodes.push(node("8", "", { text: "" }, { height: 80, type: "custom-note", width: 90 }));
  const full = structuredClone(essential);
  const { graph } = full.workflow;
  graph.viewport = { x: 0, y: 0, zoom: 1 };
  for (const each of graph.nodes)
    Object.assign(each, { height: 54, width: 244, ...each, selected: true }).data._children = [];
  Object.assign(graph.edges[1], { type: "custom" }).data.sourceType = "loop-start";
  expect(JSON.parse(convert(json(full)).text)).toEqual(essential);
  expect(diff(json(full), json(essential)).different).toBe(false);
});

test("a drawing shows a model by its name, and a note by its words", () => {
  const text = JSON.stringify({ root: { children: [{ children: [{ text: 'Mind the "gap"' }] }] } });
  const svg = outline(json(app([llm("2", "Hi"), node("8", "", { text }, { type: "custom-note" })], [])), {
    format: "svg",
  });
  expect(svg).toMatch(/>small<[^]*>Mind the/);
});

describe("in an editor", () => {
  const flow = (reply, selector = ["1", "topic"]) =>
    app(
      [start(), template("2", "{{ v0 }}", selector), answer("3", reply), llm("4", "Later")],
      path("1", "2", "3", "4"),
      {
        environment_variables: [variable("region", "north")],
      },
    );

  test("a text is offered what has a value by then", () => {
    const offered = labels(flow("{{#‸"));
    expect(offered).toEqual(expect.arrayContaining(["The start.topic", "sys.query", "env.region"]));
    expect(offered.filter((label) => label.startsWith("The llm"))).toEqual([]);
    for (const typed of ["{{‸", "{{#2.o‸", "{{#‸#}}", "{{#‸}}", "{{‸}}"])
      expect(completed(flow(typed), "The template-transform.output")).toContain('"{{#2.output#}}"');
  });

  test("both are completed in YAML, where an id of digits gets its quotes", () => {
    const { variables } = template("2", "", ["1", "topic"]).data;
    const nodeAfter = (value, label, index) =>
      requireWorkflow(completed(toYaml(value), label)).document.value.workflow.graph.nodes[index];
    expect(nodeAfter(flow("Hi {{#‸"), "env.region", 2).data.answer).toBe("Hi {{#env.region#}}");
    for (const typed of ["‸", "s‸"])
      expect(nodeAfter(flow("Hi", [typed, "topic"]), "1", 1).data.variables).toEqual(variables);
  });

  test("a selector is offered the part at the cursor", () => {
    expect(labels(flow("Hi", ["‸", "topic"]))).toEqual(["1", "sys", "env"]);
    expect(labels(flow("Hi", ["env", "‸"]))).toEqual(["region"]);
  });

  test.each([
    ["{{#‸2.output#}}", /^id: ['"]«2»/, "The template-transform"],
    ["{{#1.top‸ic#}}", /^variable: «topic»/, "Output `topic`"],
    ["{{#env.reg‸ion#}}", /^name: «region»/, "`environment_variables`"],
  ])("%s leads to its definition", (reply, definition, hover) => {
    const [file, offset] = marked(toYaml(flow(reply)));
    expect(shown(file, [definitionAt(file, offset)])[0]).toMatch(definition);
    expect(hoverAt(file, offset).markdown).toContain(hover);
    expect(occurrencesAt(file, offset).length).toBeGreaterThan(1);
  });
});

describe("sharing", () => {
  const KEY = "q7Lm2Xv9Rt4Bn8Kd3Ws6";
  const shared = (secret, ids) => ({
    ...app(
      [
        node("1", "start", { variables: [{ default: secret, label: "Key", type: "text-input", variable: "api_key" }] }),
        node("2", "agent", {
          agent_parameters: {
            api_key: { type: "constant", value: secret },
            token: { type: "mixed", value: "{{#env.key#}}" },
          },
          paramSchemas: [{ name: "pin", type: "secret-input" }],
          provider_name: "acme/search/search",
          tool_configurations: { max_tokens: 100, pin: secret },
          tool_name: "find",
          ...(ids && { credential_id: "7c1d2a90-55e1-4c3b-8f0a-2b6d9e4f1a37" }),
        }),
        node("3", "knowledge-retrieval", {
          dataset_ids: ids ? ["Zm9vYmFyMTIzQmF6NDU2UXV4Nzg5"] : [],
          retrieval_mode: "single",
        }),
        llm("4", "Hi"),
      ],
      [],
      { environment_variables: [variable("key", secret, "secret"), variable("region", "north")] },
    ),
    dependencies: [
      {
        type: "marketplace",
        value: { marketplace_plugin_unique_identifier: `acme/search:1.2.0@${"3fa9".repeat(16)}` },
      },
    ],
  });

  test("secrets are found by position, and ids and checksums are none", () => {
    const secretsIn = (value) => check(json(value)).findings.filter(({ rule }) => rule === "exposed-secret");
    expect([secretsIn(shared(KEY, true)).length, secretsIn(shared("", true))]).toEqual([4, []]);
    expect(JSON.parse(scrub(json(shared(KEY, true))).text)).toEqual(shared("", false));
  });

  test("requires lists plugins, models, tools, knowledge bases and secrets", () => {
    expect(requires(json(shared("", false))).requirements.map(({ kind, name }) => `${kind} ${name}`)).toEqual([
      "package acme/search",
      "model small (acme/models/models)",
      "knowledge-base (to be chosen)",
      "tool find (acme/search/search)",
      "credential key",
    ]);
  });
});
