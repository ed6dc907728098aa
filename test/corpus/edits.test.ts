// Real files, changed in one way each.
import { describe, expect, test } from "vitest";
import { check, deleteNodes, diff, downstream, exportWorkflow, outline, rename } from "../../server/src";
import { hasCorpus, readCorpus } from "../support/corpus";

const rulesIn = (text) => check(text).findings.map(({ rule }) => rule);
const changed = (name, change) => {
  const value = JSON.parse(readCorpus(name));
  change(value);
  return JSON.stringify(value);
};

describe.skipIf(!hasCorpus)("Flowise", () => {
  test("the key that holds a node's chosen tab follows its id", async () => {
    const text = readCorpus("flowise/agentflows--essay-writing-grading.json");
    const renamed = rename(text, "seqCondition_0", "seqCondition_grade").text;
    expect(renamed).toContain('"selectedConditionFunctionTab_seqCondition_grade"');
    expect(renamed).not.toContain("seqCondition_0");
    expect(diff(text, renamed).nodes).toMatchObject([{ oldId: "seqCondition_0", values: [] }]);
    const clone = await exportWorkflow(text, { context: "clone", nodes: ["seqCondition_0"] });
    const { id, data } = JSON.parse(clone.text).nodes.at(-1);
    expect(data.inputs).toHaveProperty(`selectedConditionFunctionTab_${id}`);
  });

  test("a condition keeps the word in its id that makes it branch", () => {
    const text = readCorpus("flowise/agentflows--essay-writing-grading.json");
    expect(() => rename(text, "seqCondition_0", "router")).toThrow('"seqCondition"');
  });

  test.each(["x-api-key", "Authorization"])("a header called %s is a secret", (key) => {
    const text = changed("flowise/chatflows--llm-chain.json", ({ nodes }) => {
      nodes[0].data.inputs.headers = [{ key, value: "hunter2Xyz9" }];
    });
    expect(rulesIn(text)).toContain("exposed-secret");
    expect(outline(text)).not.toContain("hunter2");
  });

  test("an id with a hyphen is reported", () => {
    const text = readCorpus("flowise/chatflows--llm-chain.json");
    expect(rulesIn(text)).not.toContain("unroutable-id");
    expect(rulesIn(text.replaceAll("llmChain_0", "llm-Chain_0"))).toContain("unroutable-id");
  });
});

describe.skipIf(!hasCorpus)("a diff passes over", () => {
  test("the two spellings of a ComfyUI size, and takes a new size for layout", () => {
    const name = "comfyui/pairs/embedding_example.workflow.json";
    const respelt = (growth) =>
      changed(name, ({ nodes }) => nodes.forEach((node) => (node.size = [node.size[0] + growth, node.size[1]])));
    expect(readCorpus(name)).toMatch(/"size": ?\{/);
    expect([0, 1].map((growth) => diff(readCorpus(name), respelt(growth)).layout?.fields)).toEqual([
      undefined,
      ["size"],
    ]);
  });

  test("the spacing in Langflow's handles, also beside a rename", () => {
    const name = "langflow/basic-prompting.json";
    const respelt = changed(name, ({ data }) => {
      for (const edge of data.edges) edge.sourceHandle = edge.sourceHandle.replaceAll(/([,:]) ?œ/g, "$1  œ");
    });
    expect(diff(readCorpus(name), respelt).different).toBe(false);
    const { source } = JSON.parse(respelt).data.edges[0];
    expect(diff(respelt, rename(readCorpus(name), source, `${source}x`).text).wires).toEqual([]);
  });
});

test.skipIf(!hasCorpus)("a subgraph's node is named as in a prompt, and its boundary is not downstream", async () => {
  const text = readCorpus("comfyui/pairs/embedding_example.workflow.json");
  const promoted = await exportWorkflow(text, { context: "subgraph-promote", nodes: ["3", "8"] });
  expect(downstream(promoted.text, ["10:3"])).toEqual(["8"]);
});

test.skipIf(!hasCorpus)("deleting a FlowDrop node names the workflow ports that it leaves unbound", () => {
  const { notes } = deleteNodes(readCorpus("flowdrop/stored-2x/reason.json"), ["aincient_reason.1"]);
  expect(notes).toContainEqual(expect.stringMatching(/^The workflow's input ".+" was bound to "aincient_reason.1"/));
});
