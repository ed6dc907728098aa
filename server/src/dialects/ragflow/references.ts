import type { Reference } from "../../contract/mentions";
import { oncePerWiring } from "../../contract/rewording";
import type { GraphNode } from "../../graph/model";
import { below, type JsonPath, type Place } from "../../syntax/path";
import { childOf, forEachString } from "../../syntax/value";
import { oncePer } from "../../util/once";
import { withTools } from "./components";
import { isRun, type RagflowFile, type RagflowWorkflow, type Settings } from "./model";
import { currentName } from "./operators";
import { hasParallel } from "./run/flow";
import { holdsBareReference, isResolved, isToolInput, isVerbatim, type Timing, timingOf } from "./slots";
import { OCCASIONAL_VARIABLES, variablesOf } from "./variables";

export interface RagflowReference extends Reference {
  /** All of it, braces included. */
  whole: Place;
  timing?: Timing;
}

const VARIABLE = String.raw`((?:sys|env)\.[\w.]{1,300})`;
const IN_BRACES = new RegExp(
  String.raw`\{( {0,20})(?:([\w:]{1,300})@([\w:-]{1,300})[\w.-]{0,300}|${VARIABLE})( {0,20})\}`,
  "g",
);

/** A field that is made for a reference is only split at the `@`, so any id and any output will do. */
const BARE = new RegExp(String.raw`^(?:([^@\s]{1,300})@([^.\n]{1,300})[^\n]{0,300}|${VARIABLE})$`);

const ONE_WORD = /^[\w:.@-]+$/;

/** As opposed to the start of an e-mail address. */
const GENERATED_ID = /^[A-Za-z]{1,40}:\w{1,260}$/;

/** A legacy reference needs no output, so it is told from prose only by naming a node, or by the editor's own style of id. */
const LEGACY_IN_BRACES = /\{([\w:-]{1,300})(?:@[\w.-]{1,300})?\}/g;
const LEGACY_BARE = /^([\w:-]{1,300})(?:@[\w.-]{1,300})?$/;

const THREE_WORD_ID = /^[A-Z][A-Za-z]{1,40}:(?:[A-Z][a-z]{1,20}){3}$/;

export function references({ workflow }: RagflowFile, only?: GraphNode): RagflowReference[] {
  if (!only) return allReferences(workflow);
  const { form, params, isSubAgent } = workflow.steps.get(only.id)!;
  return new Collector(workflow).collect([form ?? [], params ?? []].flat(), () => isSubAgent);
}

const allReferences = oncePer((workflow: RagflowWorkflow) => {
  const subAgents = new Set([...workflow.steps.values()].flatMap(({ form, isSubAgent }) => (isSubAgent ? form : [])));
  return new Collector(workflow).collect(workflow.allSettings, (settings) => subAgents.has(settings));
});

interface Names {
  nodes: ReadonlySet<string>;
  /** From the id that the server gives a node on loading to its id in the file. */
  loadedIds: ReadonlyMap<string, string>;
  variables: ReadonlySet<string>;
  isForGo: boolean;
}

const namesIn = oncePerWiring((workflow: RagflowWorkflow): Names => {
  // A node that only one copy has is reported as drift, and not again at each reference to it.
  const drawn = [...workflow.steps.values()].filter(isRun).map(({ node }) => node.id);
  const nodes = new Set([...drawn, ...workflow.components.keys()]);
  return {
    nodes,
    loadedIds: new Map(Array.from(nodes, (id) => [currentName(id), id])),
    variables: new Set([...variablesOf(workflow), ...OCCASIONAL_VARIABLES]),
    isForGo: hasParallel(workflow),
  };
});

type Verdict = Pick<Reference, "severity" | "why"> | undefined;

class Collector {
  private readonly found: RagflowReference[] = [];
  private readonly names: Names;

  constructor(private readonly workflow: RagflowWorkflow) {
    this.names = namesIn(workflow);
  }

  collect(allSettings: readonly Settings[], isSubAgent: (settings: Settings) => boolean): RagflowReference[] {
    for (const own of allSettings) {
      for (const settings of withTools(own)) this.scanSettings(settings, settings !== own || isSubAgent(own));
    }
    return this.found;
  }

  private scanSettings(settings: Settings, isTool: boolean): void {
    const { operator, path, values } = settings;
    const first = this.found.length;
    for (const name of Object.keys(values)) {
      if (isVerbatim(settings, name) || (operator === "Agent" && name === "tools")) continue;
      if (typeof values[name] !== "string" && typeof values[name] !== "object") continue;
      forEachString(values[name], below(path, name), (text, at) => {
        if (this.workflow.isLegacy) this.scanLegacy(text, at, isResolved(settings, name));
        else if (text.includes("{")) this.scanText(text, at, isResolved(settings, name));
        else this.scanBare(text, at, settings);
      });
    }
    for (const reference of this.found.slice(first)) {
      reference.timing = timingOf(settings, reference.at.path, isTool);
      reference.asksForNoResult ||= reference.timing === undefined;
    }
  }

