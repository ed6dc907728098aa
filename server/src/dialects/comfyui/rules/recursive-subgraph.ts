import type { Rule } from "../../../contract/rule";
import type { GraphEdge, GraphNode } from "../../../graph/model";
import { findCycles } from "../../../graph/traversal";
import { quote } from "../../../text/wording";
import { type ComfyGraph, type ComfyWorkflow, INPUT_NODE } from "../model";
import { instancesIn } from "../subgraphs";

export const recursiveSubgraph: Rule<ComfyWorkflow> = {
  id: "recursive-subgraph",
  severity: "error",
  docs: {
    summary: "A ComfyUI subgraph contains itself, directly or through other subgraphs.",
    why: "Every instance is replaced by its contents before a run, which then never ends.",
    fix: "Delete the inner instance, or make it an instance of another subgraph.",
    evidence: "ComfyUI's frontend, `ExecutableNodeDTO.ts`.",
  },
  example: {
    dialect: "comfyui",
    diff: `
 { "version": 0.4, "nodes": [], "definitions": { "subgraphs": [
   { "id": "5d0c9a1e-7b42-4c36-9f18-2e6a8b3d7c50", "name": "Upscale", "nodes": [
-    { "id": 2, "type": "5d0c9a1e-7b42-4c36-9f18-2e6a8b3d7c50" },
     { "id": 1, "type": "ImageScale" }] }] } }`,
  },
  checkWiring({ workflow: { definitions } }, report) {
    // In this graph of definitions, each is represented by its input boundary, and each instance is an edge.
    const standIn = (definition: ComfyGraph): GraphNode => definition.nodesById.get(INPUT_NODE)!;
    const titles = new Map(definitions.map((each) => [standIn(each), each.title ?? each.id ?? ""]));
    const uses = definitions.flatMap((definition) =>
      instancesIn(definition).map(({ idAt: at, typePath, subgraph }): GraphEdge => ({
        path: typePath!,
        source: { at, node: standIn(definition) },
        target: { at, node: standIn(subgraph!) },
      })),
    );
    for (const { closing, length } of findCycles([...titles.keys()], uses)) {
      const how = length === 1 ? "" : " by way of other subgraphs";
      for (const { path, target } of closing) {
        const name = quote(titles.get(target.node!)!);
        report({ at: path, message: `Subgraph ${name} contains itself${how}, so it cannot be expanded.` });
      }
    }
  },
};
