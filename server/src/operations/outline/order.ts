// An outline's order depends on ids alone, so that moving nodes on the canvas or in the file does not change it.
import type { EdgeEnd, Graph, GraphEdge, GraphNode } from "../../graph/model";
import { compareText } from "../drawing/words";

/** Sorts by a text in which runs of digits count as numbers: `node_2` comes before `node_10`. */
function sortedBy<T>(items: readonly T[], textOf: (item: T) => string): T[] {
  return items
    .map((item) => {
      const text = textOf(item);
      return { item, text, key: text.slice(0, 500).replace(/\d+/g, (digits) => digits.padStart(12, "0")) };
    })
    .sort((a, b) => compareText(a.key, b.key) || compareText(a.text, b.text))
    .map(({ item }) => item);
}

/** The name that people know an end's port by. */
export function portName({ port, handle }: EdgeEnd): string | undefined {
  return port?.id ?? handle;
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
