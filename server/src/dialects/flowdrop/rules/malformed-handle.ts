import { reattachment } from "../../../contract/refs";
import { type Fix, unsafeFix } from "../../../contract/rule";
import { type Scope, scopesOf } from "../../../contract/scope";
import { type GraphEdge, knowsPortsOn, type Side, SIDES } from "../../../graph/model";
import { edgesJoining } from "../../../graph/wiring";
import { quote } from "../../../text/wording";
import { handleOf, holdsMarker, isWellFormed, splitHandle } from "../handles";
import type { FlowdropRule } from "../model";
import { hiddenPorts } from "../ports";

export const malformedHandle: FlowdropRule = {
  id: "malformed-handle",
  severity: "warning",
  docs: {
    summary: "A FlowDrop handle is not the id of its node, `-output-` or `-input-`, and a port.",
    why:
      "A server finds the port, and the kind of edge, by splitting the handle at its first marker (EDGE-1). It accepts " +
      "a handle that it cannot split, but the edge then names no port.",
    fix: "Write the handle in full.",
    evidence: "FlowDrop Workflow Specification 1.0-draft, EDGE-1.",
  },
  example: {
    dialect: "flowdrop",
    diff: `
 { "nodes": [{ "id": "text.1" }, { "id": "log.1" }],
   "edges": [
-    { "source": "text.1", "sourceHandle": "text", "target": "log.1" }
+    { "source": "text.1", "sourceHandle": "text.1-output-text", "target": "log.1" }
   ] }`,
  },
  checkWiring(file, report) {
    for (const scope of scopesOf(file)) {
      for (const edge of scope.graph.edges) {
        for (const side of SIDES) {
          const { node, port, handle, handlePath } = edge[side];
          if (!node || !handle) continue;
          const isUnknown = !port && knowsPortsOn(node, side);
          if (isUnknown || isWellFormed(handle, node.id, side)) continue;
          report({
            at: handlePath!,
            message: `The handle ${quote(handle)} should be ${quote(handleOf(node.id, side, ""))} followed by a port.`,
            fixes: () => respelling(scope, edge, side),
          });
        }
      }
    }
  },
};

/** Offered when the handle is a bare port or has another node's id, and a server would accept the result. */
function respelling(scope: Scope, edge: GraphEdge, side: Side): Fix[] {
  const { node, handle = "" } = edge[side];
  const port = splitHandle(handle, side)?.port ?? (holdsMarker(handle) ? undefined : handle);
  if (!node || port === undefined || hiddenPorts(scope.file, node, side).has(port)) return [];
  const full = handleOf(node.id, side, port);
  const isRepeat = edgesJoining(scope.graph, { ...edge, [side]: { ...edge[side], handle: full } }).length > 0;
  return isRepeat ? [] : [unsafeFix(`Change to ${quote(full)}`, [reattachment(scope, edge, side, node)])];
}
