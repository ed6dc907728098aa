import { scopesOf } from "../contract/editing";
import type { Rule } from "../contract/rule";
import { groupBy, repeats } from "../util/collections";
import { connectionOf } from "../graph/traversal";
import { quote } from "../text/wording";
import { orRemoveEdge, severityOn } from "./rewiring";

export const duplicateEdge: Rule = {
  id: "duplicate-edge",
  severity: "warning",
  docs: {
    summary: "Two edges join the same two ports.",
    why: "They are drawn as one, and the value may be delivered twice. FlowDrop refuses to save them (R13), so there it is an error.",
    fix: "Remove the later edge.",
  },
  example: {
    dialect: "react-flow",
    diff: `
 { "nodes": [{ "id": "load" }, { "id": "save" }],
   "edges": [
-    { "id": "e2", "source": "load", "target": "save" },
     { "id": "e1", "source": "load", "target": "save" }] }`,
  },
  check(file, report) {
    for (const scope of scopesOf(file)) {
      for (const edges of groupBy(scope.graph.edges, (edge) => edge.target.nodeId).values()) {
        for (const [edge, first] of repeats(edges, connectionOf)) {
          const ends = `${quote(edge.source.nodeId!)} to ${quote(edge.target.nodeId!)}`;
          report({
            at: edge.path,
            severity: severityOn(edge),
            message: `Another edge already joins ${ends} by the same handles. Remove this one.`,
            related: [{ at: first.path, message: "This is the earlier edge." }],
            fixes: () => orRemoveEdge(scope, edge),
          });
        }
      }
    }
  },
};
