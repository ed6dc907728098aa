import { type JsonPath, parentOf } from "../../json/path";
import { asObject, asString, childOf, forEachString, type JsonObject, valueAt } from "../../json/value";
import type { Reference } from "../mentions";
import { toolsOf } from "./components";
import { isRun, type RagflowFile, type RagflowWorkflow, type Settings } from "./model";
import { currentName } from "./operators";

const NAME = String.raw`(?:([\w:]{1,300})@[\w.-]{1,300}|((?:sys|env)\.[\w.]{1,300}))`;
const IN_BRACES = new RegExp(String.raw`\{( {0,20})${NAME}( {0,20})\}`, "g");
const WHOLE = new RegExp(`^${NAME}$`);

/** A legacy reference needs no output, so it is told from prose only by naming a node. */
const LEGACY_IN_BRACES = /\{([\w:-]{1,300})(?:@[\w.-]{1,300})?\}/g;
const LEGACY_WHOLE = /^([\w:-]{1,300})(?:@[\w.-]{1,300})?$/;

/** The engine supplies these whether or not `globals` lists them. */
export const SYSTEM_VARIABLES = {
  "sys.query": "",
  "sys.user_id": "",
  "sys.conversation_turns": 0,
  "sys.files": [],
  "sys.history": [],
  "sys.date": "",
};

/** The settings that hold one reference and no braces, by their keys without array indexes. */
const BARE_FIELDS = new Map([
  ["Agent", /^visual_files_var$/],
  ["Categorize", /^query$/],
  ["CodeExec", /^arguments\./],
  ["DataOperations", /^query(?:\.input)?$/],
  ["Invoke", /^variables\.ref$/],
  ["Iteration", /^items_ref$|^outputs\..*\.ref$/],
  ["ListOperations", /^query$/],
  ["Loop", /^loop_termination_condition\.(?:variable|value)$|^loop_variables\.value$/],
  ["Retrieval", /^(?:kb|dataset)_ids$/],
  ["StringTransform", /^split_ref$/],
  ["Switch", /^conditions\.items\.cpn_id$/],
  ["VariableAggregator", /^groups\.variables(?:\.value)?$/],
  ["VariableAssigner", /^variables\.(?:variable|parameter)$/],
]);

const READS_PARAMETER = new Set(["overwrite", "append", "extend"]);

export function holdsBareReference({ operator, path: base, values }: Settings, path: JsonPath): boolean {
  const inner = path.slice(base.length);
  if (!BARE_FIELDS.get(operator)?.test(inner.filter((step) => typeof step === "string").join("."))) return false;
  const row = asObject(valueAt(values, parentOf(inner)));
  if (operator === "Loop" && inner.at(-1) === "value") return row.input_mode === "variable";
  if (operator === "VariableAssigner" && inner.at(-1) === "parameter")
    return READS_PARAMETER.has(asString(row.operator) ?? "");
  return true;
}

/** Descriptions, and values that a run left behind. */
const UNRESOLVED = new Set(["description", "prologue", "inputs", "debug_inputs", "outputs", "category_description"]);

/** Whether the engine fills in the references in a setting's text. */
export function isResolved({ operator }: Settings, name: string): boolean {
  return !UNRESOLVED.has(name) && !(operator === "Categorize" && name === "items");
}

/** Notes and source code have braces of their own. */
export function isVerbatim({ operator }: Settings, name: string): boolean {
  return operator === "Note" || (operator === "CodeExec" && name === "script");
}

/** The settings, and after each agent's those of its tools and sub-agents. */
export function withTools(settings: Settings): Settings[] {
  return [settings, ...toolsOf(settings).flatMap(({ params }) => withTools(params))];
}

export function variablesOf({ layout }: RagflowWorkflow): Set<string> {
  return new Set([...Object.keys(SYSTEM_VARIABLES), ...Object.keys(asObject(layout.dsl.globals))]);
}

