import type { Rule } from "../../../contract/rule";
import { quote } from "../../../text/wording";
import type { ComfyWorkflow } from "../model";
import { isUuid } from "../node-types";
import { showId } from "../wording";

export const missingSubgraph: Rule<ComfyWorkflow> = {
  id: "missing-subgraph",
  severity: "error",
  docs: {
    summary: "A ComfyUI node is an instance of a subgraph that the file does not define.",
    why: "A node whose `type` is a UUID gets its contents from `definitions.subgraphs`. Without them it cannot run.",
    fix: "Copy the definition from the workflow that the node came from, or delete the node.",
    evidence: "ComfyUI's frontend, `executionUtil.ts`, and ComfyUI's `execution.py`, which rejects an unknown class.",
  },
  example: {
    dialect: "comfyui",
    diff: `
 { "version": 0.4,
+  "definitions": { "subgraphs": [{ "id": "5d0c9a1e-7b42-4c36-9f18-2e6a8b3d7c50", "nodes": [] }] },
   "nodes": [{ "id": 1, "type": "5d0c9a1e-7b42-4c36-9f18-2e6a8b3d7c50" }] }`,
  },
  checkWiring({ workflow }, report) {
    for (const graph of workflow.graphs) {
      for (const node of graph.nodes) {
        if (node.subgraph || node.nodeClass || !isUuid(node.type)) continue;
        report({
          at: node.typePath!,
          severity: graph.unread.has(node) || node.mode !== "normal" ? "warning" : undefined,
          message: `Node ${showId(node.id)} is an instance of subgraph ${quote(node.type!)}, which this file does not define.`,
        });
      }
    }
  },
};
