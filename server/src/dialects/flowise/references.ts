import type { Graph, GraphNode, Setting } from "../../graph/model";
import type { JsonPath } from "../../json/path";
import { forEachString } from "../../json/value";
import type { Reference } from "../mentions";
import type { FlowiseFile } from "./read";

/** `{{ id }}`, or the same with a path after the id. */
const REFERENCE = /(\{\{\s{0,20})([\p{L}\p{N}_\\]{1,200})(\.[^{}]{0,500})?\s{0,20}\}\}/gu;

/** Flowise leaves other text in braces alone, so only a name like this is taken for a node that is missing. */
const ID_SHAPE = /^[A-Za-z]\w*_\d+$/;

export function references({ workflow }: FlowiseFile): Reference[] {
  const graph = workflow.graphs[0]!;
  const found: Reference[] = [];
  let names: Reference["known"] | undefined;
  for (const node of graph.nodes) {
    if (node.role === "note") continue;
    for (const { name, value, path } of node.settings) {
      forEachString(value, path, (text, at) => addReferencesIn(text, at, graph, found));
      if (typeof value !== "string" || value === "") continue;
      if (name === "loopBackToNode") found.push(loopTarget(graph, value, path));
      if (name === "loopToName") found.push(namedLoopTarget(graph, value, path, (names ??= sequentialNames(graph))));
    }
  }
  return found;
}

function addReferencesIn(text: string, path: JsonPath, graph: Graph, found: Reference[]): void {
  if (!text.includes("{{")) return;
  for (const { index, 1: opening, 2: written, 3: rest = "" } of text.matchAll(REFERENCE)) {
    // The editor's Markdown escapes underscores.
    const name = written!.replaceAll("\\", "");
    if (!graph.nodesById.has(name) && !ID_SHAPE.test(name)) continue;
    const start = index + opening!.length;
    const isCertain = /^\.(?:data|output)\b/.test(rest) || name.includes("Agentflow_");
    found.push({
      graph,
      kind: "node",
      name,
      at: { path, start, end: start + written!.length },
      known: graph.nodesById,
      severity: isCertain ? undefined : "warning",
    });
  }
}

/** An Agentflow loop holds `<id>-<label>`. */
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
