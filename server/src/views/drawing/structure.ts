// How the parts of a workflow are named and nested, for the picture and the outlines alike.
import type { WorkflowFile } from "../../contract/dialect";
import type { Graph, GraphNode, Setting } from "../../graph/model";
import { isEmpty } from "../../syntax/value";
import { plural } from "../../text/wording";

const MAX_NESTING = 16;

/** The format and the size of the workflow, as parts of a heading. */
export function summarise({ dialect, workflow: { graphs } }: WorkflowFile): string[] {
  if (graphs.length === 0) return [dialect.title, "no graph"];
  const nodes = graphs.reduce((sum, graph) => sum + graph.nodes.filter(({ role }) => role !== "boundary").length, 0);
  const wires = graphs.reduce((sum, graph) => sum + graph.edges.length, 0);
  return [dialect.title, plural(nodes, "node"), plural(wires, "wire")];
}

export function titleOfGraph(graph: Graph): string {
  return graph.title || graph.id || graph.path.join(".");
}

/** Each node's container. A node whose parents loop, or nest absurdly deep, is left outside. */
export function containersIn(graph: Graph): Map<GraphNode, GraphNode> {
  const parentOf = (node: GraphNode): GraphNode | undefined => node.parent && graph.nodesById.get(node.parent.id);
  const containers = new Map<GraphNode, GraphNode>();
  for (const node of graph.nodes) {
    const parent = parentOf(node);
    let ancestor = parent;
    for (let depth = 0; ancestor && depth < MAX_NESTING; depth++) ancestor = parentOf(ancestor);
    if (parent && !ancestor) containers.set(node, parent);
  }
  return containers;
}

/** Sorts by a text in which runs of digits count as numbers: `node_2` comes before `node_10`. */
export function sortedBy<T>(items: readonly T[], textOf: (item: T) => string): T[] {
  return items
    .map((item) => {
      const text = textOf(item);
      return { item, text, key: text.slice(0, 500).replace(/\d+/g, (digits) => digits.padStart(12, "0")) };
    })
    .sort((a, b) => compareText(a.key, b.key) || compareText(a.text, b.text))
    .map(({ item }) => item);
}

function compareText(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}

/** The settings that have a value, by name. */
export function setOn(node: GraphNode): Setting[] {
  const set = node.settings.filter(({ value, blank }) => !blank && !isEmpty(value));
  return sortedBy(set, ({ name }) => name);
}
