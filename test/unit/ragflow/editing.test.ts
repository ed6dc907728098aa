import { describe, expect, it } from "vitest";
import { check, deleteNodes, downstream, exportWorkflow, rename } from "../../../server/src";
import { branches, chain, changed, dsl, formOf, loop, nodeOf, paramsOf, summaryOf, team, without } from "./fixtures";

const textOf = (value) => JSON.stringify(value, null, 2);
const idsOf = (value) => value.graph.nodes.map(({ id }) => id);
const deleted = (value, ...ids) => JSON.parse(deleteNodes(textOf(value), ids).text);
const exported = async (value, request) => JSON.parse((await exportWorkflow(textOf(value), request)).text);

describe("rename", () => {
  it.each([
    [team(), "Agent:Lead"],
    [team(), "Agent:Intern"],
    [{ ...team(), path: ["begin", "Message:Sorry"] }, "Message:Sorry"],
    [branches(), "Message:B"],
    [without(branches(), "graph"), "Message:B"],
    [loop(), "Iteration:Each"],
    [loop(), "Message:Inner"],
    [
      dsl([["begin"], ["UserFillUp:Ask"], ["CodeExec:Run", { arguments: { x: "UserFillUp:Ask@姓名" } }]], []),
      "UserFillUp:Ask",
    ],
    [dsl([["begin"], ["Email:A"], ["Message:B", { content: ["{Email:A@generate:1}"] }]], []), "Email:A"],
  ])("changes every mention (%#)", (value, id) => {
    expect(rename(textOf(value), id, `${id}2`).text).toBe(textOf(value).replaceAll(id, `${id}2`));
  });

  it("leaves longer ids, prose and notes", () => {
    const content = ["{Message:A@content} {Message:AB@content} Message:A"];
    const value = dsl(
      [["begin"], ["Message:A"], ["Message:AB", { content }], ["Note:N", { text: "{Message:A@content}" }]],
      [],
    );
    const after = JSON.parse(rename(textOf(value), "Message:A", "Message:Z").text);
    expect(paramsOf(after, "Message:AB").content).toEqual(["{Message:Z@content} {Message:AB@content} Message:A"]);
    expect(formOf(after, "Note:N")).toEqual(formOf(value, "Note:N"));
  });

  it.each([
    ["begin", "Begin:Here", /starts at/],
    ["Agent:Writer", "File", /entry node/],
    ["Agent:Writer", "Agent:My Writer", /only letters/],
    ["Agent:Writer", "Author", /"Agent:Author"/],
    ["Agent:Writer", "Agent:", /needs a name/],
  ])("refuses %s to %s", (id, newId, reason) => {
    expect(() => rename(textOf(chain()), id, newId)).toThrow(reason);
  });
});

describe("delete", () => {
  it("takes an agent's sub-agents and tools, and lists the dead references", () => {
    const { text, notes } = deleteNodes(textOf(team()), ["Agent:Lead"]);
    const after = JSON.parse(text);
    expect(idsOf(after)).toEqual(["begin", "Message:Reply", "Message:Sorry"]);
    expect(Object.values(after.components).flatMap((each) => [...each.downstream, ...each.upstream])).toEqual([]);
    expect(notes.filter((note) => note.endsWith("[dead-reference]"))).toHaveLength(2);
  });

  it("takes a sub-agent out of its owner's tools, and a target out of the error branch and the path", () => {
    const after = deleted({ ...team(), path: ["Message:Sorry"] }, "Agent:Scout", "Message:Sorry");
    expect(JSON.stringify(after)).not.toMatch(/Scout|Intern|Sorry/);
    expect(summaryOf(after)).toEqual([]);
  });

  it("clears routes in both copies, and without a canvas", () => {
    for (const value of [branches(), without(branches(), "graph")]) {
      const after = deleted(value, "Message:A");
      expect(JSON.stringify(after)).not.toContain("Message:A");
      expect(summaryOf(after).map((line) => line.split(" ")[1])).toEqual(["empty-route", "empty-route"]);
    }
  });

  it("lists the branches that it leaves leading nowhere", () => {
    expect(deleteNodes(textOf(branches()), ["Message:B"]).notes).toEqual([
      expect.stringMatching(/"Case 2".*\[empty-route]$/),
      expect.stringMatching(/"sad".*\[empty-route]$/),
    ]);
  });

  it("takes a container's children, but keeps the entry and a lone start", () => {
    expect(Object.keys(deleted(loop(), "Iteration:Each").components)).toEqual(["begin", "Message:After"]);
    expect(() => deleted(loop(), "begin")).toThrow(/cannot be deleted/);
    expect(() => deleted(loop(), "IterationItem:Start")).toThrow(/only with it/);
  });
});

