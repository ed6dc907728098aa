import { describe, expect, it } from "vitest";
import { check, convert, fix } from "../../../server/src";
import { requireWorkflow } from "../../../server/src/dialects/open";
import { findingsOf } from "../../support/harness";
import {
  branches,
  brief,
  chain,
  changed,
  dsl,
  formOf,
  inBoth,
  loop,
  LOOP_EDGES,
  LOOP_NODES,
  nodeOf,
  paramsOf,
  STRUCTURE,
  summaryOf,
  team,
  without,
} from "./fixtures";

describe("file shapes", () => {
  const legacy = dsl(
    [["begin"], ["Answer:Ask"], ["Generate:Say"]],
    [
      ["begin", "Answer:Ask", "b"],
      ["Answer:Ask", "Generate:Say", "c"],
      ["Generate:Say", "Answer:Ask", "b"],
    ],
  );

  it.each([
    ["a full DSL", chain(), []],
    ["a template", { id: 1, title: { en: "T" }, dsl: chain() }, []],
    [
      "a partial DSL",
      without(chain(), "components", "history", "path", "retrieval"),
      ["info missing-components /graph"],
    ],
    ["a bare graph", chain().graph, ["info missing-components /nodes", "info imports-empty /nodes"]],
    ["components alone", without(loop(), "graph"), []],
    [
      "components whose round leads back to its start",
      without(dsl(LOOP_NODES, [...LOOP_EDGES, ["Message:Inner", "IterationItem:Start"]]), "graph"),
      [],
    ],
    ["a pipeline, which has no history", without(dsl([["File"]], []), "graph", "history", "retrieval", "globals"), []],
    ["a legacy file, which loops", { dsl: { ...legacy, answer: [], reference: [] } }, []],
  ])("reads %s", (_, value, expected) => {
    expect(check(JSON.stringify(value)).dialect).toBe("ragflow");
    expect(brief(findingsOf(value))).toEqual(expected);
  });

  it("leaves other files with components alone", () => {
    expect(check('{"components": {"a": {"component_name": "x"}}, "graph": {"nodes": []}}').dialect).toBeFalsy();
  });

  it("recognises a file that is cut short", () => {
    const { dialect, findings } = check(JSON.stringify(chain()).slice(0, 300));
    expect([dialect, findings[0].rule]).toEqual(["ragflow", "syntax-error"]);
  });

  it("makes a bare graph importable, but only when asked", () => {
    const { graph } = chain();
    expect(findingsOf(graph).at(-1).fixes[0].result.graph).toEqual(graph);
    expect(fix(JSON.stringify(graph), { unsafe: true }).text).toBe(JSON.stringify(graph));
  });

  it("checks the wiring of components alone", () => {
    const value = without(branches(), "graph");
    paramsOf(value, "Switch:Fork").end_cpn_ids = ["Categorize:Mod"];
    value.components["Message:A"].downstream = ["Switch:Fork"];
    expect(
      findingsOf(value)
        .map(({ rule }) => rule)
        .sort(),
    ).toEqual(["cycle", "dangling-edge"]);
  });
});

