// Nodes as symbols: the outline, and each node's neighbours.
import type { WorkflowFile } from "../contract/dialect";
import { isInteger } from "../contract/ids";
import { type Graph, type GraphNode, type NodeInGraph, opposite, type Side } from "../graph/model";
import { upstreamOf } from "../graph/traversal";
import { downstreamIds, type Follow } from "../operations/downstream";
import type { Span } from "../syntax/text-edits";
import { groupBy } from "../util/collections";
import { labelOf } from "./markdown";
import { spanOfNode } from "./selection";
import { typeNameOf } from "./summaries";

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
    const span = file.document.spanOf({ path: graph.path, part: "member" });
    const name = nameFrom(file, graph.title, graph.id);
    return { name, detail: "subgraph", kind: "graph", span, nameSpan: { ...span, end: span.start + 1 }, children };
  });
}

export function entryOf(file: WorkflowFile, node: GraphNode): OutlineEntry {
  const { id, title, role } = node;
  const type = typeNameOf(file, node);
  const span = spanOfNode(file, node);
  const idSpan = file.document.nameSpanOf(node.idAt);
  // A number says nothing about a node.
  const name = nameFrom(file, title ?? (isInteger(id) ? type : undefined), id);
  return {
    name,
    detail: [id, type ?? ""]
      .map((part) => labelOf(file, part))
      .filter((part) => part && part !== name)
      .join(" · "),
    kind: role,
    span,
    nameSpan: span.start <= idSpan.start && idSpan.end <= span.end ? idSpan : span,
  };
}

/** Editors reject a symbol with a blank name. */
function nameFrom(file: WorkflowFile, title: string | undefined, id: string): string {
  return labelOf(file, title ?? "") || labelOf(file, id) || "(unnamed)";
}

/** The nodes at the far end of the edges that have `node` as their `side`. */
export function neighboursOf(file: WorkflowFile, { graph, node }: NodeInGraph, side: Side): Neighbour[] {
  const edges = groupBy(graph.edges, (edge) => (edge[side].node === node ? edge[opposite(side)].node : undefined));
  return Array.from(edges, ([other, own]) => ({
    node: other,
    spans: own.map(({ target }) => file.document.nameSpanOf(target.at)),
  }));
}

/** The nodes after a node, at any distance, as the command line lists them: in a loop, it is one of them. */
export function downstreamNodes({ graph, node }: NodeInGraph, follow: Follow = "all"): GraphNode[] {
  return nodesWith(graph, downstreamIds(graph, [node.id], { follow }));
}

/** How many nodes lie before and after a node. */
export function reachOf(start: NodeInGraph): { upstream: number; downstream: number } {
  const { graph, node } = start;
  return {
    upstream: nodesWith(graph, upstreamOf(graph.edges, [node.id])).length,
    downstream: downstreamNodes(start).length,
  };
}

function nodesWith(graph: Graph, ids: readonly string[]): GraphNode[] {
  return ids.flatMap((id) => graph.nodesById.get(id) ?? []).filter(({ role }) => role !== "boundary");
}
