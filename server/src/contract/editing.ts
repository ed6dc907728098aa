import type { InputSpec, PortSpec } from "../graph/catalogue";
import { type Graph, type GraphEdge, type GraphNode, type Port, recordsOf, type Side } from "../graph/model";
import { nameMaker } from "../text/names";
import { makeRandom, type Random } from "../util/random";
import { type Change, remove, rewrite } from "../syntax/changes";
import type { Place } from "../syntax/path";
import type { Workflow, WorkflowFile } from "./dialect";

/** A graph with the file that it is in. */
export interface Scope<W extends Workflow = Workflow> {
  file: WorkflowFile<W>;
  graph: Graph;
}

/**
 * What a format adds to the edits that are made through the model. Its changes come first in the batch, so they
 * override the general ones.
 */
export interface Editing<W extends Workflow = Workflow> {
  /** The default raises the id's trailing number. */
  freshId?(scope: Scope<W>, node: GraphNode, isTaken: (id: string) => boolean, random: Random): string;
  /** A sentence on why the node cannot have this id. */
  refuseRename?(scope: Scope<W>, node: GraphNode, newId: string): string | undefined;
  /** What else changes when a node takes a new id, such as a counter. */
  rename?(scope: Scope<W>, node: GraphNode, newId: string): Change[];
  /** Gives an edge whose numeric id is repeated a fresh one, in every record of it. */
  renumberEdge?(scope: Scope<W>, edge: GraphEdge): Change[];
  refuseDelete?(scope: Scope<W>, nodes: readonly GraphNode[]): string | undefined;
  /** Sentences on what deleting these nodes leaves for the user to mend, beyond dead references. */
  deletionNotes?(scope: Scope<W>, nodes: readonly GraphNode[]): string[];
  /** Whether taking these edges away would leave another error, so that no fix offers it. */
  needsEdges?(scope: Scope<W>, edges: readonly GraphEdge[]): boolean;
  /** Removes every other record of these nodes and edges. `edges` includes all that touch `nodes`. */
  remove?(scope: Scope<W>, nodes: readonly GraphNode[], edges: readonly GraphEdge[]): Change[];
  /** Updates every other record when an end is moved to another node or port. Undefined: it cannot be done. */
  reattach?(scope: Scope<W>, edge: GraphEdge, side: Side, node: GraphNode, port?: Port): Change[] | undefined;
  addInput?(scope: Scope<W>, node: GraphNode, spec: InputSpec): Change[] | undefined;
  addOutput?(scope: Scope<W>, node: GraphNode, spec: PortSpec): Change[] | undefined;
}

export function scopesOf<W extends Workflow>(file: WorkflowFile<W>): Scope<W>[] {
  return file.workflow.graphs.map((graph) => ({ file, graph }));
}

export function allNodes({ workflow }: WorkflowFile): GraphNode[] {
  return workflow.graphs.flatMap(({ nodes }) => nodes);
}

export function allEdges({ workflow }: WorkflowFile): GraphEdge[] {
  return workflow.graphs.flatMap(({ edges }) => edges);
}

/** Removes nodes and edges with every record of them. */
export function removalOf(scope: Scope, nodes: readonly GraphNode[], edges: readonly GraphEdge[]): Change[] {
  const paths = [...nodes.flatMap(recordsOf), ...edges.map((edge) => edge.path)];
  return [...(scope.file.dialect.editing?.remove?.(scope, nodes, edges) ?? []), ...paths.map(remove)];
}

export function removalWithEdges(scope: Scope, nodes: readonly GraphNode[]): Change[] {
  const ids = new Set<string | undefined>(nodes.map(({ id }) => id));
  const edges = scope.graph.edges.filter(({ source, target }) => ids.has(source.nodeId) || ids.has(target.nodeId));
  return removalOf(scope, nodes, edges);
}

/** Moves one end of an edge, or gives nothing where the format cannot. */
export function reattachmentOf(
  scope: Scope,
  edge: GraphEdge,
  side: Side,
  node: GraphNode,
  port?: Port,
): Change[] | undefined {
  const { editing } = scope.file.dialect;
  const own = editing?.reattach ? editing.reattach(scope, edge, side, node, port) : [];
  if (!own) return undefined;
  const end = edge[side];
  const changes = [...own];
  if (node.id !== end.nodeId) changes.push(writeId(scope.file, end.at, node.id));
  if (port && end.handlePath && port.handle !== end.handle) {
    changes.push(writeId(scope.file, { path: end.handlePath }, port.handle));
  }
  return changes;
}

/** Writes an id as a number where the file has a number. */
export function writeId({ json }: WorkflowFile, at: Place, id: string): Change {
  const isNumeric = at.part !== "key" && typeof json.valueAt(at.path) === "number" && isInteger(id);
  return rewrite(at, isNumeric ? Number(id) : id);
}

export function isInteger(id: string): boolean {
  return Number.isSafeInteger(Number(id)) && String(Number(id)) === id;
}

/** Hands out ids that no node of the graph has, each once. */
export function idMaker(scope: Scope, random: Random = makeRandom(0)): (node: GraphNode) => string {
  const given = new Set<string>();
  const isTaken = (id: string): boolean => given.has(id) || scope.graph.nodesById.has(id);
  const nextName = nameMaker(isTaken);
  return (node) => {
    const id = scope.file.dialect.editing?.freshId?.(scope, node, isTaken, random) ?? nextName(node.id);
    given.add(id);
    return id;
  };
}

/** Hands out ids that no edge of the graph has, each once: `wanted` itself if it is free. */
export function edgeIdMaker(graph: Graph): (wanted: string) => string {
  const taken = new Set(graph.edges.map((edge) => edge.id));
  const nextName = nameMaker((name) => taken.has(name));
  return (wanted) => {
    const id = taken.has(wanted) ? nextName(wanted) : wanted;
    taken.add(id);
    return id;
  };
}
