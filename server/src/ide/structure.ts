// Nodes as symbols: the outline, and each node's neighbours.
import type { WorkflowFile } from "../contract/dialect";
import { isInteger } from "../contract/editing";
import { groupBy } from "../util/collections";
import { type GraphNode, opposite, type Side } from "../graph/model";
import { downstreamOf, upstreamOf } from "../graph/traversal";
import type { Span } from "../syntax/text-edits";
import { plainText } from "./markdown";
import { nodeAround, type NodeRef, spanOfNode } from "./selection";
import { nameSpan, targetAt } from "./targets";

export interface OutlineEntry {
  name: string;
  detail: string;
  kind: GraphNode["role"] | "graph";
  span: Span;
  /** Within `span`. */
  nameSpan: Span;
  children?: OutlineEntry[];
}

export interface Neighbour {
  node: GraphNode;
  /** Where the edges between the two name the node that they lead to. */
  spans: Span[];
}

/** The nodes by title. Those of a subgraph definition are gathered under it. */
export function outlineOf(file: WorkflowFile): OutlineEntry[] {
  return file.workflow.graphs.flatMap((graph) => {
    const children = graph.nodes.filter(({ role }) => role !== "boundary").map((node) => entryOf(file, node));
    if (graph.id === undefined) return children;
    const span = file.json.spanOf({ path: graph.path, part: "member" });
    const name = nameFrom(graph.title, graph.id);
    return { name, detail: "subgraph", kind: "graph", span, nameSpan: { ...span, end: span.start + 1 }, children };
  });
}

export function entryOf(file: WorkflowFile, node: GraphNode): OutlineEntry {
  const { id, title, type, role } = node;
  const span = spanOfNode(file, node);
  const idSpan = nameSpan(file, node.idAt);
  // A number says nothing about a node.
  const name = nameFrom(title ?? (isInteger(id) ? type : undefined), id);
  return {
    name,
    detail: [id, type ?? ""]
      .map(plainText)
      .filter((part) => part && part !== name)
      .join(" · "),
    kind: role,
    span,
    nameSpan: span.start <= idSpan.start && idSpan.end <= span.end ? idSpan : span,
  };
}

/** Editors reject a symbol with a blank name. */
function nameFrom(title: string | undefined, id: string): string {
  return plainText(title ?? "") || plainText(id) || "(unnamed)";
}

/** The node that is named at `offset`, or else the one that `offset` is in. */
export function nodeAt(file: WorkflowFile, offset: number): NodeRef | undefined {
  const target = targetAt(file, offset);
  if (target?.kind === "node") return target.node && { graph: target.graph, node: target.node };
  return nodeAround(file, file.json.locate(offset).path);
}

/** The nodes at the far end of the edges that have `node` as their `side`. */
export function neighboursOf(file: WorkflowFile, { graph, node }: NodeRef, side: Side): Neighbour[] {
  const edges = groupBy(graph.edges, (edge) => (edge[side].node === node ? edge[opposite(side)].node : undefined));
  return Array.from(edges, ([other, own]) => ({
    node: other,
    spans: own.map(({ target }) => nameSpan(file, target.at)),
  }));
}

/** How many other nodes lie before and after a node, at any distance. */
export function reachOf({ graph, node }: NodeRef): { upstream: number; downstream: number } {
  const count = (ids: string[]): number => ids.filter((id) => id !== node.id && graph.nodesById.has(id)).length;
  return {
    upstream: count(upstreamOf(graph.edges, [node.id])),
    downstream: count(downstreamOf(graph.edges, [node.id])),
  };
}
