import { describe, expect, it } from "vitest";
import { check, convert, deleteNodes, exportWorkflow, rename } from "../../../server/src";
import { requireWorkflow } from "../../../server/src/dialects/open";
import { errorsOf, findingsOf } from "../../support/harness";
import { agentflow, chatflow, component, mirror, next, step, supply } from "./build";

const summary = (value) => findingsOf(value).map(({ severity, rule, pointer }) => `${severity} ${rule} ${pointer}`);
const saying = (text) => {
  const flow = agentflow();
  flow.nodes[1].data.inputs = { text };
  return flow;
};

describe("recognition", () => {
  it("reads a flow in a wrapper or a list", () => {
    const broken = saying("{{ goneAgentflow_0 }}");
    expect(summary({ flowData: broken })).toEqual(["error dead-reference /flowData/nodes/1/data/inputs/text"]);
    expect(summary([chatflow(), broken])).toEqual(["error dead-reference /1/nodes/1/data/inputs/text"]);
  });

  it("reads a flow for the embeddable editor, which has fewer lists and may omit a target's handle", () => {
    const { nodes, edges } = agentflow();
    for (const node of nodes) {
      node.type = "agentflowNode";
      node.data = { ...node.data, inputParams: undefined, inputAnchors: undefined };
    }
    edges[0].targetHandle = undefined;
    expect(check(JSON.stringify({ nodes, edges }))).toMatchObject({
      dialect: "flowise",
      findings: [
        ...nodes.map(() => ({ rule: "missing-param", severity: "info" })),
        { rule: "missing-field", severity: "warning" },
      ],
    });
  });
});

describe("checking", () => {
  it("passes both kinds of flow", () => expect([...summary(chatflow()), ...summary(agentflow())]).toEqual([]));

  it("forbids a cycle", () => {
    const [chat, agent] = [chatflow(), agentflow()];
    chat.edges.push(supply("part_10", "part_1"));
    chat.nodes[0].data.inputs.model = mirror("part_10");
    agent.edges.push(next("llmAgentflow_1", "llmAgentflow_0"));
    expect([summary(chat), summary(agent)]).toEqual([
      ["error cycle /edges/2", "error missing-end /nodes"],
      ["error cycle /edges/2"],
    ]);
  });

  it("marks a dead reference inside its string and corrects it", () => {
    const [finding] = findingsOf(JSON.stringify(saying("See {{ lmAgentflow_0.output.a }}.")));
    expect(finding).toMatchObject({ rule: "dead-reference", severity: "error", text: "lmAgentflow_0" });
    expect(finding.fixes[0].result).toEqual(saying("See {{ llmAgentflow_0.output.a }}."));
  });

  it("ignores backslashes in an id, and only warns of a name that may be plain text", () => {
    expect(summary(saying("{{ llmAgentflow\\_0 }}"))).toEqual([]);
    expect(summary(saying("{{ item_1 }}"))).toEqual(["warning dead-reference /nodes/1/data/inputs/text"]);
  });

  it("checks both kinds of loop target", () => {
    const agent = agentflow();
    agent.nodes[1].data.inputs.loopBackToNode = "gone_0-Step";
    expect(summary(agent)).toEqual(["error dead-reference /nodes/1/data/inputs/loopBackToNode"]);

    const looping = (loopToName) => {
      const nodes = [component("a_0", { agentName: "My Agent" }), component("b_0", { loopToName })];
      for (const node of nodes) node.data.name = "seqAgent";
      return { nodes: [...nodes, component("c_0", { model: mirror("a_0") })], edges: [supply("a_0", "c_0")] };
    };
    expect(summary(looping("my_agent"))).toEqual([]);
    expect(findingsOf(looping("My Agnet"))[0].fixes[0].result).toEqual(looping("My Agent"));
  });

  it("corrects a handle, and records the connection in the input", () => {
    const value = { nodes: [component("a_0"), component("b_0")], edges: [supply("a_0", "b_0", "tols-Tool")] };
    const [{ rule, fixes }] = findingsOf(value);
    expect(rule).toBe("unknown-handle");
    expect(fixes[0].result.edges[0].targetHandle).toBe("b_0-input-tools-Tool");
    expect(fixes[0].result.nodes[1].data.inputs).toEqual({ tools: [mirror("a_0")] });
  });

  it("corrects a misspelt end together with its handle and its input", () => {
    const make = (id) => ({
      nodes: [component("openAi_0"), component("b_0", { model: mirror(id) })],
      edges: [{ ...supply(id, "b_0"), id: "e" }],
    });
    const finding = findingsOf(make("opneAi_0")).find(({ rule }) => rule === "dangling-edge");
    expect(finding.fixes[0].result).toEqual(make("openAi_0"));
  });

  it("warns of an edge that its input does not record", () => {
    const make = (model) => ({ nodes: [component("a_0"), component("b_0", { model })], edges: [supply("a_0", "b_0")] });
    expect(summary(make(""))).toEqual(["warning unused-edge /edges/0"]);
    expect(findingsOf(make(""))[0].fixes[0].result).toEqual(make(mirror("a_0")));
  });

  it("warns of anchors with no type in common", () => {
    const nodes = [component("a_0"), component("b_0", { memory: mirror("a_0") })];
    const value = { nodes, edges: [supply("a_0", "b_0", "memory-Memory")] };
    expect(findingsOf(value)).toMatchObject([{ rule: "type-mismatch", severity: "warning" }]);
  });

  it("finds a password, and tells node_type in settings from node_type on a node", () => {
    const node = { ...component("a_0", { login: "hunter22", node_type: "x" }), node_type: "x" };
    expect(summary({ nodes: [node], edges: [] }).sort()).toEqual([
      "error bare-node-type /nodes/0/node_type",
      "hint bare-node-type-in-data /nodes/0/data/inputs/node_type",
      "warning exposed-secret /nodes/0/data/inputs/login",
    ]);
  });
});

