// @vitest-environment happy-dom
// Loads files in ComfyUI's own graph engine, which knows nothing of our field table or model.
import { LGraph, LGraphNode, LiteGraph } from "@comfyorg/litegraph";
import { describe, expect, it } from "vitest";
import { requireWorkflow } from "../../server/src/dialects/open";
import { convertFile } from "../../server/src/operations/convert";
import { exportFile } from "../../server/src/operations/export";
import { corpusFiles, hasCorpus, readCorpus } from "../support/corpus";

/** Takes on whatever slots and values the file gives it. */
class StandIn extends LGraphNode {}

function load(text) {
  const data = JSON.parse(text);
  for (const { nodes } of [data, ...(data.definitions?.subgraphs ?? [])]) {
    for (const { type } of nodes) {
      if (!LiteGraph.registered_node_types[type]) LiteGraph.registerNodeType(type, class extends StandIn {});
    }
  }
  const root = new LGraph();
  expect(root.configure(data)).toBe(false);
  return [root, ...root.subgraphs.values()].map(contentsOf);
}

const slotOf = ({ name, type, label, link, links, linkIds, widget }) => ({
  name,
  type,
  label,
  link,
  links,
  linkIds,
  widget,
});

function contentsOf(graph) {
  return {
    state: { ...graph.state },
    nodes: graph.nodes.map(({ id, type, title, mode, color, bgcolor, flags, widgets_values, ...node }, index) => ({
      ...{ id, type, title, mode, color, bgcolor, flags, widgets_values },
      box: [...graph.nodes[index].pos, ...graph.nodes[index].size],
      // The editor around the engine restores this one.
      properties: { "Node name for S&R": type, ...node.properties },
      inputs: node.inputs.map(slotOf),
      outputs: node.outputs.map(slotOf),
    })),
    links: [...graph.links.values()].map((link) => link.asSerialisable()),
    groups: graph.groups.map((group) => group.serialize()),
    boundary: [graph.inputs, graph.outputs].map((slots) => slots?.map(slotOf)),
  };
}

const workflows = corpusFiles("comfyui").filter((name) => name.endsWith(".workflow.json"));

it.skipIf(!hasCorpus)("finds its files in the corpus", () => {
  expect(workflows.length).toBeGreaterThan(15);
});

describe.skipIf(!hasCorpus).each(workflows)("%s in LiteGraph", (name) => {
  it("loads to the same graph in Essential form", () => {
    const text = readCorpus(name);
    const essential = convertFile(requireWorkflow(text), "essential").text;
    expect(essential.length).toBeLessThan(text.length);
    expect(load(essential)).toEqual(load(text));
  });

  it("loads with a node moved into a subgraph", async () => {
    const text = readCorpus(name);
    const { id } = JSON.parse(text).nodes.at(-1);
    const result = await exportFile(requireWorkflow(text), { context: "subgraph-promote", nodes: [String(id)] });
    expect(load(result.text).at(-1).nodes).toMatchObject([{ id }]);
  });
});
