import { scopesOf } from "../dialects/editing";
import type { Rule } from "../dialects/rule";
import { groupBy, repeats } from "../graph/collections";
import type { GraphEdge } from "../graph/model";
import { quote } from "../graph/wording";
import { orRemoveEdge, severityOn } from "./rewiring";

export const duplicateEdge: Rule = {
  id: "duplicate-edge",
  severity: "warning",
  docs: {
    summary: "Two edges join the same two ports.",
    why: "They are drawn as one, and the value may be delivered twice. FlowDrop refuses to save them (R13), so there it is an error.",
    fix: "Remove the later edge.",
  },
  check(file, report) {
    for (const scope of scopesOf(file)) {
      for (const edges of groupBy(scope.graph.edges, (edge) => edge.target.nodeId).values()) {
        for (const [edge, first] of repeats(edges, connection)) {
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

function connection({ source, target }: GraphEdge): string | undefined {
  return source.nodeId && `${source.nodeId}\0${source.handle ?? ""}\0${target.handle ?? ""}`;
}
