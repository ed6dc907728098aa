import type { Rule } from "../contract/rule";
import { scopesOf } from "../contract/scope";
import { connectionOf } from "../graph/traversal";
import { quote } from "../text/wording";
import { groupBy, repeats } from "../util/collections";
import { orRemoveEdges, severityOn } from "./rewiring";

export const duplicateEdge: Rule = {
  id: "duplicate-edge",
  severity: "warning",
  docs: {
    summary: "Two edges join the same two ports.",
    why: "They are drawn as one, and the value may be delivered twice. FlowDrop refuses to save them (R13), so there it is an error.",
    fix: "Remove the later edge, or the one that the application does not read.",
    evidence: "FlowDrop Workflow Specification 1.0-draft, R13. Elsewhere the effect is inferred.",
  },
  example: {
    dialect: "react-flow",
    diff: `
 { "nodes": [{ "id": "load" }, { "id": "save" }],
   "edges": [
-    { "id": "e2", "source": "load", "target": "save" },
     { "id": "e1", "source": "load", "target": "save" }] }`,
  },
  checkWiring(file, report) {
    for (const scope of scopesOf(file)) {
      for (const edges of groupBy(scope.graph.edges, (edge) => edge.target.nodeId).values()) {
        // Of two edges, the one to keep is the one that the application reads.
        const readFirst = edges.toSorted((a, b) => Number(a.inert ?? false) - Number(b.inert ?? false));
        for (const [edge, kept] of repeats(readFirst, connectionOf)) {
          const ends = `${quote(edge.source.nodeId!)} to ${quote(edge.target.nodeId!)}`;
          report({
            at: edge.path,
            severity: severityOn(edge),
            message: `Another edge already joins ${ends} by the same handles. Remove this one.`,
            related: [{ at: kept.path, message: "This is the other edge." }],
            fixes: () => orRemoveEdges(scope, [edge]),
          });
        }
      }
    }
  },
};
