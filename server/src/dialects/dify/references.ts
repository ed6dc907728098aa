import type { Reference } from "../../contract/mentions";
import type { Severity } from "../../contract/options";
import type { Graph, GraphNode } from "../../graph/model";
import { rewrite } from "../../syntax/changes";
import { asObject, asString } from "../../syntax/value";
import { isTypo } from "../../text/names";
import { quote } from "../../text/wording";
import { groupBy } from "../../util/collections";
import { oncePer } from "../../util/once";
import { dataPath, type DifyFile, isAggregator, nodesOfType } from "./model";
import { type Part, type Use, usesIn } from "./uses";
import { CHAT_VARIABLES, NAMESPACES, SHARED, type Variables, variablesIn } from "./variables";

/** A use with the node that it lies in. */
export interface Reading {
  graph: Graph;
  reader: GraphNode;
  use: Use;
}

export const readingsIn = oncePer((file: DifyFile): readonly Reading[] => readingsOf(file));

/** Text that the engine leaves alone counts only if it names something: it may be a prompt's own example. */
function readingsOf({ workflow }: DifyFile, only?: GraphNode): Reading[] {
  return workflow.graphs.flatMap((graph) =>
    (only ? [only] : graph.nodes).flatMap((reader) =>
      usesIn(reader).flatMap((use) => {
        const { name } = use.parts[0]!;
        const isMeant = graph.nodesById.has(name) || NAMESPACES.has(name) || !use.text || LIKE_REFERENCE.test(use.text);
        return isMeant ? { graph, reader, use } : [];
      }),
    ),
  );
}

const LIKE_REFERENCE = /^\{\{#[\w-]+\.[\w.]+#\}\}$/;

/** The severity for a use that gets no value: `usual`, or less where the run may not suffer. */
export function severityOf({ graph, reader, use }: Reading, usual?: Severity): Severity | undefined {
  if (use.isDormant || graph.idle.has(reader)) return "hint";
  // An aggregator goes on to its next variable, and of a new kind of node nothing is certain.
  const isLenient = !reader.definition || isAggregator(reader);
  return isLenient && (usual ?? "error") === "error" ? "warning" : usual;
}

export function references(file: DifyFile, only?: GraphNode): Reference[] {
  const found = (only ? readingsOf(file, only) : readingsIn(file)).flatMap((reading) => referencesOf(file, reading));
  for (const graph of file.workflow.graphs) offerIds(graph, found);
  return [...found, ...packageReferences(file)];
}

/** An exported agent's model, prompt and tools lie beside the graph, under `agent_packages`. */
function packageReferences({ document, workflow }: DifyFile): Reference[] {
  const owner = "agent_packages";
  const known = new Set(Object.keys(asObject(document.valueAt([owner]))));
  const why = `${quote(owner)} has no such entry, so Dify refuses to import the file.`;
  return workflow.graphs.flatMap((graph) =>
    nodesOfType(graph, "agent").flatMap((node): Reference | [] => {
      const path = dataPath(node, "agent_binding", "package_ref");
      const name = asString(document.valueAt(path));
      if (name === undefined) return [];
      const definedAt = known.has(name) ? ({ path: [owner, name], part: "key" } as const) : undefined;
      return { graph, kind: "variable", owner, name, at: { path }, known, definedAt, why };
    }),
  );
}

function referencesOf(file: DifyFile, reading: Reading): Reference[] {
  const { graph, use } = reading;
  const [first, second, third] = use.parts as [Part, Part?, Part?];
  const known = graph.nodesById;
  const toNode = ({ name, at }: Part): Reference => ({
    graph,
    kind: "node",
    name,
    at,
    known,
    severity: severityOf(reading),
  });
  // A selector of one part is malformed, and still follows its node.
  if (!second) return known.has(first.name) ? [{ ...toNode(first), asksForNoResult: true }] : [];
  // The newer name of `sys.files`. A node may have that id too, so it is not among the namespaces.
  if (first.name === "userinput" && second.name === "files" && !known.has(first.name)) return [];
  if (!NAMESPACES.has(first.name)) {
    const why = known.has(first.name) ? undefined : `No node has that id, so ${effectOf(use)}.`;
    return [{ ...toNode(first), output: second, asksForNoResult: use.isDormant, why }];
  }
  if (first.name !== "rag") return [toVariable(file, reading, first.name, second)];
  const owner = second.name === SHARED ? [] : [{ ...toNode(second), asksForNoResult: true }];
  const isOwned = second.name === SHARED || known.has(second.name);
  return third && isOwned ? [...owner, toVariable(file, reading, `rag.${second.name}`, third)] : owner;
}

export function effectOf({ text, isDormant }: Use): string {
  if (isDormant) return "it will give nothing if this setting comes into use";
  return text ? "Dify puts the bare name into the text" : "the node gets no value, or fails";
}

const NONE: Variables = new Map();
const LISTS: Record<string, string> = { env: "environment_variables", conversation: "conversation_variables" };

function toVariable(file: DifyFile, reading: Reading, owner: string, { name, at }: Part): Reference {
  const known = variablesIn(file).get(owner) ?? NONE;
  const definedAt = known.get(name);
  const reference: Reference = { graph: reading.graph, kind: "variable", owner, name, at, known };
  if (known.has(name)) return { ...reference, definedAt: definedAt && { path: definedAt } };
  const [fact, usual] =
    owner === "sys"
      ? whyNotOfSystem(name, known)
      : [`${quote(LISTS[owner] ?? "rag_pipeline_variables")} has no such entry`];
  return { ...reference, why: `${fact}, so ${effectOf(reading.use)}.`, severity: severityOf(reading, usual) };
}

/** New versions and forks of Dify add system variables. */
function whyNotOfSystem(name: string, known: Variables): [fact: string, severity?: Severity] {
  if (CHAT_VARIABLES.includes(name)) return ["Only a chatflow has that system variable", "warning"];
  const isSlip = [...known.keys()].some((each) => isTypo(name, each));
  return ["Dify is not known to have that system variable", isSlip ? undefined : "info"];
}

/** People write a node's title or kind where its id belongs, since that is what the editor shows them. */
function offerIds({ nodes, nodesById }: Graph, all: readonly Reference[]): void {
  const dead = groupBy(all, ({ kind, name }) => (kind === "node" && !nodesById.has(name) ? name : undefined));
  if (dead.size === 0) return;
  const simplified = (name: string | undefined): string | undefined => name?.toLowerCase().replace(/[\s_-]/g, "");
  const [byTitle, byType] = (["title", "type"] as const).map((key) => groupBy(nodes, (node) => simplified(node[key])));
  for (const [name, uses] of dead) {
    const [meant, another] = byTitle!.get(simplified(name)!) ?? byType!.get(simplified(name)!) ?? [];
    if (!meant || another || !/^\w+$/.test(meant.id)) continue;
    const title = `Use the id ${quote(meant.id)} of ${quote(meant.title ?? meant.type!)}`;
    for (const use of uses) use.declaration = { title, steps: () => uses.map(({ at }) => rewrite(at, meant.id)) };
  }
}