describe("Switch routes", () => {
  it("reports a route to nothing in both copies, and removes it from both", () => {
    const findings = findingsOf(
      inBoth(branches(), "Switch:Fork", (each) => each.conditions[0].to.push("Message:Gone")),
    );
    expect(brief(findings)).toEqual([
      "error dead-route /graph/nodes/1/data/form/conditions/0/to/1",
      "error dead-route /components/Switch:Fork/obj/params/conditions/0/to/1",
    ]);
    expect(findings[0].fixes[0].result).toEqual(branches());
  });

  it("corrects a typo to where the edge goes", () => {
    const value = inBoth(branches(), "Switch:Fork", (each) => (each.end_cpn_ids = ["Categorize:Mod"]));
    expect(findingsOf(value).find(({ rule }) => rule === "dead-route").fixes[0].result).toEqual(branches());
  });

  it("reports edges on the wrong case, and redraws them all at once", () => {
    const value = changed(
      branches(),
      ({ graph: { edges } }) => ([edges[1].sourceHandle, edges[2].sourceHandle] = ["Case 2", "Case 1"]),
    );
    const findings = findingsOf(value);
    expect(brief(findings)).toEqual(
      [0, 1].map((index) => `error route-mismatch /graph/nodes/1/data/form/conditions/${index}/to`),
    );
    const [redrawn, rerouted] = findings[0].fixes.map(({ result }) => result);
    expect(summaryOf(redrawn)).toEqual([]);
    expect(redrawn.components).toEqual(value.components);
    expect(paramsOf(rerouted, "Switch:Fork").conditions[0].to).toEqual(["Message:B"]);
  });

  it("moves an edge from an unknown case only to the case that leads there", () => {
    const findings = findingsOf(changed(branches(), ({ graph }) => (graph.edges[2].sourceHandle = "Case 3")));
    const { fixes } = findings.find(({ rule }) => rule === "unknown-handle");
    expect(fixes.map(({ title }) => title)).toEqual(['Change to "Case 2"', "Remove this edge"]);
    expect(fixes[0].result).toEqual(branches());
  });

  it("reports a branch that leads nowhere, and a node with no branch", () => {
    const items = [{ name: "x", uuid: "u", examples: [] }];
    expect(
      summaryOf(dsl([["begin"], ["Switch:S", { conditions: [], end_cpn_ids: [] }], ["Categorize:C", { items }]], [])),
    ).toEqual([
      "error empty-route /graph/nodes/1/id",
      "error empty-route /graph/nodes/1/data/form/end_cpn_ids",
      "error empty-route /graph/nodes/2/data/form/items/0/name",
    ]);
  });

  it("offers no fix that leaves a branch leading nowhere", () => {
    const astray = changed(branches(), ({ graph }) => (graph.edges[4].target = "Retrieval:Deleted"));
    const dead = inBoth(branches(), "Switch:Fork", (each) => (each.end_cpn_ids = ["Retrieval:Deleted"]));
    expect(findingsOf(astray).find(({ rule }) => rule === "dangling-edge").fixes).toEqual([]);
    expect(findingsOf(dead).find(({ rule }) => rule === "dead-route").fixes).toEqual([]);
  });

  it("takes a category's name for its handle when it has no uuid", () => {
    const text = JSON.stringify(branches()).replace(/"uuid":"[\w-]+",|uuid-/g, "");
    expect(findingsOf(text)).toEqual([]);
  });
});

describe("containers and the entry", () => {
  it.each([
    [
      "an edge across the boundary",
      dsl(LOOP_NODES, [...LOOP_EDGES, ["Message:Inner", "Message:After"]]),
      "error broken-container /graph/edges/3",
    ],
    ["no start", dsl([["begin"], ["Loop:L"]], []), "error broken-container /graph/nodes/1/id"],
    [
      "two starts",
      dsl([...LOOP_NODES, ["IterationItem:Two", {}, "Iteration:Each"]], LOOP_EDGES),
      "warning broken-container /graph/nodes/5/id",
    ],
    [
      "a parent that is no container",
      dsl([["begin"], ["Message:M", {}, "begin"]], []),
      "error broken-container /graph/nodes/1/parentId",
    ],
    ["an exit outside a Loop", dsl([["begin"], ["ExitLoop:E"]], []), "warning broken-container /graph/nodes/1/id"],
    ["no entry", dsl([["Message:M"]], []), "error missing-entry /graph/nodes"],
    ["an entry under another id", dsl([["Begin:Here"]], []), "error missing-entry /graph/nodes/0/id"],
    [
      "tools without a box",
      dsl([["begin"], ["Agent:A", { tools: [{ component_name: "Google", id: "Google:Web" }] }]], []),
      "info missing-tool-box /graph/nodes/1/id",
    ],
  ])("reports %s", (_, value, expected) => {
    expect(brief(findingsOf(value, STRUCTURE))).toEqual([expected]);
  });
});

describe("general fixes keep the copies alike", () => {
  const line = (...edges) =>
    dsl(
      [["begin"], ["Message:One"], ["Message:Two"]],
      [["begin", "Message:One"], ["Message:One", "Message:Two"], ...edges],
    );
  const twice = changed(line(["Message:One", "Message:Two"]), ({ graph }) => (graph.edges[2].id = "again"));
  const stray = dsl([...LOOP_NODES, ["Message:Lost", {}, "Iteration:Eahc"]], LOOP_EDGES);

  it.each([
    ["cycle", line(["Message:Two", "Message:One"])],
    ["cycle", line(["Message:Two", "Message:Two"])],
    ["dangling-edge", line(["begin", "Message:Tow"])],
    ["duplicate-edge", twice],
    ["duplicate-id", changed(line(), ({ graph }) => graph.nodes.push(graph.nodes[2]))],
    ["unknown-handle", changed(line(), ({ graph }) => (graph.edges[1].sourceHandle = "strat"))],
    ["missing-parent", stray],
  ])("%s", (rule, value) => {
    const findings = findingsOf(value, STRUCTURE);
    expect(findings.map((finding) => finding.rule)).toEqual([rule]);
    expect(findings[0].fixes).not.toEqual([]);
    expect(findings[0].fixes.flatMap(({ result }) => summaryOf(result))).toEqual([]);
  });
});