export function references({ workflow }: RagflowFile): Reference[] {
  const collector = new Collector(workflow);
  for (const settings of workflow.allSettings.flatMap(withTools)) {
    const { operator, path, values } = settings;
    for (const name of Object.keys(values)) {
      if (isVerbatim(settings, name) || (operator === "Agent" && name === "tools")) continue;
      if (typeof values[name] !== "string" && typeof values[name] !== "object") continue;
      forEachString(values[name], [...path, name], (text, at) => {
        if (workflow.isLegacy) collector.scanLegacy(text, at);
        else collector.scan(settings, name, text, at);
      });
    }
  }
  return collector.found;
}

class Collector {
  readonly found: Reference[] = [];
  private readonly nodes: Set<string>;
  /** From the id that the server gives a node on loading to its id in the file. */
  private readonly loadedIds = new Map<string, string>();
  private readonly variables: Set<string>;
  private readonly dsl: JsonObject;

  constructor(private readonly workflow: RagflowWorkflow) {
    // A node that only one copy has is reported as drift, and not again at each reference to it.
    const drawn = [...workflow.steps.values()].filter(isRun).map(({ node }) => node.id);
    this.nodes = new Set([...drawn, ...workflow.components.keys()]);
    for (const id of this.nodes) this.loadedIds.set(currentName(id), id);
    this.variables = variablesOf(workflow);
    this.dsl = workflow.layout.dsl;
  }

  scan(settings: Settings, name: string, text: string, path: JsonPath): void {
    if (!text.includes("{")) {
      const match = WHOLE.exec(text);
      if (match) this.add(this.reference(match[1], match[2], path, 0), holdsBareReference(settings, path));
      return;
    }
    for (const { index, 1: before = "", 2: id, 3: variable, 4: after } of text.matchAll(IN_BRACES)) {
      const reference = this.reference(id, variable, path, index + 1 + before.length);
      // Only the Go backend resolves a reference with spaces around it.
      if (before || after) reference.severity = "warning";
      this.add(reference, isResolved(settings, name));
    }
  }

  scanLegacy(text: string, path: JsonPath): void {
    const isField = path.at(-1) === "component_id" || path.at(-1) === "cpn_id";
    const whole = isField ? LEGACY_WHOLE.exec(text) : null;
    if (whole) this.add(this.reference(whole[1], undefined, path, 0), false);
    for (const { index, 1: id } of text.matchAll(LEGACY_IN_BRACES)) {
      this.add(this.reference(id, undefined, path, index + 1), false);
    }
  }

  /** Where the engine may not resolve a name, it counts only if it is a node's, so that a rename follows it. */
  private add(reference: Reference, isCertain: boolean): void {
    if (isCertain || (reference.kind === "node" && this.nodes.has(reference.name))) this.found.push(reference);
  }

  private reference(id: string | undefined, variable = "", path: JsonPath, start: number): Reference {
    const { graph } = this.workflow;
    const at = { path, start, end: start + (id ?? variable).length };
    if (id === undefined) {
      return { graph, kind: "variable", name: variable, at, known: this.variables, ...this.judgeVariable(variable) };
    }
    const name = this.nodes.has(id) ? id : (this.loadedIds.get(id) ?? id);
    return { graph, kind: "node", name, at, known: this.nodes, ...this.judgeNode(name) };
  }

  private judgeNode(id: string): Pick<Reference, "severity" | "why"> | undefined {
    if (this.nodes.has(id)) return undefined;
    if (this.workflow.steps.has(id)) return { why: "Sub-agents, tool boxes and notes have no outputs to refer to." };
    if (!this.nodes.has(currentName(id))) return undefined;
    return { severity: "warning", why: "The server updates this old name only where the node has it too." };
  }

  private judgeVariable(name: string): Pick<Reference, "severity" | "why"> | undefined {
    if (!name.startsWith("env.") || this.variables.has(name)) return undefined;
    if (childOf(this.dsl.variables, name.slice("env.".length)) !== undefined) {
      return { severity: "warning", why: 'It is declared in "variables", but the engine reads it from "globals".' };
    }
    if (this.workflow.layout.wrapping !== "bare") return undefined;
    return { severity: "warning", why: "A bare graph carries no variables, so it must be declared after importing." };
  }
}