  private scanText(text: string, path: JsonPath, isRead: boolean): void {
    for (const match of text.matchAll(IN_BRACES)) {
      const { index, 0: all, 1: before = "", 2: id, 3: output, 4: variable, 5: after } = match;
      const isDoubled = Number(text[index - 1] === "{" && text[index + all.length] === "}");
      const whole = { path, start: index - isDoubled, end: index + all.length + isDoubled };
      const reference = this.reference(id ?? variable!, output, whole, index + 1 + before.length);
      // Only the Go backend resolves a reference with spaces around it, and only v0.20 one with a colon in its output.
      if (before || after) reference.severity = "warning";
      this.add(reference, isRead && !output?.includes(":"));
    }
  }

  private scanBare(text: string, path: JsonPath, settings: Settings): void {
    const [, id, output, variable] = BARE.exec(text) ?? [];
    const name = id ?? variable;
    if (name === undefined) return;
    const isField = holdsBareReference(settings, path);
    if (!isField && !ONE_WORD.test(text)) return;
    const isInput = isToolInput(settings, path) && (id === undefined || GENERATED_ID.test(id));
    const reference = this.reference(name, output, { path, start: 0, end: text.length }, 0);
    this.add(reference, isField || isInput);
  }

  private scanLegacy(text: string, path: JsonPath, isRead: boolean): void {
    const isField = path.at(-1) === "component_id" || path.at(-1) === "cpn_id";
    const bare = isField ? LEGACY_BARE.exec(text) : null;
    for (const { index, 0: all, 1: id } of bare ? [bare] : text.matchAll(LEGACY_IN_BRACES)) {
      const whole = { path, start: index, end: index + all.length };
      const reference = this.nodeReference(id!, whole, bare ? 0 : index + 1);
      // Which settings are still read differs from one old version to the next.
      this.add({ ...reference, severity: "warning" }, isRead && (isField || THREE_WORD_ID.test(id!)));
    }
  }

  /** Where the engine may not resolve a name, it counts only if it is a node's, so that a rename follows it. */
  private add(reference: RagflowReference, isCertain: boolean): void {
    const { kind, name } = reference;
    const isNode = kind === "node" && this.names.nodes.has(name);
    // The Go engine folds a start into its container, and reads any reference to one as the current item.
    if (!isNode && this.names.isForGo && name.startsWith("IterationItem:")) return;
    reference.asksForNoResult = !isCertain;
    if (isCertain || isNode) this.found.push(reference);
  }

  /** A name with an output is a node's, and one without is a variable's. */
  private reference(name: string, output: string | undefined, whole: Place, start: number): RagflowReference {
    const { path } = whole;
    const end = start + name.length;
    if (output !== undefined) {
      const at = { path, start: end + 1, end: end + 1 + output.length };
      return { ...this.nodeReference(name, whole, start), output: { name: output, at } };
    }
    const { graph } = this.workflow;
    const at = { path, start, end };
    return { graph, kind: "variable", name, at, whole, known: this.names.variables, ...this.judgeVariable(name) };
  }

  private nodeReference(id: string, whole: Place, start: number): RagflowReference {
    const { graph } = this.workflow;
    const at = { path: whole.path, start, end: start + id.length };
    const name = this.names.nodes.has(id) ? id : (this.names.loadedIds.get(id) ?? id);
    return { graph, kind: "node", name, at, whole, known: this.names.nodes, ...this.judgeNode(name) };
  }

  private judgeNode(id: string): Verdict {
    if (this.names.nodes.has(id)) return undefined;
    if (this.workflow.steps.has(id)) return { why: "Sub-agents, tool boxes and notes have no outputs to refer to." };
    if (!this.names.nodes.has(currentName(id))) return undefined;
    return { severity: "warning", why: "The server updates this old name only where the node has it too." };
  }

  private judgeVariable(name: string): Verdict {
    const { dsl, wrapping } = this.workflow.layout;
    if (this.names.variables.has(name)) return undefined;
    if (this.names.variables.has(name.split(".", 2).join("."))) {
      return { severity: "warning", why: "Only the Go engine follows a path into a variable." };
    }
    if (!name.startsWith("env.")) return undefined;
    if (childOf(dsl.variables, name.slice("env.".length)) !== undefined) {
      return { severity: "warning", why: 'It is declared in "variables", but the engine reads it from "globals".' };
    }
    if (wrapping !== "bare") return undefined;
    return { severity: "warning", why: "A bare graph carries no variables, so it must be declared after importing." };
  }
}
