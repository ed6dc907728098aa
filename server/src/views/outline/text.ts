import type { WorkflowFile } from "../../contract/dialect";
import type { EdgeEnd, Graph, GraphNode } from "../../graph/model";
import { groupBy } from "../../util/collections";
import { setOn, summarise, titleOfGraph } from "../drawing/structure";
import { Words } from "../drawing/words";
import { edgesInOrder, graphsInOrder, nodesInOrder, portName } from "./order";

/** The lines of the outline: each node, with its values and the wires that leave it. */
export function textOutline(file: WorkflowFile): string[] {
  const { title, graphs } = file.workflow;
  const words = new Words(file);
  const summary = summarise(file).join(", ");
  const lines = [title ? `${words.quoted(title)} (${summary})` : summary];
  for (const graph of graphsInOrder(graphs)) {
    lines.push("");
    if (graph.id !== undefined)
      lines.push(`subgraph ${words.name(graph.id)}${graph.title ? ` ${words.quoted(graph.title)}` : ""}`);
    else if (graph.path.length > 0 && graphs.length > 1) lines.push(`graph ${words.quoted(titleOfGraph(graph))}`);
    writeGraph(graph, words, lines);
  }
  return lines;
}

function writeGraph(graph: Graph, words: Words, lines: string[]): void {
  const leaving = groupBy(graph.edges, ({ source }) => source.node ?? null);
  for (const node of nodesInOrder(graph)) {
    lines.push(headingOf(graph, node, words));
    for (const setting of setOn(node)) lines.push(`  ${words.name(setting.name)} = ${words.value(setting)}`);
    for (const edge of edgesInOrder(leaving.get(node) ?? [])) {
      const port = portName(edge.source);
      lines.push(`  ${port === undefined ? "" : `${words.name(port)} `}-> ${endOf(edge.target, words)}`);
    }
  }
  for (const edge of edgesInOrder(leaving.get(null) ?? []))
    lines.push(`${endOf(edge.source, words)} -> ${endOf(edge.target, words)}`);
}

function headingOf(graph: Graph, node: GraphNode, words: Words): string {
  const { id, type, title, parent, role } = node;
  let heading = words.name(id);
  if (type !== undefined) heading += ` (${words.name(type)})`;
  if (title && title !== type && title !== id) heading += ` ${words.quoted(title)}`;
  if (parent) heading += ` in ${words.name(parent.id)}`;
  return graph.idle.has(node) && role === "step" ? `${heading} [does not run]` : heading;
}

function endOf(end: EdgeEnd, words: Words): string {
  const port = portName(end);
  const node = end.nodeId === undefined ? "?" : words.name(end.nodeId);
  return `${node}${port === undefined ? "" : `.${words.name(port)}`}${end.node ? "" : " [missing]"}`;
}
