import { type GraphEdge, knowsPortsOn, type Side, SIDES } from "../../../graph/model";
import { connectionOf } from "../../../graph/traversal";
import { quote } from "../../../text/wording";
import { replace } from "../../../syntax/changes";
import { type Fix, unsafeFix } from "../../../contract/rule";
import { handleOf, holdsMarker, isWellFormed, splitHandle } from "../handles";
import type { FlowdropFile, FlowdropRule } from "../model";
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
  check(file, report) {
    for (const graph of file.workflow.graphs) {
      let connections: Set<string | undefined> | undefined;
      for (const edge of graph.edges) {
        for (const side of SIDES) {
          const { node, port, handle, handlePath } = edge[side];
          if (!node || !handle) continue;
          const isUnknown = !port && knowsPortsOn(node, side);
          if (isUnknown || isWellFormed(handle, node.id, side)) continue;
          report({
            at: handlePath!,
            message: `The handle ${quote(handle)} should be ${quote(handleOf(node.id, side, ""))} followed by a port.`,
            fixes: () => respelling(file, edge, side, (connections ??= new Set(graph.edges.map(connectionOf)))),
          });
        }
      }
    }
  },
};

/** Offered when the handle is a bare port or has another node's id, and a server would accept the result. */
function respelling(
  file: FlowdropFile,
  edge: GraphEdge,
  side: Side,
  connections: ReadonlySet<string | undefined>,
): Fix[] {
  const { node, handle = "", handlePath } = edge[side];
  const port = splitHandle(handle, side)?.port ?? (holdsMarker(handle) ? undefined : handle);
  if (!node || port === undefined || hiddenPorts(file, node, side).has(port)) return [];
  const full = handleOf(node.id, side, port);
  const isRepeat = connections.has(connectionOf({ ...edge, [side]: { ...edge[side], handle: full } }));
  return isRepeat ? [] : [unsafeFix(`Change to ${quote(full)}`, [replace(handlePath!, full)])];
}
