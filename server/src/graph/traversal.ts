import { groupBy } from "../util/collections";
import { type Edge, filterAllDownstreamNodeIds } from "./downstream";
import type { EdgeEnd, Graph, GraphEdge, GraphNode, Point, Side } from "./model";

/** The edges of the flow that name both their ends, in the form that the downstream functions take. */
export function plainEdges(edges: readonly GraphEdge[]): Edge[] {
  return edges.flatMap(({ source, target, aside }) =>
    source.nodeId === undefined || target.nodeId === undefined || aside
      ? []
      : { source: source.nodeId, target: target.nodeId, sourceHandle: source.handle },
  );
}

export type Ends = Record<Side, Pick<EdgeEnd, "nodeId" | "handle">>;

/** The same for edges that join the same two ports. */
export function connectionOf({ source, target }: Ends): string | undefined {
  if (source.nodeId === undefined || target.nodeId === undefined) return undefined;
  return `${source.nodeId}\0${source.handle ?? ""}\0${target.nodeId}\0${target.handle ?? ""}`;
}

export function downstreamOf(edges: readonly GraphEdge[], ids: readonly string[]): string[] {
  return filterAllDownstreamNodeIds(plainEdges(edges), ids, () => true);
}

export function upstreamOf(edges: readonly GraphEdge[], ids: readonly string[]): string[] {
  const reversed = plainEdges(edges).map(({ source, target }) => ({ source: target, target: source }));
  return filterAllDownstreamNodeIds(reversed, ids, () => true);
}

/** The nodes together with all that belongs to them (children, sub-agents, tools), in file order. */
export function withBelongings(graph: Graph, nodes: readonly GraphNode[]): GraphNode[] {
  const owning = plainEdges(graph.edges.filter((edge) => edge.owns));
  const containing = graph.nodes.flatMap(({ id, parent }) => (parent ? { source: parent.id, target: id } : []));
  const chosen = nodes.map((node) => node.id);
  const ids = new Set([...chosen, ...filterAllDownstreamNodeIds([...owning, ...containing], chosen, () => true)]);
  return graph.nodes.filter((node) => ids.has(node.id));
}

export interface Cycle {
  /** The edges that close it: more than one when they join the same two nodes. */
  closing: GraphEdge[];
  length: number;
  /** Its first edges, from the node that `closing` returns to. */
  path: GraphEdge[];
}

/** A tangle of n nodes can have n cycles of length n. */
const MAX_PATH = 100;

/** One cycle for each edge that closes one. Without the closing edges, the graph has none. */
export function findCycles(nodes: readonly GraphNode[], edges: readonly GraphEdge[]): Cycle[] {
  const outgoing = groupBy(edges, (edge) => edge.target.node && edge.source.node);
  const cycles: Cycle[] = [];
  const depthOf = new Map<GraphNode, number | "done">();
  for (const root of nodes) {
    if (depthOf.has(root)) continue;
    const stack: { node: GraphNode; next: number; closed?: Map<GraphNode, Cycle> }[] = [{ node: root, next: 0 }];
    depthOf.set(root, 0);
    for (let frame = stack.at(-1); frame; frame = stack.at(-1)) {
      const edge = outgoing.get(frame.node)?.[frame.next++];
      if (!edge) {
        depthOf.set(frame.node, "done");
        stack.pop();
        continue;
      }
      const target = edge.target.node!;
      const depth = depthOf.get(target);
      if (depth === undefined) {
        depthOf.set(target, stack.length);
        stack.push({ node: target, next: 0 });
      } else if (depth !== "done" && !frame.closed?.get(target)?.closing.push(edge)) {
        const path = stack.slice(depth, depth + MAX_PATH).map(({ node, next }) => outgoing.get(node)![next - 1]!);
        const cycle = { closing: [edge], length: stack.length - depth, path };
        (frame.closed ??= new Map()).set(target, cycle);
        cycles.push(cycle);
      }
    }
  }
  return cycles;
}

/** No canvas is nested this deep, and following a longer chain from every node would take quadratic time. */
const MAX_ANCESTORS = 100;

/** The containers around a node, innermost first. They include the node itself if it is its own ancestor. */
export function ancestorsOf({ nodesById }: Graph, node: GraphNode): Set<GraphNode> {
  const ancestors = new Set<GraphNode>();
  const containerOf = ({ parent }: GraphNode): GraphNode | undefined => parent && nodesById.get(parent.id);
  for (let next = containerOf(node); next && !ancestors.has(next); next = containerOf(next)) {
    if (ancestors.add(next).size === MAX_ANCESTORS) break;
  }
  return ancestors;
}

/** Where a node is on the canvas itself, and not within its container. */
export function canvasPosition(graph: Graph, node: GraphNode): Point {
  const positions = Array.from(
    new Set([node, ...ancestorsOf(graph, node)]),
    ({ position }) => position ?? { x: 0, y: 0 },
  );
  return positions.reduce((sum, { x, y }) => ({ x: sum.x + x, y: sum.y + y }));
}

export function comesBeforeParent({ nodesById }: Graph, { path, parent }: GraphNode): boolean {
  const [own, parents] = [path.at(-1), parent && nodesById.get(parent.id)?.path.at(-1)];
  return typeof own === "number" && typeof parents === "number" && own < parents;
}
