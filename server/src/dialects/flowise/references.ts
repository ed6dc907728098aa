import type { Reference } from "../../contract/mentions";
import type { Graph, GraphNode, Setting } from "../../graph/model";
import type { JsonPath } from "../../syntax/path";
import type { Span } from "../../syntax/text-edits";
import { forEachString } from "../../syntax/value";
import { isTypo } from "../../text/names";
import { oncePer } from "../../util/once";
import { iterationOf, LOOP_TARGET } from "./agentflow/structure";
import { formFieldsIn, stateSettersIn } from "./agentflow/variables";
import { AGENTFLOW_VARIABLES } from "./built-in-variables";
import { type FlowiseFile, ownParamOf } from "./model";
import { stepKeyOf, stepNameOf } from "./sequential";

/** `{{ id }}`, or the same with a path after the id. */
const PLACEHOLDER = /(\{\{\s{0,20})(\$?[\p{L}\p{N}_\\-]{1,200})(\.[^{}]{0,500})?\s{0,20}\}\}/gu;

/** The editor wraps a placeholder in a span whose attributes repeat it. */
const ATTRIBUTE = /(data-(?:id|label)=\\?["'])([\p{L}\p{N}_-]{1,200})(\.[^"'\\]{0,500})?(?=["'\\])/gu;

/** Flowise leaves other text in braces alone, so only a name like this is taken for a node that is missing. */
const ID_SHAPE = /^[A-Za-z]\w*_\d+$/;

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

export function references({ workflow }: FlowiseFile, only?: GraphNode): Reference[] {
  return workflow.graphs.flatMap((graph) => referencesIn(graph, workflow.agentflows.has(graph), only));
}

function referencesIn(graph: Graph, isAgentflow: boolean, only?: GraphNode): Reference[] {
  const found: Reference[] = [];
  let names: Reference["known"] | undefined;
  for (const node of graph.nodes) {
    if (only && node !== only) continue;
    for (const placeholder of placeholdersOf(node)) {
      const isRead = !isAgentflow || placeholder.isRead;
      const reference =
        nodeReference(graph, placeholder, isRead) ??
        (isAgentflow && isRead ? variableReference(graph, placeholder) : undefined);
      if (reference) found.push(reference);
    }
    for (const { name, value, path } of node.settings) {
      if (typeof value !== "string" || value === "") continue;
      if (name === LOOP_TARGET) found.push(loopTarget(graph, node, value, path));
      if (name === "loopToName") found.push(namedLoopTarget(graph, value, path, (names ??= sequentialNames(graph))));
    }
  }
  return found;
}

export interface Placeholder extends Use {
  setting: Setting;
  path: JsonPath;
  /** Its setting is in use, and is one in which an Agentflow v2 puts values. */
  isRead: boolean;
}

export const placeholdersOf = oncePer((node: GraphNode): Placeholder[] => {
  const found: Placeholder[] = [];
  for (const setting of node.role === "note" ? [] : node.settings) {
    forEachString(setting.value, setting.path, (text, path) => {
      if (!text.includes("{{")) return;
      const isRead = setting.spec !== undefined && !!ownParamOf(node, setting.name)?.acceptVariable;
      for (const use of placeholdersIn(text)) found.push({ ...use, setting, path, isRead });
    });
  }
  return found;
});

function nodeReference(
  graph: Graph,
  { name, path, start, end, suffix, spell }: Placeholder,
  isRead: boolean,
): Reference | undefined {
  const known = graph.nodesById;
  if (!known.has(name) && !ID_SHAPE.test(name)) return undefined;
  const isCertain = /^\.(?:data|output)\b/.test(suffix) || name.includes("Agentflow_");
  const severity = isCertain ? undefined : "warning";
  return { graph, kind: "node", name, at: { path, start, end }, spell, known, severity, asksForNoResult: !isRead };
}

const BUILT_IN_NAMES = new Set(Object.keys(AGENTFLOW_VARIABLES).map((name) => name.replace(".", "")));

/** A key of the state, a field of the form, or a slip for a built-in variable. A caller can supply the first two. */
function variableReference(graph: Graph, placeholder: Placeholder): Reference | undefined {
  const { path, name, start, end, suffix } = placeholder;
  const variable = (key: string, from: number, known: Reference["known"], why: string): Reference => ({
    graph,
    kind: "variable",
    name: key,
    at: { path, start: from, end: from + key.length },
    known,
    severity: "warning",
    why: `${why}, so Flowise passes the braces on as text.`,
  });
  const key = stateKeyOf(placeholder);
  if (key !== undefined)
    return variable(
      key,
      end + STATE.length,
      stateSettersIn(graph),
      "Start does not declare that key of the state, and no node sets it",
    );
  const field = name === "$form" ? /^\.([^.[]+)/.exec(suffix)?.[1] : undefined;
  if (field !== undefined) return variable(field, end + 1, formFieldsIn(graph), "Start's form has no such field");
  const isSlip =
    name.length === end - start && !BUILT_IN_NAMES.has(name) && [...BUILT_IN_NAMES].some((each) => isTypo(name, each));
  return isSlip ? variable(name, start, BUILT_IN_NAMES, "There is no such variable") : undefined;
}

const STATE = ".state.";

export function stateKeyOf({ name, suffix }: Use): string | undefined {
  return name === "$flow" && suffix.startsWith(STATE) ? /^[^.[]+/.exec(suffix.slice(STATE.length))?.[0] : undefined;
}

function loopTarget(graph: Graph, loop: GraphNode, value: string, path: JsonPath): Reference {
  const name = value.split("-", 1)[0]!;
  const reference = {
    graph,
    kind: "node",
    name,
    at: { path, start: 0, end: name.length },
    asksForNoResult: true,
  } as const;
  const [iteration, target] = [iterationOf(graph, loop), graph.nodesById.get(name)];
  if (!iteration || !target || iterationOf(graph, target) === iteration)
    return { ...reference, known: graph.nodesById };
  return { ...reference, known: new Set(), why: "A loop inside an iteration cannot jump out of it." };
}

/** A sequential agent's loop holds the name that the author gave to a node. */
function namedLoopTarget(graph: Graph, name: string, path: JsonPath, known: Reference["known"]): Reference {
  const at = { path, start: 0, end: name.length };
  return {
    graph,
    kind: "variable",
    name,
    at,
    known,
    severity: "warning",
    why: "No agent or node has that name, and a loop cannot return to a condition.",
  };
}

function sequentialNames(graph: Graph): Reference["known"] {
  const names = graph.nodes.flatMap((node) => stepNameOf(node)?.value ?? []);
  const keys = new Set(names.map(stepKeyOf));
  return { has: (name) => name.includes("{{") || keys.has(stepKeyOf(name)), keys: () => names };
}
