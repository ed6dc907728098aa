// Making the references that edits name graphs, nodes and edges by.
import type { EdgeEnd, Graph, GraphEdge, GraphNode, Side } from "../graph/model";
import type { Ends } from "../graph/traversal";
import { toPointer } from "../syntax/path";
import { groupBy } from "../util/collections";
import { oncePer } from "../util/once";
import type { Workflow } from "./dialect";
import type { EdgeRef, GraphEdit, GraphRef, NodeRef } from "./graph-edit";
import type { Scope } from "./scope";

/** Each graph of a file by its reference. A file that repeats a subgraph's id still has one for each. */
export const graphsByRef = oncePer(({ graphs }: Workflow) => {
  const byRef = new Map<GraphRef, Graph>();
  for (const [index, graph] of graphs.entries()) {
    const pointer = toPointer(graph.path);
    byRef.set(index === 0 ? undefined : graph.id === undefined || byRef.has(graph.id) ? pointer : graph.id, graph);
  }
  return byRef;
});

const refsByGraph = oncePer(
  (workflow: Workflow) => new Map([...graphsByRef(workflow)].map(([ref, graph]) => [graph, ref])),
);

export const nodesWithId = oncePer(({ nodes }: Graph) => groupBy(nodes, ({ id }) => id));

export const edgesWithKey = oncePer(({ edges }: Graph) => groupBy(edges, edgeKeyOf));

/** The same for edges that only their order tells apart. */
export function edgeKeyOf({ id, source, target }: Omit<EdgeRef, "graph">): string {
  return JSON.stringify([id, source.nodeId, source.handle, target.nodeId, target.handle]);
}

/** The place of each node and edge among those that it cannot otherwise be told from. */
const occurrencesIn = oncePer((graph: Graph) => {
  const occurrences = new Map<GraphNode | GraphEdge, number>();
  for (const alike of [...nodesWithId(graph).values(), ...edgesWithKey(graph).values()]) {
    if (alike.length > 1) alike.forEach((each, index) => occurrences.set(each, index));
  }
  return occurrences;
});

export function graphRef({ file, graph }: Scope): GraphRef {
  return refsByGraph(file.workflow).get(graph);
}

export function nodeRef(scope: Scope, node: GraphNode): NodeRef {
  return { graph: graphRef(scope), id: node.id, occurrence: occurrencesIn(scope.graph).get(node) };
}

export function edgeRef(scope: Scope, edge: GraphEdge): EdgeRef {
  const endOf = ({ nodeId, handle }: EdgeEnd): Ends[Side] => ({ nodeId, handle });
  return {
    graph: graphRef(scope),
    id: edge.id,
    source: endOf(edge.source),
    target: endOf(edge.target),
    occurrence: occurrencesIn(scope.graph).get(edge),
  };
}

export function removal(scope: Scope, node: GraphNode): GraphEdit {
  return { op: "remove", node: nodeRef(scope, node) };
}

export function disconnection(scope: Scope, edge: GraphEdge): GraphEdit {
  return { op: "disconnect", edge: edgeRef(scope, edge) };
}

/** Attaches one end of an edge to a node. With the node and port that it has now, this completes the end's records. */
export function reattachment(scope: Scope, edge: GraphEdge, side: Side, node: GraphNode, port?: string): GraphEdit {
  return { op: "connect", edge: edgeRef(scope, edge), [side]: { node: nodeRef(scope, node), port } };
}
