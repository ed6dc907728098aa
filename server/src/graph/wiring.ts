// Questions about what feeds what.
import { groupBy } from "../util/collections";
import { oncePer } from "../util/once";
import type { InputSpec } from "./catalogue";
import { type Graph, type GraphEdge, type GraphNode, type Port, portsOn, type Side } from "./model";
import { connectionOf, type Ends } from "./traversal";

/** Whether an edge feeds the input that has this specification. */
export function isFed({ wired, starved }: Graph, node: GraphNode, spec: InputSpec | undefined): boolean {
  return node.inputs.some((port) => port.spec === spec && wired.has(port) && !starved?.has(port));
}

/** Whether a required input needs no value: an edge feeds it, or the input that can stand in for it. */
export function isSupplied(graph: Graph, node: GraphNode, spec: InputSpec): boolean {
  return isFed(graph, node, spec) || node.inputs.some((port) => port.id === spec.alternative && graph.wired.has(port));
}

/** Whether it is certain that these two ports cannot be connected. */
export function typesClash(output: Port | undefined, input: Port | undefined): boolean {
  const [given, accepted] = [output?.types, input?.types];
  return given !== undefined && accepted !== undefined && !given.some((type) => accepted.includes(type));
}

/** The edges at each node, by the side on which they meet it. */
const edgesByNode = oncePer(({ edges }: Graph) => ({
  source: groupBy(edges, ({ source }) => source.node),
  target: groupBy(edges, ({ target }) => target.node),
}));

/** The edges that have this node as their `side`. */
export function edgesAt(graph: Graph, node: GraphNode, side: Side): readonly GraphEdge[] {
  return edgesByNode(graph)[side].get(node) ?? [];
}

const edgesByConnection = oncePer(({ edges }: Graph) => groupBy(edges, connectionOf));

/** The edges that join the same two ports as `ends`. */
export function edgesJoining(graph: Graph, ends: Ends): readonly GraphEdge[] {
  const connection = connectionOf(ends);
  return (connection === undefined ? undefined : edgesByConnection(graph).get(connection)) ?? [];
}

/** The port with this handle that a node's type has, and that the node itself does not list. */
export function unlistedPort(node: GraphNode, side: Side, handle: string | undefined): InputSpec | undefined {
  const spec = node.definition?.[side === "source" ? "outputs" : "inputs"].find(({ id }) => id === handle);
  return portsOn(node, side).some((port) => port.spec === spec) ? undefined : spec;
}
