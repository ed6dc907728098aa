// An outline's order depends on ids alone, so that moving nodes on the canvas or in the file does not change it.
import type { EdgeEnd, Graph, GraphEdge, GraphNode } from "../../graph/model";
import { sortedBy } from "../drawing/structure";

/** The name that people know an end's port by. */
export function portName({ port, handle }: EdgeEnd): string | undefined {
  return port?.isPlain ? undefined : (port?.id ?? handle);
}

export function graphsInOrder(graphs: readonly Graph[]): Graph[] {
  return [
    ...sortedBy(
      graphs.filter(({ id }) => id === undefined),
      ({ path }) => path.join("/"),
    ),
    ...sortedBy(
      graphs.filter(({ id }) => id !== undefined),
      ({ id }) => id!,
    ),
  ];
}

export function nodesInOrder(graph: Graph): GraphNode[] {
  return sortedBy(graph.nodes, ({ id }) => id);
}

export function edgesInOrder(edges: readonly GraphEdge[]): readonly GraphEdge[] {
  if (edges.length < 2) return edges;
  return sortedBy(edges, ({ source, target }) =>
    [source.nodeId, portName(source), target.nodeId, portName(target)].join("\n"),
  );
}
