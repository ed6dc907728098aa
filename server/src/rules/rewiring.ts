// The fixes that the wiring rules share. They pass over what plainly cannot work, and `editFile` checks the rest.
import type { WorkflowFile } from "../contract/dialect";
import type { Severity } from "../contract/options";
import { disconnection, reattachment } from "../contract/refs";
import { correction, type Fix, levelOf, manualFix, unsafeFix } from "../contract/rule";
import type { Scope } from "../contract/scope";
import { schemaErrors } from "../contract/shape";
import { tryEdit } from "../edits/apply";
import type { Graph, GraphEdge, GraphNode, Port, Side } from "../graph/model";
import { edgesJoining, typesClash } from "../graph/wiring";
import { isWithin, PathMap } from "../syntax/path";
import { asArray } from "../syntax/value";
import { isTypo } from "../text/names";
import { quote } from "../text/wording";
import { groupBy } from "../util/collections";
import { oncePer } from "../util/once";
import { severityAt } from "./certainty";
import { missingInput } from "./missing-input";

/** What the application ignores cannot be an error. */
export function severityOn(edge: GraphEdge): Severity | undefined {
  return edge.inert ? "warning" : undefined;
}

/** The better fixes, then removal, which is evident only when there is nothing better. */
export function orRemoveEdges(scope: Scope, edges: readonly GraphEdge[], better: readonly Fix[] = []): Fix[] {
  const isEvident = better.length === 0 && !hasUnreadNodes(scope);
  return [...better, ...removeEdgesFix(scope, edges, isEvident ? unsafeFix : manualFix)];
}

const graphsWithUnreadNodes = oncePer((file: WorkflowFile) => {
  const errors = new PathMap(
    schemaErrors(file).flatMap(({ path, keyword }) => (keyword === "minItems" ? [] : [[path, true] as const])),
  );
  return new Set(
    file.workflow.graphs.filter(({ nodesPath, nodes }) => {
      if (!nodesPath) return false;
      const listed = nodes.filter(({ path }) => isWithin(path, nodesPath));
      return (
        errors.get(nodesPath) ||
        listed.length < asArray(file.document.valueAt(nodesPath)).length ||
        listed.some(({ idAt }) => errors.get(idAt.path))
      );
    }),
  );
});

/** Whether the list of nodes, an entry of it or an id is malformed, so that an edge may mean a node that the model lacks. */
export function hasUnreadNodes({ file, graph }: Scope): boolean {
  return graphsWithUnreadNodes(file).has(graph);
}

/** Not offered where the input that it would leave unconnected is an error in its turn. */
export function removeEdgesFix(scope: Scope, edges: readonly GraphEdge[], fix = manualFix): Fix[] {
  const { file, graph } = scope;
  const feedsRequired = ({ target: { node, port }, inert }: GraphEdge): boolean =>
    port?.spec?.required === true &&
    graph.wired.has(port) &&
    !inert &&
    severityAt(scope, missingInput, node, port.spec) === "error";
  if (edges.some(({ isNeeded }) => isNeeded) || (levelOf(file, missingInput) !== "off" && edges.some(feedsRequired)))
    return [];
  return [fix("Remove this edge", () => edges.map((edge) => disconnection(scope, edge)))];
}

/** Moves an end to another node or port, unless that would only trade this finding for another. */
export function reattachFix(scope: Scope, edge: GraphEdge, side: Side, node: GraphNode, port?: Port): Fix | undefined {
  const { file, graph } = scope;
  const end = edge[side];
  const moved = { nodeId: node.id, handle: port?.handle ?? end.handle, port };
  const [source, target] = side === "source" ? [moved, edge.target] : [edge.source, moved];
  if (edgesJoining(graph, { source, target }).some((each) => each !== edge) || typesClash(source.port, target.port))
    return undefined;
  if (node !== end.node) {
    const mayLoop = edge.mayLoop === true || levelOf(file, { id: "cycle", severity: "error" }) === "off";
    if (source.nodeId === target.nodeId || (!mayLoop && leadsTo(graph, target.nodeId, source.nodeId, edge)))
      return undefined;
  }
  const edit = reattachment(scope, edge, side, node, port?.handle);
  if (!tryEdit(file, edit)) return undefined;
  if (node !== end.node || !port) return correction(end.nodeId!, node.id, [edit]);
  // A node's only output is all that it has to give. Its only input may be for something else entirely.
  const isOnlyOutput = side === "source" && node.outputs.length === 1 && (node.definition?.outputs.length ?? 1) <= 1;
  const isEvident = !end.toleratedBecause && (isOnlyOutput || isTypo(end.handle ?? "", port.handle));
  return (isEvident ? unsafeFix : manualFix)(`Change to ${quote(port.id)}`, [edit]);
}

/** Searching further for each of many fixes would take quadratic time. */
const MAX_SEARCHED = 200;

const flowFrom = oncePer(({ edges }: Graph) =>
  groupBy(edges, ({ mayLoop, inert, source }) => (mayLoop || inert ? undefined : source.nodeId)),
);

/** Whether edges that may not loop, other than `except`, lead from one node to another nearby. */
function leadsTo(graph: Graph, from: string | undefined, to: string | undefined, except: GraphEdge): boolean {
  const reached = new Set([from]);
  for (const id of reached) {
    if (id === undefined || reached.size > MAX_SEARCHED) continue;
    for (const edge of flowFrom(graph).get(id) ?? []) if (edge !== except) reached.add(edge.target.nodeId);
  }
  return to !== undefined && reached.has(to);
}
