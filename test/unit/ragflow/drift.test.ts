import { describe, expect, it } from "vitest";
import { check, fix } from "../../../server/src";
import { findingsOf } from "../../support/harness";
import {
  branches,
  brief,
  chain,
  changed,
  dsl,
  formOf,
  loop,
  nodeOf,
  paramsOf,
  STRUCTURE,
  summaryOf,
  team,
} from "./fixtures";

const WRITER = "/components/Agent:Writer";
const MOOD = "/components/Categorize:Mood/obj/params/category_description";
const categoriesOf = (value) => paramsOf(value, "Categorize:Mood").category_description;

const pipeline = (id, form, params) =>
  changed(dsl([["File"], [id, form]], [["File", id]]), (value) => (value.components[id].obj.params = params));

const DRIFTS = {
  "an edge that the engine lacks": [
    changed(chain(), (value) => (value.components["Agent:Writer"].downstream = [])),
    `error graph-drift ${WRITER}/downstream`,
  ],
  "a connection that the canvas lacks": [
    changed(chain(), (value) => value.graph.edges.pop()),
    `error graph-drift ${WRITER}/downstream/0`,
  ],
  "a stale upstream": [
    changed(chain(), (value) => (value.components["Agent:Writer"].upstream = [])),
    `warning graph-drift ${WRITER}/upstream`,
  ],
  "a node without a component": [
    changed(team(), (value) => delete value.components["Message:Sorry"]),
    "error graph-drift /graph/nodes/7/id",
  ],
  "a component without a node": [
    changed(chain(), ({ graph }) => [graph.nodes.pop(), graph.edges.pop()]),
    "error graph-drift /components/Message:Reply",
  ],
  "another operator": [
    changed(chain(), (value) => (value.components["Message:Reply"].obj.component_name = "Email")),
    "error graph-drift /components/Message:Reply/obj/component_name",
  ],
  "another container": [
    changed(
      dsl([["begin"], ["Loop:L"], ["LoopItem:S", {}, "Loop:L"], ["Message:M", {}, "Loop:L"]], []),
      (value) => delete value.components["Message:M"].parent_id,
    ),
    "error graph-drift /components/Message:M/parent_id",
  ],
  "an error branch": [
    changed(team(), (value) => (paramsOf(value, "Agent:Lead").exception_goto = [])),
    "error graph-drift /components/Agent:Lead/obj/params/exception_goto",
  ],
  "a sub-agent that the engine lacks": [
    changed(team(), (value) => paramsOf(value, "Agent:Lead").tools.pop()),
    "error graph-drift /graph/edges/2",
  ],
  "a sub-agent that the canvas lacks": [
    changed(team(), ({ graph }) => [graph.nodes.splice(5, 1), graph.edges.splice(4, 1)]),
    "error graph-drift /components/Agent:Lead/obj/params/tools/1/params/tools/1",
  ],
  "a sub-agent's name": [
    changed(team(), (value) => (nodeOf(value, "Agent:Scout").data.name = "Spy")),
    "warning graph-drift /components/Agent:Lead/obj/params/tools/1/name",
  ],
  "a sub-agent's prompt": [
    changed(team(), (value) => (formOf(value, "Agent:Intern").sys_prompt = "Nap.")),
    "warning graph-drift /components/Agent:Lead/obj/params/tools/1/params/tools/1/params/sys_prompt",
  ],
  "a missing tool": [
    changed(team(), (value) => paramsOf(value, "Agent:Lead").tools.shift()),
    "warning graph-drift /components/Agent:Lead/obj/params/tools",
  ],
  "a value": [
    changed(chain(), (value) => (formOf(value, "Agent:Writer").temperature = 0.9)),
    `warning graph-drift ${WRITER}/obj/params/temperature`,
  ],
  "a value that the copies spell differently": [
    pipeline("TokenChunker:Cut", { delimiters: [{ value: ";" }] }, { delimiters: [] }),
    "warning graph-drift /components/TokenChunker:Cut/obj/params/delimiters",
  ],
  "a Switch's route": [
    changed(branches(), (value) => paramsOf(value, "Switch:Fork").conditions[0].to.push("Message:B")),
    "error graph-drift /components/Switch:Fork/obj/params/conditions/0/to",
  ],
  "a Switch's case": [
    changed(branches(), (value) => paramsOf(value, "Switch:Fork").conditions.shift()),
    "error graph-drift /components/Switch:Fork/obj/params/conditions",
  ],
  "a category's route": [
    changed(branches(), (value) => categoriesOf(value).glad.to.push("Message:B")),
    `error graph-drift ${MOOD}/glad/to/1`,
  ],
  "a category's example": [
    changed(branches(), (value) => (categoriesOf(value).sad.examples = ["low"])),
    `warning graph-drift ${MOOD}/sad/examples/0`,
  ],
  "a category that the engine lacks": [
    changed(branches(), (value) => delete categoriesOf(value).sad),
    "error graph-drift /graph/nodes/2/data/form/items/1/name",
  ],
  "a category that the canvas lacks": [
    changed(branches(), (value) => (categoriesOf(value).calm = { examples: [], to: ["Message:A"] })),
    `error graph-drift ${MOOD}/calm`,
  ],
};

