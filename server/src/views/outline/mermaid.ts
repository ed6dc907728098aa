import type { WorkflowFile } from "../../contract/dialect";
import { type EdgeEnd, type Graph, type GraphEdge, type GraphNode, typeNamer } from "../../graph/model";
import { groupBy } from "../../util/collections";
import { containersIn, summarise, titleOfGraph } from "../drawing/structure";
import { Words } from "../drawing/words";
import { edgesInOrder, graphsInOrder, nodesInOrder, portName } from "./order";

const INDENT = "  ";

/** All but the characters that mean nothing to Mermaid, HTML or Markdown, and the space in a `direction` statement. */
const SPECIAL = /[^\p{L}\p{M}\p{N} ,.()/?…•_-]|(?<![\p{L}\p{N}])_|^-|(?<=^\d{1,9})[.)]|(?<=direction) /gu;

/** The lines of a flowchart. Its ids are generated, so the file's text appears only in quoted labels. */
export function mermaidOutline(file: WorkflowFile): string[] {
  const { graphs } = file.workflow;
  const chart = new Chart(new Words(file), typeNamer(graphs));
  graphsInOrder(graphs).forEach((graph, index) => {
    if (index === 0 && graph.id === undefined) return chart.addGraph(graph, INDENT);
    chart.lines.push(`${INDENT}subgraph g${index}["Subgraph: ${chart.escape(titleOfGraph(graph))}"]`);
    chart.addGraph(graph, INDENT + INDENT);
    chart.lines.push(`${INDENT}end`);
  });
  if (graphs.length === 0) chart.lines.push(`${INDENT}empty["${summarise(file).join(", ")}"]`);
  if (graphs.some(({ edges }) => edges.some(dangles))) {
    chart.lines.push(`${INDENT}classDef missing stroke:#cf222e,stroke-dasharray:6 4`);
  }
  return chart.lines;
}

function dangles({ source, target }: GraphEdge): boolean {
  return !source.node || !target.node;
}

class Chart {
  readonly lines = ["flowchart LR"];
  private count = 0;

  constructor(
    private readonly words: Words,
    private readonly typeOf: (node: GraphNode) => string | undefined,
  ) {}

  escape(text: string | undefined): string {
    return this.words.label(text).replace(SPECIAL, (character) => `#${character.codePointAt(0)};`);
  }

  addGraph(graph: Graph, indent: string): void {
    const nodes = nodesInOrder(graph);
    const ids = new Map<GraphNode | string | undefined, string>(nodes.map((node) => [node, `n${++this.count}`]));
    const containers = containersIn(graph);
    const childrenOf = groupBy(nodes, (node) => containers.get(node) ?? null);

    const addNode = (node: GraphNode, at: string): void => {
      const children = childrenOf.get(node);
      const [first = "?", second] = new Set(
        [node.title, this.typeOf(node), node.id].map((text) => this.escape(text)).filter(Boolean),
      );
      if (children) {
        this.lines.push(`${at}subgraph ${ids.get(node)}["${first}"]`);
        for (const child of children) addNode(child, at + INDENT);
        this.lines.push(`${at}end`);
      } else {
        const text = `["${second === undefined ? first : `${first}<br>${second}`}"]`;
        this.lines.push(at + ids.get(node) + (node.subgraphId === undefined ? text : `[${text}]`));
      }
    };
    for (const node of childrenOf.get(null) ?? []) addNode(node, indent);

    const idOf = ({ node, nodeId }: EdgeEnd): string => {
      if (!ids.has(node ?? nodeId)) {
        ids.set(nodeId, `n${++this.count}`);
        this.lines.push(`${indent}${ids.get(nodeId)}["${this.escape(nodeId ?? "?")}<br>no such node"]:::missing`);
      }
      return ids.get(node ?? nodeId)!;
    };
    for (const edge of edgesInOrder(graph.edges)) {
      const [source, target] = [idOf(edge.source), idOf(edge.target)];
      const ports = [...new Set([edge.source, edge.target].map((end) => this.escape(portName(end))))].filter(Boolean);
      const text = ports.length === 0 ? "" : `|"${ports.join(" → ")}"|`;
      this.lines.push(`${indent}${source} ${dangles(edge) || edge.inert ? "-.->" : "-->"}${text} ${target}`);
    }
  }
}
