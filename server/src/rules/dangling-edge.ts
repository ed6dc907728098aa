import { type Fix, type Rule, suggestionFixes } from "../contract/rule";
import { type Scope, scopesOf } from "../contract/scope";
import { type GraphEdge, type GraphNode, knowsPortsOn, type Port, portsOn, type Side, SIDES } from "../graph/model";
import { suggester } from "../text/names";
import { didYouMean, quote } from "../text/wording";
import { hasUnreadNodes, orRemoveEdge, reattachFix, removeEdgesFix, severityOn } from "./rewiring";

export const danglingEdge: Rule = {
  id: "dangling-edge",
  severity: "error",
  docs: {
    summary: "An edge names a node that does not exist.",
    why: "The application rejects the file, or drops the edge and runs without it (FlowDrop R8).",
    fix: "Point the edge at the node that was meant, or remove it.",
    evidence:
      "FlowDrop's specification, R8; TradingFlow's linter 0.4.6, `invalid-edge-source-node`; ComfyUI's frontend, `ExecutableNodeDTO.ts`.",
  },
  example: {
    dialect: "react-flow",
    diff: `
 { "nodes": [{ "id": "load" }, { "id": "save" }],
-  "edges": [{ "source": "load", "target": "sav" }] }
+  "edges": [{ "source": "load", "target": "save" }] }`,
  },
  checkGraph(file, report) {
    const suggest = suggester();
    for (const scope of scopesOf(file)) {
      const { edges, nodesById } = scope.graph;
      // The list of nodes is what to mend, and every edge would only repeat that.
      if (nodesById.size === 0 && hasUnreadNodes(scope)) continue;
      for (const edge of edges) {
        for (const side of SIDES) {
          const { nodeId, node, at, recordedAt } = edge[side];
          if (node || nodeId === undefined) continue;
          // One number is as like another as any other.
          const isNumbered = /^-?\d+$/.test(nodeId);
          const alike = isNumbered ? [] : suggest(nodeId, nodesById).map((id) => nodesById.get(id)!);
          const similar = recordedAt ? [recordedAt.node] : alike;
          const likeliest = similar.find((each) => portMeant(edge, side, each)) ?? similar[0];
          const advice = didYouMean(likeliest?.id, "Name an existing node, or remove the edge.");
          report({
            at,
            severity: severityOn(edge),
            message: `The edge's ${side} is ${quote(nodeId)}, but no node has that id.${advice}`,
            fixes() {
              const better = suggestionFixes(similar, (each) => retarget(scope, edge, side, each));
              // Another record of the edge has it connected, so it is only half written.
              return recordedAt ? [...better, ...removeEdgesFix(scope, [edge])] : orRemoveEdge(scope, edge, better);
            },
          });
        }
      }
    }
  },
};

/** The port of `node` that the edge's handle names, even where handles spell out the node's id. */
function portMeant(edge: GraphEdge, side: Side, node: GraphNode): Port | undefined {
  const { handle, nodeId, recordedAt } = edge[side];
  if (recordedAt) return recordedAt.port;
  const handles = [handle, handle?.replace(nodeId!, () => node.id)];
  return portsOn(node, side).find((port) => handles.includes(port.handle));
}

function retarget(scope: Scope, edge: GraphEdge, side: Side, node: GraphNode): Fix | undefined {
  const port = portMeant(edge, side, node);
  const fits = port !== undefined || edge[side].handle === undefined || !knowsPortsOn(node, side);
  return fits && node.role !== "note" ? reattachFix(scope, edge, side, node, port) : undefined;
}
