import { levelOf, type Rule } from "../contract/rule";
import { scopesOf } from "../contract/scope";
import type { GraphEdge, GraphNode } from "../graph/model";
import { type Cycle, findCycles } from "../graph/traversal";
import { quote } from "../text/wording";
import { removeEdgesFix } from "./rewiring";
import { selfEdge } from "./self-edge";

const NODES_NAMED = 8;

export const cycle: Rule = {
  id: "cycle",
  severity: "error",
  docs: {
    summary: "Edges form a loop that the format does not allow.",
    why: "The nodes wait for each other for ever, or the run is refused (FlowDrop CMP-5). A format's own way of looping is not reported, and neither is any loop in plain React Flow.",
    fix: "Remove one edge of the loop. The finding is on the edge that closes it, and lists the others.",
    evidence:
      "FlowDrop's specification, CMP-5; TradingFlow's linter 0.4.6, `circular-dependency`; RAGFlow's `internal/agent/canvas/scheduler.go`; Flowise's `ui/src/utils/genericHelper.js`.",
  },
  example: {
    dialect: "weather",
    diff: `
 { "nodes": [{ "id": "model" }, { "id": "trade" }],
   "edges": [
-    { "source": "trade", "target": "model" },
     { "source": "model", "target": "trade" }] }`,
  },
  checkWiring(file, report) {
    const selfEdgesHaveOwnRule = levelOf(file, selfEdge) !== "off";
    const counts = ({ mayLoop, inert, source, target }: GraphEdge): boolean =>
      !mayLoop && !inert && !(selfEdgesHaveOwnRule && source.nodeId === target.nodeId);
    for (const scope of scopesOf(file)) {
      const edges = scope.graph.edges.filter(counts);
      const shortcuts = new Map(
        edges.flatMap((edge) => (edge.startsAt ? [[shortcut(edge, edge.startsAt), edge] as const] : [])),
      );
      const direct = edges.filter(({ startsAt }) => !startsAt);
      for (const found of findCycles(scope.graph.nodes, [...direct, ...shortcuts.keys()])) {
        report({
          at: found.closing[0]!.path,
          severity: found.path.some((edge) => scope.graph.idle.has(edge.source.node)) ? "warning" : undefined,
          message: `This edge closes a cycle: ${describe(found)}. Remove one of its edges.`,
          related: found.path.map(({ path, source, target }) => ({
            at: path,
            message: `${quote(source.nodeId!)} leads to ${quote(target.nodeId!)}.`,
          })),
          fixes: () =>
            removeEdgesFix(
              scope,
              found.closing.map((edge) => shortcuts.get(edge) ?? edge),
            ),
        });
      }
    }
  },
};

/** The edge as the application sees it, without the nodes that only hand its value on. */
function shortcut(edge: GraphEdge, node: GraphNode): GraphEdge {
  return { ...edge, source: { nodeId: node.id, at: edge.source.at, node } };
}

function describe({ path, length }: Cycle): string {
  const names = path.slice(0, NODES_NAMED).map((edge) => quote(edge.source.nodeId!));
  return [...names, ...(length > NODES_NAMED ? [`${length - NODES_NAMED} more`] : []), names[0]].join(" → ");
}
