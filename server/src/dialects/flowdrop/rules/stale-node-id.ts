import { unsafeFix } from "../../../contract/rule";
import { SIDES } from "../../../graph/model";
import { edgesAt } from "../../../graph/wiring";
import { set } from "../../../syntax/changes";
import { quote } from "../../../text/wording";
import { anchorKeyOf, type FlowdropRule, metadataOf } from "../model";

export const staleNodeId: FlowdropRule = {
  id: "stale-node-id",
  severity: "warning",
  docs: {
    summary: "A connected node in FlowDrop's 1.x form has no `data.nodeId`, or one that is not its id.",
    why: "The 1.x editor builds a node's handles from `data.nodeId`, so it draws none of the node's edges. The server runs them all the same, and version 2 does not need the field, so its absence is information.",
    fix: "Set `data.nodeId` to the node's id.",
    evidence: "The node components of FlowDrop 1.4, in `libs/flowdrop/src/lib/components/nodes`.",
  },
  example: {
    dialect: "flowdrop",
    diff: `
 { "nodes": [{ "id": "read.1" }, { "id": "send.2", "type": "universalNode", "data": {
-    "nodeId": "send.1",
+    "nodeId": "send.2",
     "metadata": { "id": "send", "inputs": [{ "id": "text" }] } } }],
   "edges": [{ "source": "read.1", "target": "send.2", "targetHandle": "send.2-input-text" }] }`,
  },
  checkWiring(file, report) {
    const { document, workflow } = file;
    for (const { graph, bundled } of workflow.flows) {
      for (const node of bundled ? [] : graph.nodesById.values()) {
        const path = [...node.path, "data", "nodeId"];
        const copy = document.valueAt(path);
        if (copy === node.id || !(node.knownInputs || node.knownOutputs)) continue;
        if (anchorKeyOf(metadataOf(file, node)) !== "id") continue;
        const isNamed = SIDES.some((side) =>
          edgesAt(graph, node, side).some((edge) => edge[side].handle?.startsWith(`${node.id}-`)),
        );
        if (!isNamed) continue;
        const isAbsent = copy === undefined;
        report({
          at: isAbsent ? { path: [...node.path, "data"], part: "key" } : path,
          severity: isAbsent ? "info" : undefined,
          message: `"data.nodeId" of ${quote(node.id)} is ${isAbsent ? "missing" : "not its id"}, so the 1.x editor draws none of its edges. Set it to the node's id.`,
          fixes: () => [unsafeFix(`Set "nodeId" to ${quote(node.id)}`, [set(path, node.id)])],
        });
      }
    }
  },
};
