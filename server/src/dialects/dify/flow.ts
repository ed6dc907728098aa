// Where a run goes: along edges from the entries, and from each container into its body.
import { asId } from "../../contract/ids";
import type { Graph, GraphNode } from "../../graph/model";
import { reachedFrom, type Successors } from "../../graph/order";
import { edgesAt } from "../../graph/wiring";
import { groupBy } from "../../util/collections";
import { oncePer } from "../../util/once";
import { dataOf, isContainerType, MEMBERSHIP } from "./model";

export interface Flow {
  /** The targets of a node's edges, and for a container the start of its body. */
  successorsOf: Successors;
  /** The nodes that no edges lead to from an entry. Without an entry there are none, since that is the fault. */
  idle: ReadonlySet<GraphNode>;
  containerOf: (node: GraphNode) => GraphNode | undefined;
}

export function startOf({ nodesById }: Graph, node: GraphNode): GraphNode | undefined {
  return node.role === "container" ? nodesById.get(asId(dataOf(node).start_node_id) ?? "") : undefined;
}

export const flowOf = oncePer((graph: Graph): Flow => {
  const successorsOf: Successors = (node) => {
    const next = edgesAt(graph, node, "source").map(({ target }) => target.node);
    return [...next, startOf(graph, node)].filter((each) => each !== undefined);
  };
  const entries = graph.nodes.filter(({ isEntry }) => isEntry);
  const reached = reachedFrom(entries, successorsOf);
  const steps = entries.length > 0 ? [...graph.nodesById.values()].filter(({ role }) => role !== "note") : [];
  const unparented = unparentedChildren(graph, successorsOf);
  return {
    successorsOf,
    idle: new Set(steps.filter((node) => !reached.has(node))),
    containerOf: (node) => (node.parent ? graph.nodesById.get(node.parent.id) : unparented.get(node)),
  };
});

export const childrenIn = oncePer((graph: Graph) => groupBy(graph.nodes, flowOf(graph).containerOf));

/** The engine needs no `parentId`. A marker, or a node that names the container and follows it, is inside all the same. */
function unparentedChildren(graph: Graph, successorsOf: Successors): Map<GraphNode, GraphNode> {
  const containers = new Map<GraphNode, GraphNode>();
  for (const container of graph.nodes) {
    const { id, type } = container;
    const start = startOf(graph, container);
    if (!start || !isContainerType(type)) continue;
    const belongs = (node: GraphNode): boolean =>
      node.parent ? node.parent.id === id : asId(dataOf(node)[MEMBERSHIP[type].idKey]) === id;
    const starts = belongs(start) || start.type === `${type}-start` ? [start] : [];
    for (const node of reachedFrom(starts, (each) => successorsOf(each).filter(belongs))) {
      if (!node.parent) containers.set(node, container);
    }
  }
  return containers;
}
