import type { WorkflowFile } from "../contract/dialect";
import { type GraphNode, type NodeInGraph, recordsOf, type Setting } from "../graph/model";
import { isWithin, type JsonPath } from "../syntax/path";
import type { Span } from "../syntax/text-edits";

/** A setting that could become an input of a subgraph. */
export interface Widget extends NodeInGraph {
  setting: Setting;
}

export function touches(a: Span, b: Span): boolean {
  return a.start <= b.end && b.start <= a.end;
}

export function holds({ document }: WorkflowFile, path: JsonPath, span: Span): boolean {
  const { start, end } = document.spanOf({ path, part: "member" });
  return start <= span.start && span.end <= end;
}

/** The text of a node's main record, with its key if it has one. */
export function spanOfNode({ document }: WorkflowFile, node: GraphNode): Span {
  return document.spanOf({ path: node.path, part: "member" });
}

/** The node that has `path` in one of its records. A graph that lies inside a node comes after that node's. */
export function nodeAround(file: WorkflowFile, path: JsonPath): NodeInGraph | undefined {
  for (const graph of file.workflow.graphs.toReversed()) {
    const node = graph.nodes.find((each) => recordsOf(each).some((record) => isWithin(path, record)));
    if (node) return { graph, node };
  }
  return undefined;
}

/** None in a format without subgraphs. A setting that a wire feeds is not one. */
export function widgetsOf({ dialect }: WorkflowFile, { graph, node }: NodeInGraph): Widget[] {
  if (!dialect.writer.nest || node.role !== "step") return [];
  const wired = new Set(node.inputs.flatMap((port) => (graph.wired.has(port) ? port.id : [])));
  return node.settings.filter(({ name }) => !wired.has(name)).map((setting) => ({ graph, node, setting }));
}

/** The widget whose value holds the whole of `span`. */
export function widgetAt(file: WorkflowFile, span: Span): Widget | undefined {
  const around = nodeAround(file, file.document.pathAt(span.start));
  return (around ? widgetsOf(file, around) : []).find(({ setting: { path, copies = [] } }) =>
    [path, ...copies].some((each) => holds(file, each, span)),
  );
}
