// What kinds of node can be added to a workflow, and what each takes.
import type { WorkflowFile } from "../contract/dialect";
import type { InputSpec } from "../graph/catalogue";
import { type Port, typeNamer } from "../graph/model";
import { editWorkflow } from "../operations/editing";
import { addableTypes } from "../operations/editing/add-node";
import { findNode } from "../operations/editing/names";
import { scopesIn } from "../operations/graph-names";
import { inlineJson } from "../text/json";
import { similarNames } from "../text/names";
import { quoteList } from "../text/wording";

export interface TypeEntry {
  type: string;
  /** The first line of what is known of it. */
  description: string;
}

const MAX_DESCRIPTION = 160;
const MAX_OPTIONS = 30;

function firstLine(text = ""): string {
  return text.split("\n", 1)[0]!.slice(0, MAX_DESCRIPTION);
}

/** Those that have every word of `query` in their name or description, those in the name first, or else the nearest. */
export function searchTypes(file: WorkflowFile, query = ""): TypeEntry[] {
  const { catalogue, graphs } = file.workflow;
  const nameOf = typeNamer(graphs);
  const inUse = new Map(graphs.flatMap(({ nodes }) => nodes.map((node) => [node.type, node] as const)));
  const entries = addableTypes(file).map((type) => {
    const node = inUse.get(type);
    const subgraph = node?.subgraphId === undefined ? undefined : nameOf(node);
    return {
      type,
      description: firstLine(subgraph ?? catalogue?.get(type)?.description ?? node?.definition?.description),
    };
  });
  const words = query.toLowerCase().split(/\s+/);
  const matches = (text: string): boolean => words.every((word) => text.toLowerCase().includes(word));
  const found = new Set([
    ...entries.filter(({ type }) => matches(type)),
    ...entries.filter(({ type, description }) => matches(`${type} ${description}`)),
  ]);
  const similar =
    found.size > 0
      ? []
      : similarNames(
          query,
          entries.map(({ type }) => type),
        );
  return [...found, ...entries.filter(({ type }) => similar.includes(type))];
}

/** The lines that describe a type, as a node of it would be if it were added. */
export function describeNodeType(file: WorkflowFile, type: string): string[] {
  const { file: after, addedIds } = editWorkflow(file, [{ op: "add", type }]);
  const { node } = findNode(scopesIn(after, undefined), addedIds[0]!);
  const specs = node.definition?.inputs ?? [];
  const others = node.settings.filter(({ name, isStock }) => !isStock && !specs.some(({ id }) => id === name));
  const portsOf = (ports: readonly Port[]): string =>
    ports.map(({ id, type: own }) => (id === node.id ? "(one)" : own ? `${id} (${own})` : id)).join(", ") ||
    "none listed";
  return [
    `${type}: ${firstLine(node.definition?.description)}`.replace(/: $/, ""),
    ...specs.map(describeInput),
    ...(others.length > 0 ? [`other settings: ${others.map(({ name }) => name).join(", ")}`] : []),
    `inputs: ${portsOf(node.inputs)}`,
    `outputs: ${portsOf(node.outputs)}`,
  ];
}

function describeInput(spec: InputSpec): string {
  const { id, required, needsEdge, types, editedAs, options, min, max, description } = spec;
  const scalars = options?.filter((option) => typeof option !== "object") ?? [];
  const facts = [
    needsEdge ? "wire" : (types?.join(" or ") ?? editedAs),
    required && "required",
    scalars.length > 0 && `one of ${quoteList(scalars, "or", MAX_OPTIONS)}`,
    min !== undefined && `min ${min}`,
    max !== undefined && `max ${max}`,
    spec.default !== undefined && `default ${firstLine(inlineJson(spec.default))}`,
    firstLine(description),
  ];
  return `  ${id}: ${facts.filter(Boolean).join("; ")}`.replace(/: $/, "");
}
