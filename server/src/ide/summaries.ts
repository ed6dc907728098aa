// Nodes, ports, links and inputs in a few lines of Markdown. No setting's value is shown, so no secret is.
import type { WorkflowFile } from "../contract/dialect";
import { maskerOf } from "../contract/masker";
import type { InputSpec } from "../graph/catalogue";
import { type EdgeEnd, type Graph, type GraphEdge, type GraphNode, opposite, typeNamer } from "../graph/model";
import { plural, quoteList } from "../text/wording";
import { code, escaped, paragraphs } from "./markdown";
import { edgesOn, type PortTarget } from "./targets";

const MAX_LISTED = 12;

/** An instance of a subgraph goes by the subgraph's title, where the file has only its id. */
export function typeNameOf({ workflow }: WorkflowFile, node: GraphNode): string | undefined {
  return node.subgraphId === undefined ? node.type : typeNamer(workflow.graphs)(node);
}

export function describeNode(file: WorkflowFile, graph: Graph, node: GraphNode): string {
  const { id, definition, parent } = node;
  const [title, description] = [node.title, definition?.description].map((text) => maskerOf(file).mask(text));
  const type = typeNameOf(file, node);
  const sources = graph.edges.flatMap(({ source, target }) => (target.node === node && source.nodeId) || []);
  const targets = graph.edges.flatMap(({ source, target }) => (source.node === node && target.nodeId) || []);
  const facts = [
    listed(type === node.type ? "Type" : "Subgraph", type === undefined ? [] : [type]),
    listed("Inside", parent ? [parent.id] : []),
    listed(
      "Inputs",
      node.inputs.map((port) => port.id),
    ),
    listed(
      "Outputs",
      node.outputs.map((port) => port.id),
    ),
    listed("Fed by", sources),
    listed("Feeds", targets),
  ];
  return paragraphs(
    `${title ? `**${escaped(title)}**, node` : "Node"} ${code(id)}`,
    description && escaped(description),
    facts.filter(Boolean).join("\n"),
  );
}

export function describePort(target: PortTarget): string {
  const { node, port, side } = target;
  const others = edgesOn(target).flatMap((edge) => edge[opposite(side)].nodeId ?? []);
  const type = port.type ? `, of type ${code(port.type)}` : "";
  return paragraphs(
    `${side === "source" ? "Output" : "Input"} ${code(port.id)} of node ${code(node.id)}${type}`,
    port.spec && describeSpec(port.spec),
    listed(side === "source" ? "Feeds" : "Fed by", others) ?? "Not connected.",
  );
}

export function describeLink(file: WorkflowFile, { id, source, target }: GraphEdge): string {
  return paragraphs(
    `Link${id === undefined ? "" : ` ${code(id)}`}`,
    `- From ${describeEnd(file, source)}\n- To ${describeEnd(file, target)}`,
  );
}

function describeEnd(file: WorkflowFile, { nodeId, node, handle, port }: EdgeEnd): string {
  if (nodeId === undefined) return "no node";
  const name = node ? maskerOf(file).mask(node.title ?? typeNameOf(file, node)) : "missing";
  const portName = port?.id ?? handle;
  const onPort = portName === undefined ? "" : `, port ${code(portName)}`;
  return `node ${code(nodeId)}${name ? ` (${escaped(name)})` : ""}${onPort}${port?.type ? `, of type ${code(port.type)}` : ""}`;
}

export function describeSpec({ description, required, options = [], min, max }: InputSpec): string {
  const choices = options.filter((option) => typeof option !== "object");
  const facts = [
    required && "Required.",
    choices.length > 0 && `One of ${escaped(quoteList(choices))}.`,
    min !== undefined && `At least ${min}.`,
    max !== undefined && `At most ${max}.`,
  ];
  return paragraphs(description && escaped(description), facts.filter(Boolean).join(" "));
}

function listed(label: string, names: readonly string[]): string | undefined {
  const distinct = [...new Set(names)];
  if (distinct.length === 0) return undefined;
  const rest = distinct.length - MAX_LISTED;
  return `- ${label}: ${distinct.slice(0, MAX_LISTED).map(code).join(", ")}${rest > 0 ? ` and ${plural(rest, "other")}` : ""}`;
}
