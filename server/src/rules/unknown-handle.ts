import type { GraphEdit } from "../contract/graph-edit";
import { reattachment } from "../contract/refs";
import { type Rule, suggestionFixes, unsafeFix } from "../contract/rule";
import { type Scope, scopesOf } from "../contract/scope";
import { tryEdit } from "../edits/apply";
import { type GraphEdge, type GraphNode, knowsPortsOn, type Port, portsOn, type Side, SIDES } from "../graph/model";
import { unlistedPort } from "../graph/wiring";
import { similarNames } from "../text/names";
import { didYouMean, quote, quoteList } from "../text/wording";
import { reattachFix, removeEdgesFix, severityOn } from "./rewiring";

const MAX_PREFIX = 300;

export const unknownHandle: Rule = {
  id: "unknown-handle",
  severity: "error",
  docs: {
    summary: "An edge names a port that its node does not have.",
    why: "The edge is not drawn, or its value never arrives. In FlowDrop (R7.d) the ports are known only from embedded metadata or exported node types, which can be stale, so there it is a warning.",
    fix: "Use the port that was meant, add one that the node's type has, or remove the edge.",
    evidence:
      "React Flow's `system/src/utils/edges/positions.ts`; FlowDrop's specification, R7.d; TradingFlow's linter 0.4.6, `invalid-edge-source-handle`.",
  },
  example: {
    dialect: "weather",
    diff: `
 { "nodes": [{ "id": "feed", "data": { "outputs": [{ "id": "latest_tweets" }] } }, { "id": "model" }],
-  "edges": [{ "source": "feed", "sourceHandle": "tweets", "target": "model" }] }
+  "edges": [{ "source": "feed", "sourceHandle": "latest_tweets", "target": "model" }] }`,
  },
  checkWiring(file, report) {
    for (const scope of scopesOf(file)) {
      for (const edge of scope.graph.edges) {
        for (const side of SIDES) {
          const { node, port, handle, handlePath, toleratedBecause } = edge[side];
          if (!node || port || handle === undefined || !knowsPortsOn(node, side)) continue;
          const ports = portsOn(node, side);
          const declaring = declaration(scope, edge, side, node);
          const likely = declaring ? [] : likelyPorts(handle, ports);
          const noun = side === "source" ? "output" : "input";
          const names = ports.map(({ id }) => id);
          const listing = ports.length > 0 ? `Use ${quoteList(names)}.` : `It has no ${noun}s: remove the edge.`;
          const advice =
            likely[0]?.id === handle
              ? ` That is a port's name, and an edge needs its handle: ${quote(likely[0].handle)}.`
              : didYouMean(likely[0]?.id, declaring ? `Its type has one: add it to the node.` : listing);
          report({
            at: handlePath ?? edge.path,
            severity: toleratedBecause ? "warning" : severityOn(edge),
            message: `Node ${quote(node.id)} has no ${noun} ${quote(handle)}.${toleratedBecause ? ` ${toleratedBecause}` : ""}${advice}`,
            fixes: () => [
              ...(declaring ? [unsafeFix(`Add the ${noun} ${quote(handle)}`, declaring)] : []),
              ...suggestionFixes(likely, (each) => reattachFix(scope, edge, side, node, each)),
              ...removeEdgesFix(scope, [edge]),
            ],
          });
        }
      }
    }
  },
};

/** The edit that gives a node the port which the edge names, if its type has that. */
function declaration(scope: Scope, edge: GraphEdge, side: Side, node: GraphNode): GraphEdit[] | undefined {
  const edit = unlistedPort(node, side, edge[side].handle) && reattachment(scope, edge, side, node);
  return edit && tryEdit(scope.file, edit)?.length ? [edit] : undefined;
}

function likelyPorts(handle: string, ports: readonly Port[]): readonly Port[] {
  if (ports.length === 1) return ports;
  const named = ports.find(({ id }) => id === handle);
  if (named) return [named];
  // Handles that begin with their node's id would all look alike.
  let shared = handle.slice(0, MAX_PREFIX).lastIndexOf("-") + 1;
  while (shared > 0 && !ports.every((port) => port.handle.startsWith(handle.slice(0, shared)))) {
    shared = handle.slice(0, shared - 1).lastIndexOf("-") + 1;
  }
  const byEnding = new Map(ports.map((port) => [port.handle.slice(shared), port]));
  return similarNames(handle.slice(shared), byEnding.keys()).map((ending) => byEnding.get(ending)!);
}
