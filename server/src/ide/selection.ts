import type { WorkflowFile } from "../dialects/dialect";
import type { Graph, GraphNode } from "../graph/model";
import type { Span } from "../json/edits";
import { isWithin, type JsonPath } from "../json/path";
import type { Selection } from "../operations/select";

/** A node with the graph that its id belongs to. */
export interface NodeRef {
  graph: Graph;
  node: GraphNode;
}

export function touches(a: Span, b: Span): boolean {
  return a.start <= b.end && b.start <= a.end;
}

/** The text of a node's main record, with its key if it has one. */
export function spanOfNode({ json }: WorkflowFile, node: GraphNode): Span {
  return json.spanOf({ path: node.path, part: "member" });
}

function recordsOf(node: GraphNode): JsonPath[] {
  return [node.path, ...(node.copies ?? [])];
}

/** The node that has `path` in one of its records. */
export function nodeAround(file: WorkflowFile, path: JsonPath): NodeRef | undefined {
  for (const graph of file.workflow.graphs) {
    const node = graph.nodes.find((each) => recordsOf(each).some((record) => isWithin(path, record)));
    if (node) return { graph, node };
  }
  return undefined;
}

/** The nodes that the spans reach into. Edits work on one graph, so it is the first that has any. */
export function nodesUnder(file: WorkflowFile, spans: readonly Span[]): Selection | undefined {
  const isSelected = (path: JsonPath): boolean => {
    const record = file.json.spanOf({ path, part: "member" });
    return spans.some((span) =>
      span.start === span.end ? touches(span, record) : span.start < record.end && record.start < span.end,
    );
  };
  for (const graph of file.workflow.graphs) {
    const nodes = graph.nodes.filter((node) => node.role !== "boundary" && recordsOf(node).some(isSelected));
    if (nodes.length > 0) return { scope: { file, graph }, nodes };
  }
  return undefined;
}
