import type { WorkflowFile } from "../../dialects/dialect";
import { groupBy } from "../../graph/collections";
import type { EdgeEnd, Graph, GraphEdge, GraphNode } from "../../graph/model";
import { summarise, titleOfGraph } from "../drawing/structure";
import { name, quoted, Values } from "../drawing/values";
import { edgesInOrder, graphsInOrder, nodesInOrder, portName } from "./order";

/** The lines of the outline: each node, with its values and the wires that leave it. */
export function textOutline(file: WorkflowFile): string[] {
  const { title, graphs } = file.workflow;
  const values = new Values(file);
  const summary = summarise(file).join(", ");
  const lines = [title ? `${quoted(title)} (${summary})` : summary];
  for (const graph of graphsInOrder(graphs)) {
    lines.push("");
    if (graph.id !== undefined) lines.push(`subgraph ${name(graph.id)}${graph.title ? ` ${quoted(graph.title)}` : ""}`);
    else if (graph.path.length > 0 && graphs.length > 1) lines.push(`graph ${quoted(titleOfGraph(graph))}`);
    writeGraph(graph, values, lines);
  }
  return lines;
}

function writeGraph(graph: Graph, values: Values, lines: string[]): void {
  const leaving = groupBy(graph.edges, ({ source }) => source.node ?? null);
  for (const node of nodesInOrder(graph)) {
    lines.push(headingOf(node));
    for (const setting of values.setOn(node)) lines.push(`  ${name(setting.name)} = ${values.write(setting)}`);
    for (const edge of edgesInOrder(leaving.get(node) ?? [])) {
      const port = portName(edge.source);
      lines.push(`  ${port === undefined ? "" : `${name(port)} `}${arrowOf(edge)}`);
    }
  }
  for (const edge of edgesInOrder(leaving.get(null) ?? [])) lines.push(`${endOf(edge.source)} ${arrowOf(edge)}`);
}

function headingOf({ id, type, title, parent, idle, role }: GraphNode): string {
  let heading = name(id);
  if (type !== undefined) heading += ` (${name(type)})`;
  if (title && title !== type && title !== id) heading += ` ${quoted(title)}`;
  if (parent) heading += ` in ${name(parent.id)}`;
  return idle && role === "step" ? `${heading} [does not run]` : heading;
}

function arrowOf(edge: GraphEdge): string {
  return `-> ${endOf(edge.target)}`;
}

function endOf(end: EdgeEnd): string {
  const port = portName(end);
  const node = end.nodeId === undefined ? "?" : name(end.nodeId);
  return `${node}${port === undefined ? "" : `.${name(port)}`}${end.node ? "" : " [missing]"}`;
}