describe("graph-drift", () => {
  it.each([chain, team, branches, loop])("is silent when the copies agree (%#)", (make) => {
    expect(findingsOf(make())).toEqual([]);
  });

  it.each(Object.entries(DRIFTS))("finds %s, and mends either side", (_, [value, expected]) => {
    const findings = findingsOf(value, STRUCTURE);
    expect(brief(findings)).toEqual([expected]);
    const [inComponents, onCanvas] = findings[0].fixes;
    expect(inComponents.result.graph).toEqual(value.graph);
    expect(onCanvas.result.graph).not.toEqual(value.graph);
    expect([...summaryOf(inComponents.result), ...summaryOf(onCanvas.result)]).toEqual([]);
  });

  it("shows both places, and is never fixed automatically", () => {
    const text = JSON.stringify(DRIFTS["a value"][0]);
    const [finding] = check(text).findings;
    expect(finding.message).toContain("0.1 here, 0.9 on the canvas");
    expect(finding.related.map(({ pointer }) => pointer)).toEqual(["/graph/nodes/1/data/form/temperature"]);
    expect(fix(text, { unsafe: true }).text).toBe(text);
  });

  it("redraws a lost Categorize node with its branches", () => {
    const value = changed(branches(), ({ graph }) => graph.nodes.splice(2, 1));
    const findings = findingsOf(value, { rules: { "dangling-edge": "off" } });
    expect(summaryOf(findings[0].fixes.at(-1).result)).toEqual([]);
  });

  const titlesFor = (value) =>
    findingsOf(value)
      .find(({ rule }) => rule === "graph-drift")
      .fixes.map(({ title }) => title);

  it.each([
    [
      "a dead reference in a value",
      changed(chain(), (value) => (formOf(value, "Agent:Writer").sys_prompt = "{Agent:Gone@content}")),
      "Use the components' value on the canvas",
    ],
    [
      "a dead reference in a node",
      changed(dsl([["begin"], ["Message:M", { content: ["{env.gone}"] }]], []), ({ graph }) => graph.nodes.pop()),
      "Remove the node from the components, with any references to it",
    ],
    [
      "a dead route",
      changed(branches(), (value) => paramsOf(value, "Switch:Fork").end_cpn_ids.push("Message:Gone")),
      "Use the canvas's routes in the components",
    ],
    [
      "the loss of a branch's only destination",
      changed(branches(), (value) => delete value.components["Message:A"]),
      "Add the node to the components",
    ],
    [
      "an edge across a container's boundary",
      changed(loop(), (value) => delete value.components["Message:Inner"].parent_id),
      "Use the canvas's container in the components",
    ],
  ])("offers only the side that does not spread %s", (_, value, title) => {
    expect(titlesFor(value)).toEqual([title]);
  });

  it("takes the references to a node away with it", () => {
    const [{ fixes }] = findingsOf(changed(chain(), (value) => delete value.components["Agent:Writer"]));
    expect(formOf(fixes[1].result, "Message:Reply").content).toEqual([""]);
    expect(summaryOf(fixes[1].result)).toEqual([]);
  });

  it("does not offer an edge to nothing, or one that closes a cycle", () => {
    for (const id of ["Message:Gone", "Agent:Writer"]) {
      const value = changed(chain(), ({ components }) => components["Message:Reply"].downstream.push(id));
      expect(findingsOf(value).map(({ fixes }) => fixes.map(({ title }) => title))).toEqual([
        ["Remove the connection from the components"],
      ]);
    }
  });

  it("never shows the text that differs", () => {
    const value = changed(
      team("one-secret"),
      (each) => (formOf(each, "Agent:Scout").tools[0].params.api_key = "two-secret"),
    );
    const { findings } = check(JSON.stringify(value));
    expect(findings.map(({ rule }) => rule)).toContain("graph-drift");
    expect(JSON.stringify(findings)).not.toMatch(/(one|two)-secret/);
  });

  it.each([
    [
      "tool ids",
      changed(team(), (value) => paramsOf(value, "Agent:Lead").tools.forEach((tool) => (tool.id = "Old:Id"))),
    ],
    ["keys on one side", changed(chain(), (value) => (formOf(value, "begin").mode = "conversational"))],
    ["order", changed(branches(), (value) => value.components["Switch:Fork"].downstream.reverse())],
    [
      "values left by a run",
      pipeline("CodeExec:Sum", { outputs: { n: { value: "" } } }, { outputs: { n: { value: 3 } } }),
    ],
    ["numbers held as text", pipeline("Retrieval:Find", { top_n: "8" }, { top_n: 8 })],
    ["an unknown operator's form", pipeline("Future:New", { tags: [{ value: "a" }] }, { tags: ["a"] })],
    ["percentages", pipeline("Splitter:Cut", { overlapped_percent: 7 }, { overlapped_percent: 0.07 })],
    ["a Parser's layout", pipeline("Parser:Read", { setups: [{ fileFormat: "pdf" }] }, { setups: { pdf: {} } })],
    [
      "an operator's old name",
      changed(pipeline("Splitter:Cut", {}, {}), (value) => (nodeOf(value, "Splitter:Cut").data.label = "TokenChunker")),
    ],
  ])("is silent about %s", (_, value) => {
    expect(summaryOf(value)).toEqual([]);
  });
});
