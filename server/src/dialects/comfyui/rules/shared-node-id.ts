import { nodeRef } from "../../../contract/refs";
import { type Rule, unsafeFix } from "../../../contract/rule";
import { repeats } from "../../../util/collections";
import { lastId, numbersAfter } from "../counters";
import type { ComfyWorkflow } from "../model";
import { proxiesOf } from "../promoted";
import { instancesIn } from "../subgraphs";
import { showId } from "../wording";

export const sharedNodeId: Rule<ComfyWorkflow> = {
  id: "shared-node-id",
  severity: "info",
  docs: {
    summary: "A node whose widget a ComfyUI subgraph shows has the id of a node in another graph of the file.",
    why: "The editor renumbers such a node on load. Frontend 1.41.7 does not renumber `proxyWidgets` with it, so the promoted widget comes loose. Later ones do.",
    fix: "Give the node an id of its own.",
    evidence: "`deduplicateSubgraphNodeIds` in ComfyUI's frontend, and a bug report to it.",
  },
  example: {
    dialect: "comfyui",
    diff: `
 { "version": 0.4, "nodes": [
-  { "id": 7, "type": "SaveImage" },
+  { "id": 8, "type": "SaveImage" },
   { "id": 1, "type": "5d0c9a1e-7b42-4c36-9f18-2e6a8b3d7c50", "properties": { "proxyWidgets": [["7", "sigma"]] } }],
   "definitions": { "subgraphs": [
     { "id": "5d0c9a1e-7b42-4c36-9f18-2e6a8b3d7c50", "nodes": [{ "id": 7, "type": "ImageBlur" }] }] } }`,
  },
  checkWiring(file, report) {
    const { workflow } = file;
    const instances = workflow.graphs.flatMap(instancesIn);
    const shown = new Set(
      instances.flatMap((each) => proxiesOf(each).map(({ nodeId }) => each.subgraph!.nodesById.get(nodeId ?? ""))),
    );
    if (shown.size === 0) return;
    const members = workflow.graphs.flatMap((graph) => [...graph.nodesById.values()].map((node) => ({ graph, node })));
    const freshId = numbersAfter(lastId(workflow, "node"), () => false);
    for (const [{ graph, node }, first] of repeats(members, ({ node }) =>
      node.role === "boundary" ? undefined : node.id,
    )) {
      if (!shown.has(node)) continue;
      const id = freshId();
      report({
        at: node.idAt,
        message: `Another graph of this file also has a node ${showId(node.id)}. Some editors renumber this one on load, and lose its promoted widgets. Give it an id of its own.`,
        related: [{ at: first.node.idAt, message: "The other node." }],
        fixes: () => [
          unsafeFix(`Change the id to ${id}`, [{ op: "rename", node: nodeRef({ file, graph }, node), id }]),
        ],
      });
    }
  },
};