describe("editing", () => {
  it("keeps the size of an iteration only", () => {
    const size = { width: 1, height: 2 };
    const iteration = step("a_0", {}, { type: "iteration", ...size });
    const selected = step("b_0", { selected: true }, { ...size, selected: true, positionAbsolute: {} });
    selected.data.selected = true;
    const { text } = convert(JSON.stringify({ nodes: [iteration, selected], edges: [] }));
    expect(JSON.parse(text).nodes).toEqual([iteration, step("b_0", { selected: true })]);
  });

  it.each([
    [chatflow, "part_1"],
    [agentflow, "llmAgentflow_0"],
  ])("renames every occurrence and nothing else, and back (%#)", (make, id) => {
    const { text } = rename(JSON.stringify(make()), id, "first");
    expect(text).toBe(JSON.stringify(make("first")));
    expect(rename(text, "first", id).text).toBe(JSON.stringify(make()));
  });

  it("renames an id with a hyphen to one that Flowise can split", () => {
    expect(rename(JSON.stringify(chatflow("my-part")), "my-part", "part_1").text).toBe(JSON.stringify(chatflow()));
  });

  it.each(["a-b", "a.b", "a b", "question"])("refuses the id %s", (id) => {
    expect(() => rename(JSON.stringify(chatflow()), "part_1", id)).toThrow(/Cannot rename/);
  });

  it("empties the inputs that a deleted node supplied, and lists references in text", () => {
    const { text, notes } = deleteNodes(JSON.stringify(chatflow()), ["part_1"]);
    expect(JSON.parse(text).nodes[0].data.inputs).toMatchObject({ model: "", tools: [] });
    expect(notes).toEqual([expect.stringMatching(/^Line 1 now has an error: .*"part_1".*\[dead-reference]$/)]);
  });

  it("clones inner connections and drops outer ones", async () => {
    const clone = async (nodes) => (await exportWorkflow(JSON.stringify(chatflow()), { context: "clone", nodes })).text;
    const both = await clone(["part_1", "part_10"]);
    expect(errorsOf(both)).toEqual([]);
    expect(JSON.parse(both).nodes[3].data.inputs.model).toBe(mirror("part_2"));
    expect(JSON.parse(await clone(["part_10"])).nodes[2].data.inputs).toMatchObject({ model: "", tools: [] });
  });

  it("makes variables of the results that an extracted part no longer has", async () => {
    const extract = async (value, id) => {
      const { text, notes } = await exportWorkflow(JSON.stringify(value), { context: "subgraph-promote", nodes: [id] });
      expect(errorsOf(text)).toEqual([]);
      return { inputs: JSON.parse(text).nodes[0].data.inputs, notes };
    };
    const agent = await extract(agentflow(), "llmAgentflow_1");
    const [whole, part] = ["$vars.llmAgentflow_0", "$vars.llmAgentflow_0_a"];
    expect(agent.inputs).toEqual({
      ...agentflow().nodes[1].data.inputs,
      messages: [{ content: `<span data-id="${part}" data-label="${whole}">{{ ${part} }}</span> {{${whole}}}` }],
      loopBackToNode: "",
    });
    expect(agent.notes).toContain(
      'Input: the variable "llmAgentflow_0_a", which stands for "llmAgentflow_0.output.a".',
    );
    const chat = await extract(chatflow(), "part_10");
    expect(chat.inputs).toEqual({ model: "", tools: [], values: '{"a":"{{$vars.part_1}}"}' });
  });

  it("completes references in each kind's own spelling", () => {
    const complete = (value, before, key = "text") => {
      const file = requireWorkflow(JSON.stringify(value));
      return file.dialect.completeText(file, ["nodes", 1, "data", "inputs", key], before);
    };
    const { start, items } = complete(agentflow(), "Hi {{ ll");
    expect(start).toBe(6);
    expect(items.map(({ text }) => text)).toEqual(expect.arrayContaining(["llmAgentflow_0", "$iteration"]));
    expect(complete(chatflow(), "{{").items[0].text).toBe("part_1.data.instance");
    expect(complete(agentflow(), "", "loopBackToNode").items).toEqual([
      { text: "llmAgentflow_0-Step" },
      { text: "startAgentflow_0-Step" },
    ]);
    expect(complete(agentflow(), "{{ question }} and")).toBeUndefined();
  });
});
