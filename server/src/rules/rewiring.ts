// The fixes that the wiring rules share.
import { reattachmentOf, removalOf, type Scope } from "../dialects/editing";
import type { Severity } from "../dialects/options";
import { correction, type Fix, manualFix, unsafeFix } from "../dialects/rule";
import { groupBy } from "../graph/collections";
import {
  type EdgeEnd,
  type Graph,
  type GraphEdge,
  type GraphNode,
  opposite,
  type Port,
  portsOn,
  type Side,
} from "../graph/model";
import { isSlip } from "../graph/names";
import { quote } from "../graph/wording";

/** What the application ignores cannot be an error. */
export function severityOn(edge: GraphEdge): Severity | undefined {
  return edge.inert ? "warning" : undefined;
}

/** The better fixes, then removal, which is evident only when there is nothing better. */
export function orRemoveEdge(scope: Scope, edge: GraphEdge, better: readonly Fix[] = []): Fix[] {
  return [...better, ...removeEdgesFix(scope, [edge], better.length > 0 ? manualFix : unsafeFix)];
}

/** Not offered where the input that it would leave unconnected is an error in its turn. */
export function removeEdgesFix(scope: Scope, edges: readonly GraphEdge[], fix = manualFix): Fix[] {
  const isNeeded = ({ target, inert }: GraphEdge): boolean =>
    target.port?.spec?.required === true && !inert && !target.node?.idle;
  if (scope.file.workflow.severities?.["missing-input"] === "error" && edges.some(isNeeded)) return [];
  if (scope.file.dialect.editing?.needsEdges?.(scope, edges)) return [];
  return [fix("Remove this edge", () => removalOf(scope, [], edges))];
}

/** Moves an end to another node or port, unless that would only trade this fault for another. */
export function reattachFix(scope: Scope, edge: GraphEdge, side: Side, node: GraphNode, port?: Port): Fix | undefined {
  const { file, graph } = scope;
  const other = edge[opposite(side)];
  const moved = { nodeId: node.id, handle: port?.handle ?? edge[side].handle, port };
  const [source, target] = side === "source" ? [moved, other] : [other, moved];
  const repeatsAnother = edgesJoining(graph, { source, target }).some((each) => each !== edge);
  const mayLoop = edge.mayLoop === true || file.workflow.severities?.cycle === "off";
  const loops = !mayLoop && node !== edge[side].node && leadsTo(graph, target.nodeId, source.nodeId, edge);
  const clashes = source.port && target.port && file.dialect.typesClash?.(source.port, target.port);
  if (repeatsAnother || loops || clashes || (node !== edge[side].node && source.nodeId === target.nodeId))
    return undefined;

  const changes = reattachmentOf(scope, edge, side, node, port);
  if (!changes) return undefined;
  if (node !== edge[side].node || !port) return correction(edge[side].nodeId!, node.id, changes);
  const isEvident = portsOn(node, side).length === 1 || isSlip(edge[side].handle ?? "", port.handle);
  return (isEvident ? unsafeFix : manualFix)(`Change to ${quote(port.id)}`, changes);
}

type Ends = Record<Side, Pick<EdgeEnd, "nodeId" | "handle">>;

/** The same for edges that join the same two ports. */
export function connectionOf({ source, target }: Ends): string | undefined {
  if (source.nodeId === undefined || target.nodeId === undefined) return undefined;
  return `${source.nodeId}\0${source.handle ?? ""}\0${target.nodeId}\0${target.handle ?? ""}`;
}

const connectionsByGraph = new WeakMap<Graph, Map<string | undefined, GraphEdge[]>>();

function edgesJoining(graph: Graph, ends: Ends): readonly GraphEdge[] {
  let connections = connectionsByGraph.get(graph);
  if (!connections) connectionsByGraph.set(graph, (connections = groupBy(graph.edges, connectionOf)));
  return connections.get(connectionOf(ends)) ?? [];
}

const flowByGraph = new WeakMap<Graph, Map<string | undefined, GraphEdge[]>>();

/** Whether edges that may not loop, other than `except`, lead from one node to another. */
function leadsTo(graph: Graph, from: string | undefined, to: string | undefined, except: GraphEdge): boolean {
  let flow = flowByGraph.get(graph);
  flow ??= groupBy(graph.edges, ({ mayLoop, inert, source }) => (mayLoop || inert ? undefined : source.nodeId));
  flowByGraph.set(graph, flow);
  const reached = new Set([from]);
  for (const id of reached) {
    for (const edge of flow.get(id) ?? []) if (edge !== except) reached.add(edge.target.nodeId);
  }
  return to !== undefined && reached.has(to);
}
