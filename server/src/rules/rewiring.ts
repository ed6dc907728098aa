// The fixes that the wiring rules share.
import type { WorkflowFile } from "../contract/dialect";
import { reattachmentOf, removalOf, type Scope } from "../contract/editing";
import type { Severity } from "../contract/options";
import { correction, type Fix, manualFix, unsafeFix } from "../contract/rule";
import { type SchemaError, schemaErrors } from "../contract/shape";
import { groupBy } from "../util/collections";
import { type Graph, type GraphEdge, type GraphNode, opposite, type Port, type Side } from "../graph/model";
import { isSlip } from "../text/names";
import { connectionOf, type Ends } from "../graph/traversal";
import { quote } from "../text/wording";

/** What the application ignores cannot be an error. */
export function severityOn(edge: GraphEdge): Severity | undefined {
  return edge.inert ? "warning" : undefined;
}

/** The better fixes, then removal, which is evident only when there is nothing better. */
export function orRemoveEdge(scope: Scope, edge: GraphEdge, better: readonly Fix[] = []): Fix[] {
  const isEvident = better.length === 0 && !hasUnreadNodes(scope.file);
  return [...better, ...removeEdgesFix(scope, [edge], isEvident ? unsafeFix : manualFix)];
}

const unreadByFile = new WeakMap<WorkflowFile, boolean>();

/** Whether the list of nodes, an entry of it or an id is malformed, so that an edge may mean a node that the model lacks. */
export function hasUnreadNodes(file: WorkflowFile): boolean {
  const hidesNodes = ({ path, keyword }: SchemaError): boolean =>
    keyword !== "minItems" && /(?:^|\/)nodes(?:\/\d+(?:\/id)?)?$/.test(path.join("/"));
  if (!unreadByFile.has(file)) unreadByFile.set(file, schemaErrors(file).some(hidesNodes));
  return unreadByFile.get(file)!;
}

/** Not offered where the input that it would leave unconnected is an error in its turn. */
export function removeEdgesFix(scope: Scope, edges: readonly GraphEdge[], fix = manualFix): Fix[] {
  const isNeeded = ({ target, inert }: GraphEdge): boolean =>
    target.port?.spec?.required === true && target.port.wired === true && !inert && !target.node?.idle;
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
  // A node's only output is all that it has to give. Its only input may be for something else entirely.
  const isOnlyOutput = side === "source" && node.outputs.length === 1 && (node.definition?.outputs.length ?? 1) <= 1;
  const isEvident = !edge[side].toleratedBecause && (isOnlyOutput || isSlip(edge[side].handle ?? "", port.handle));
  return (isEvident ? unsafeFix : manualFix)(`Change to ${quote(port.id)}`, changes);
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