it("follows a router's own routes when there is no canvas", () => {
  const value = changed(
    without(branches(), "graph"),
    ({ components }) => (components["Categorize:Mood"].downstream = []),
  );
  expect(downstream(textOf(value), ["Categorize:Mood"])).toEqual(["Message:A", "Message:B"]);
});

describe("clone", () => {
  const clone = async (value, ...nodes) => {
    const after = await exported(value, { context: "clone", nodes, seed: 1 });
    return { after, copies: after.graph.nodes.slice(value.graph.nodes.length) };
  };

  it("brings an agent's sub-agents and tools, under new names", async () => {
    const { after, copies } = await clone(team(), "Agent:Lead");
    expect(copies.map(({ data }) => data.name)).toEqual(["Lead_2", "LeadBox_2", "Scout_2", "ScoutBox_2", "Intern_2"]);
    expect(after.components[copies[0].id]).toMatchObject({ downstream: [], upstream: [] });
    expect(paramsOf(after, copies[0].id)).toMatchObject({
      exception_goto: [],
      tools: [{}, { id: copies[2].id, name: "Scout_2" }],
    });
    expect(after).toMatchObject({ components: team().components });
    expect(summaryOf(after)).toEqual([]);
  });

  it("makes a lone sub-agent a component", async () => {
    const { after, copies } = await clone(team(), "Agent:Scout");
    expect(paramsOf(after, copies[0].id).tools[1].id).toBe(copies[2].id);
    expect(summaryOf(after)).toEqual([]);
  });

  it("remaps inner routes, and ends the others in a new Message node", async () => {
    const { after, copies } = await clone(branches(), "Switch:Fork", "Message:A");
    const [fork, inner, end] = copies.map(({ id }) => id);
    expect(paramsOf(after, fork)).toMatchObject({ conditions: [{ to: [inner] }, { to: [end] }], end_cpn_ids: [end] });
    expect(after).toMatchObject({ components: branches().components });
    expect(summaryOf(after)).toEqual([]);
  });

  it("copies a container with its children and their references", async () => {
    const { after, copies } = await clone(loop(), "Iteration:Each");
    expect(paramsOf(after, copies[0].id).outputs.all.ref).toBe(`${copies[2].id}@content`);
    expect(after.components[copies[2].id].parent_id).toBe(copies[0].id);
    expect(summaryOf(after)).toEqual([]);
  });

  it("writes a handler's value to both copies", async () => {
    const beforeSerialize = ({ name, setSerializedValue }) => void (name === "temperature" && setSerializedValue(1));
    const after = await exported(chain(), { context: "clone", nodes: ["Agent:Writer"], beforeSerialize });
    expect(paramsOf(after, idsOf(after).at(-1)).temperature).toBe(1);
    expect(summaryOf(after)).toEqual([]);
  });
});

describe.each(["clone", "subgraph-promote"])("%s of branching nodes alone", (context) => {
  it.each([[], ["graph"], ["components"]])("gives a file that the engine loads (without %s)", async (...keys) => {
    const after = await exported(without(branches(), ...keys), { context, nodes: ["Switch:Fork", "Categorize:Mood"] });
    expect(summaryOf(after)).toEqual([]);
  });
});

