import type { Reference } from "../../contract/mentions";
import type { Graph, GraphNode, Setting } from "../../graph/model";
import type { JsonPath } from "../../syntax/path";
import type { Span } from "../../syntax/text-edits";
import { forEachString } from "../../syntax/value";
import type { FlowiseFile } from "./read";

/** `{{ id }}`, or the same with a path after the id. */
const PLACEHOLDER = /(\{\{\s{0,20})([\p{L}\p{N}_\\-]{1,200})(\.[^{}]{0,500})?\s{0,20}\}\}/gu;

/** The editor wraps a placeholder in a span whose attributes repeat it. */
const ATTRIBUTE = /(data-(?:id|label)=\\?["'])([\p{L}\p{N}_-]{1,200})(\.[^"'\\]{0,500})?(?=["'\\])/gu;

/** Flowise leaves other text in braces alone, so only a name like this is taken for a node that is missing. */
const ID_SHAPE = /^[A-Za-z]\w*_\d+$/;

/** The setting in which an Agentflow loop holds `<id>-<label>`. */
export const LOOP_TARGET = "loopBackToNode";

/** A name in a text, which may be a node's id. */
interface Use extends Span {
  name: string;
  /** The path that follows the name, from its first dot. */
  suffix: string;
  spell?: (id: string) => string;
}

export const placeholdersIn = (text: string): Use[] => usesIn(text, PLACEHOLDER);
export const attributesIn = (text: string): Use[] => usesIn(text, ATTRIBUTE);

function usesIn(text: string, pattern: RegExp): Use[] {
  return Array.from(text.matchAll(pattern), ({ index, 1: opening = "", 2: written = "", 3: suffix = "" }) => {
    const start = index + opening.length;
    const spell = written.includes("\\") ? escapeUnderscores : undefined;
    return { name: written.replaceAll("\\", ""), start, end: start + written.length, suffix: suffix.trimEnd(), spell };
  });
}

/** As the editor's Markdown does. */
function escapeUnderscores(id: string): string {
  return id.replaceAll("_", "\\_");
}

export function references({ workflow }: FlowiseFile): Reference[] {
  return workflow.graphs.flatMap(referencesIn);
}

function referencesIn(graph: Graph): Reference[] {
  const found: Reference[] = [];
  let names: Reference["known"] | undefined;
  for (const node of graph.nodes) {
    if (node.role === "note") continue;
    for (const { name, value, path } of node.settings) {
      forEachString(value, path, (text, at) => addPlaceholders(text, at, graph, found));
      if (typeof value !== "string" || value === "") continue;
      if (name === LOOP_TARGET) found.push(loopTarget(graph, value, path));
      if (name === "loopToName") found.push(namedLoopTarget(graph, value, path, (names ??= sequentialNames(graph))));
    }
  }
  return found;
}

function addPlaceholders(text: string, path: JsonPath, graph: Graph, found: Reference[]): void {
  if (!text.includes("{{")) return;
  const known = graph.nodesById;
  for (const { name, start, end, suffix, spell } of placeholdersIn(text)) {
    if (!known.has(name) && !ID_SHAPE.test(name)) continue;
    const isCertain = /^\.(?:data|output)\b/.test(suffix) || name.includes("Agentflow_");
    found.push({
      graph,
      kind: "node",
      name,
      at: { path, start, end },
      spell,
      known,
      severity: isCertain ? undefined : "warning",
    });
  }
}

function loopTarget(graph: Graph, value: string, path: JsonPath): Reference {
  const name = value.split("-", 1)[0]!;
  return { graph, kind: "node", name, at: { path, start: 0, end: name.length }, known: graph.nodesById };
}

/** A sequential agent's loop holds the name that the author gave to a node. */
function namedLoopTarget(graph: Graph, name: string, path: JsonPath, known: Reference["known"]): Reference {
  const at = { path, start: 0, end: name.length };
  return { graph, kind: "variable", name, at, known, severity: "warning", why: "No agent or node has that name." };
}

function sequentialNames(graph: Graph): Reference["known"] {
  const isSequential = ({ type }: GraphNode): boolean => type?.startsWith("seq") === true;
  const isName = ({ name }: Setting): boolean => name.endsWith("Name") && name !== "loopToName";
  const settings = graph.nodes.filter(isSequential).flatMap((node) => node.settings.filter(isName));
  const names = settings.map(({ value }) => value).filter((value) => typeof value === "string");
  const simplified = new Set(names.map(simplify));
  return { has: (name) => name.includes("{{") || simplified.has(simplify(name)), keys: () => names };
}

function simplify(name: string): string {
  return name.trim().toLowerCase().replace(/\s/g, "_");
}