it("gives a node's left edge, where the file gives its middle", () => {
  const value = changed(loop(), (each) => (nodeOf(each, "Iteration:Each").width = 400));
  const { nodes } = requireWorkflow(JSON.stringify(value)).workflow.graph;
  expect(nodes.slice(0, 2).map(({ position }) => position.x)).toEqual([-100, 100]);
});

describe("conversion", () => {
  const used = () => ({
    ...chain(),
    history: [["user", "Hi"]],
    path: ["begin"],
    globals: { "sys.query": "Hi", "sys.conversation_turns": 2, "sys.files": [], "env.tone": "dry" },
  });
  const essential = (value, options?) =>
    JSON.parse(convert(JSON.stringify(value), { to: "essential", ...options }).text);

  it("removes editor state, and nothing inside a form", () => {
    const clean = inBoth(chain(), "Agent:Writer", (each) => (each.selected = true));
    nodeOf(clean, "begin").width = 200;
    clean.graph.edges[1].data = { own: 1 };
    const full = structuredClone(clean);
    Object.assign(nodeOf(full, "begin"), { selected: true, dragging: false, measured: { width: 1, height: 1 } });
    full.graph.edges[0].data = { isHovered: false };
    full.graph.edges[1].data.isHovered = true;
    expect(essential(full)).toEqual(clean);
  });

  it("empties run state only when unsafe, and keeps its keys", () => {
    expect(brief(findingsOf(used()))).toEqual(
      ["/history", "/path", "/globals/sys.query", "/globals/sys.conversation_turns"].map(
        (at) => `info leftover-run-state ${at}`,
      ),
    );
    expect(essential(used())).toEqual(used());
    expect(essential(used(), { unsafe: true })).toEqual(chain());
  });
});

describe("fields", () => {
  it("takes node_type in settings for the user's data", () => {
    const value = inBoth(chain(), "Agent:Writer", (each) => (each.node_type = "x"));
    nodeOf(value, "begin").node_type = "x";
    expect(
      findingsOf(value)
        .map(({ rule }) => rule)
        .sort(),
    ).toEqual(["bare-node-type", "bare-node-type-in-data", "bare-node-type-in-data"]);
  });

  it("renames node_type in both copies of a setting", () => {
    const withKey = (key) => inBoth(chain(), "Agent:Writer", (each) => (each.extra = { [key]: "x" }));
    expect(findingsOf(withKey("node_type")).map(({ fixes }) => fixes[0].result)).toEqual([
      withKey("node_type_id"),
      withKey("node_type_id"),
    ]);
  });

  it("finds secrets in both copies", () => {
    const findings = findingsOf(team("hunter2hunter2"));
    expect(brief(findings).sort()).toEqual([
      "warning exposed-secret /components/Agent:Lead/obj/params/tools/1/params/tools/0/params/api_key",
      "warning exposed-secret /graph/nodes/3/data/form/tools/0/params/api_key",
    ]);
    expect(findings[0].fixes[0].result).toEqual(team());
    expect(findingsOf(team("YOUR_API_KEY (from the console)"))).toEqual([]);
  });

  it.each([
    ["Invoke:Call", { headers: '{"Authorization": "Bearer abc123"}' }, 2],
    ["Invoke:Call", { headers: '{"Accept": "*/*", "Authorization": "Bearer {env.tone}"}' }, 0],
    ["ExeSQL:Ask", { password: "hunter2" }, 2],
    ["Webhook:In", { security: { token: { token_header: "X-Key", token_value: "abc123" }, jwt: { secret: "s3" } } }, 4],
    ["Future:New", { client_secret: "hunter2", page_token: "next", max_token: "256" }, 2],
    ["CodeExec:Run", { arguments: { token: "env.tone" } }, 0],
  ])("judges the secrets of %s %j", (id, form, count) => {
    expect(summaryOf(dsl([["begin"], [id, form]], []))).toHaveLength(count);
  });

  it("asks for what the engine or the editor would fail without", () => {
    const value = without(chain(), "history");
    delete formOf(value, "Agent:Writer").tools;
    delete value.components["Message:Reply"].obj.params;
    expect(brief(findingsOf(value)).sort()).toEqual([
      "error missing-field /components/Message:Reply/obj",
      "warning missing-field ",
      "warning missing-field /graph/nodes/1/data/form",
    ]);
  });
});
