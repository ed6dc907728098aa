import { type Scope, scopesOf } from "../contract/editing";
import { type Fix, type Rule, suggestionFixes } from "../contract/rule";
import { type GraphEdge, type GraphNode, knowsPortsOn, type Port, portsOn, type Side, SIDES } from "../graph/model";
import { suggester } from "../text/names";
import { didYouMean, quote } from "../text/wording";
import { hasUnreadNodes, orRemoveEdge, reattachFix, severityOn } from "./rewiring";

export const danglingEdge: Rule = {
  id: "dangling-edge",
  severity: "error",
  docs: {
    summary: "An edge names a node that does not exist.",
    why: "The application rejects the file, or drops the edge and runs without it (FlowDrop R8).",
    fix: "Point the edge at the node that was meant, or remove it.",
  },
  example: {
    dialect: "react-flow",
    diff: `
 { "nodes": [{ "id": "load" }, { "id": "save" }],
-  "edges": [{ "source": "load", "target": "sav" }] }
+  "edges": [{ "source": "load", "target": "save" }] }`,
  },
  check(file, report) {
    const suggest = suggester();
    for (const scope of scopesOf(file)) {
      const { edges, nodesById } = scope.graph;
      // The list of nodes is the fault to mend, and every edge would only echo it.
      if (nodesById.size === 0 && hasUnreadNodes(file)) continue;
      for (const edge of edges) {
        for (const side of SIDES) {
          const { nodeId, node, at } = edge[side];
          if (node || nodeId === undefined) continue;
          // One number is as like another as any other.
          const isNumbered = /^-?\d+$/.test(nodeId);
          const similar = isNumbered ? [] : suggest(nodeId, nodesById.keys()).map((id) => nodesById.get(id)!);
          const likeliest = similar.find((each) => portMeant(edge, side, each)) ?? similar[0];
          const advice = didYouMean(likeliest?.id, "Name an existing node, or remove the edge.");
          report({
            at,
            severity: severityOn(edge),
            message: `The edge's ${side} is ${quote(nodeId)}, but no node has that id.${advice}`,
            fixes: () =>
              orRemoveEdge(
                scope,
                edge,
                suggestionFixes(similar, (each) => retarget(scope, edge, side, each)),
              ),
          });
        }
      }
    }
  },
};

/** The port of `node` that the edge's handle names, even where handles spell out the node's id. */
function portMeant(edge: GraphEdge, side: Side, node: GraphNode): Port | undefined {
  const { handle, nodeId } = edge[side];
  const handles = [handle, handle?.replace(nodeId!, () => node.id)];
  return portsOn(node, side).find((port) => handles.includes(port.handle));
}

function retarget(scope: Scope, edge: GraphEdge, side: Side, node: GraphNode): Fix | undefined {
  const port = portMeant(edge, side, node);
  const fits = port !== undefined || edge[side].handle === undefined || !knowsPortsOn(node, side);
  return fits && node.role !== "note" ? reattachFix(scope, edge, side, node, port) : undefined;
}
