import type { Rule } from "../contract/rule";
import { scopesOf } from "../contract/scope";
import { quote } from "../text/wording";
import { orRemoveEdges, severityOn } from "./rewiring";

export const selfEdge: Rule = {
  id: "self-edge",
  severity: "off",
  docs: {
    summary: "An edge leaves and enters the same node.",
    why: "It is an error in the formats that forbid it whatever the ports (FlowDrop R12, RAGFlow). In the others it counts as a `cycle`.",
    fix: "Point one end at another node, or remove the edge.",
    evidence: "FlowDrop's specification, R12; RAGFlow's `web/src/pages/agent/hooks.tsx`.",
  },
  example: {
    dialect: "flowdrop",
    diff: `
 { "nodes": [{ "id": "load" }, { "id": "save" }],
-  "edges": [{ "source": "load", "target": "load" }] }
+  "edges": [{ "source": "load", "target": "save" }] }`,
  },
  checkWiring(file, report) {
    for (const scope of scopesOf(file)) {
      for (const edge of scope.graph.edges) {
        const { nodeId, at } = edge.target;
        if (nodeId === undefined || nodeId !== edge.source.nodeId) continue;
        report({
          at,
          severity: severityOn(edge),
          message: `This edge joins ${quote(nodeId)} to itself. Point one end elsewhere, or remove it.`,
          fixes: () => orRemoveEdges(scope, [edge]),
        });
      }
    }
  },
};