describe("subgraph-promote", () => {
  it("makes an input of a reference to a node that is left behind", async () => {
    const after = await exported(chain(), { context: "subgraph-promote", nodes: ["Message:Reply"] });
    expect(paramsOf(after, "Message:Reply").content).toEqual(["{begin@Agent_Writer_content}"]);
    expect(Object.keys(paramsOf(after, "begin").inputs)).toEqual(["topic", "Agent_Writer_content"]);
    expect(summaryOf(after)).toEqual([]);
  });

  it.each([[], ["graph"]])("leads the entry to the nodes that it keeps (without %s)", async (...keys) => {
    const after = await exported(without(chain(), ...keys), { context: "subgraph-promote", nodes: ["Message:Reply"] });
    expect(after.components.begin.downstream).toEqual(["Message:Reply"]);
    expect(check(textOf(after)).findings).toEqual([]);
  });

  it("points such a reference in a pipeline at its File node, and marks it", async () => {
    const value = dsl([["File"], ["Parser:Read"], ["Extractor:Sum", { sys_prompt: "{Parser:Read@text}" }]], []);
    const { text, notes } = await exportWorkflow(textOf(value), {
      context: "subgraph-promote",
      nodes: ["Extractor:Sum"],
    });
    expect(notes).toEqual([
      expect.stringContaining('"Parser_Read_text" of "File", which stands for "Parser:Read@text"'),
      expect.stringContaining('Connected "File" to "Extractor:Sum"'),
    ]);
    expect(summaryOf(JSON.parse(text)).map((line) => line.split(" /")[0])).toEqual(
      Array(2).fill("hint undeclared-output"),
    );
  });

  it.each([
    [team(), "Agent:Scout"],
    [dsl([["begin"], ["Loop:L"], ["LoopItem:S", {}, "Loop:L"], ["Message:M", {}, "Loop:L"]], []), "Message:M"],
  ])("keeps the entry, and frees a node from its owner (%#)", async (value, id) => {
    const after = await exported(value, { context: "subgraph-promote", nodes: [id] });
    expect(Object.keys(after.components)).toEqual(["begin", id]);
    expect(summaryOf(after)).toEqual([]);
  });
});

describe("prompt", () => {
  const context = "prompt";

  it("drops the template, the run state and the editor's state", async () => {
    const used = { ...chain(), history: [["user", "Hi"]], task_id: "7" };
    used.globals["sys.query"] = "Hi";
    nodeOf(used, "begin").selected = true;
    expect(await exported({ title: "T", dsl: used }, { context })).toEqual(chain());
  });

  it.each([team, branches, loop])("builds the components that a file lacks (%#)", async (make) => {
    for (const value of [without(make(), "components", "history"), make().graph]) {
      const after = await exported(value, { context });
      expect(make()).toMatchObject({ components: after.components, history: after.history });
      expect(Object.keys(after.components)).toEqual(Object.keys(make().components));
      expect(summaryOf(after)).toEqual([]);
    }
  });

  it("supplies the turn counter, which the engine cannot do without", async () => {
    const { globals } = await exported({ ...chain(), globals: {} }, { context });
    expect(globals).toEqual({ "sys.conversation_turns": 0 });
  });

  it("builds a webhook's settings", async () => {
    const form = {
      mode: "Webhook",
      security: { ip_whitelist: [{ value: "::1" }] },
      schema: { body: [{ key: "q", type: "string", required: true }] },
    };
    expect(paramsOf(await exported(dsl([["begin", form]], []).graph, { context }), "begin")).toEqual({
      mode: "Webhook",
      security: { ip_whitelist: ["::1"] },
      schema: { body: { type: "object", required: ["q"], properties: { q: { type: "string" } } } },
    });
  });

  it("refuses to build from an edge to nothing", async () => {
    const { graph } = changed(chain(), (value) => value.graph.nodes.pop());
    await expect(exported(graph, { context })).rejects.toThrow(/"Message:Reply"/);
  });

  it("calls handlers for sub-agents too, and leaves no old value on the canvas", async () => {
    const beforeSerialize = async ({ node, name, value, skip, setSerializedValue }) => {
      if (name === "sys_prompt") setSerializedValue(`${node.title}: ${value}`);
      if (node.id === "Message:Sorry") skip();
    };
    const after = await exported(team(), { context, beforeSerialize });
    expect(paramsOf(after, "Agent:Lead").tools[1].params.tools[1].params.sys_prompt).toBe("Intern: Help.");
    expect(JSON.stringify(after)).not.toContain("Sorry.");
    expect(summaryOf(after)).toEqual([]);
  });
});
