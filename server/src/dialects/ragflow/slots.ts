// Where among a node's settings the engine looks for references.
import { type JsonPath, parentOf } from "../../syntax/path";
import { asObject, asString, valueAt } from "../../syntax/value";
import type { Settings } from "./model";

/** The settings that hold one reference and no braces, by their keys without array indexes. */
const BARE_FIELDS = new Map([
  ["Agent", /^visual_files_var$/],
  ["Categorize", /^query$/],
  ["CodeExec", /^arguments\./],
  ["DataOperations", /^query(?:\.input)?$/],
  ["ExcelProcessor", /^(?:input_files|transform_data)$/],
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
  return !(operator === "StringTransform" && values.method === "merge");
}

const TOOL_INPUTS = new Set(["query", "q", "urls", "stock_code", "sql"]);

/** What a search or other tool works on is a reference without braces if it resolves, and plain text if not. */
export function isToolInput(settings: Settings, path: JsonPath): boolean {
  return path.length === settings.path.length + 1 && TOOL_INPUTS.has(String(path.at(-1)));
}

/** Descriptions, and values that a run left behind. */
const UNRESOLVED = new Set([
  "description",
  "prologue",
  "category_description",
  "mcp",
  "meta",
  "inputs",
  "debug_inputs",
  "output",
  "outputs",
]);

/** Whether the engine fills in the references in a setting's text. */
export function isResolved({ operator, values }: Settings, name: string): boolean {
  if (operator === "Categorize" && name === "items") return false;
  if (operator === "UserFillUp" && name === "tips") return values.enable_tips !== false;
  return !UNRESOLVED.has(name);
}

/** Notes and source code have braces of their own. */
export function isVerbatim({ operator }: Settings, name: string): boolean {
  return operator === "Note" || (operator === "CodeExec" && name === "script");
}

/** When a node reads a reference. The Python engine drops one that lacks a result "before it starts". */
export type Timing = "before it starts" | "when it runs" | "after a round";

/** The settings that each operator's `get_input_elements` looks through. */
const READ_FIRST = new Map([
  ["Agent", ["sys_prompt", "prompts"]],
  ["LLM", ["sys_prompt", "prompts"]],
  ["Browser", ["prompts", "upload_sources"]],
  ["Categorize", ["query"]],
  ["DocGenerator", ["content"]],
  ["Message", ["content"]],
  ["StringTransform", ["script"]],
]);

/** There is none for a reference that is written to, or that the calling agent's own words replace. */
export function timingOf(settings: Settings, path: JsonPath, isTool: boolean): Timing | undefined {
  const { operator } = settings;
  const name = String(path[settings.path.length]);
  if (isTool)
    return name === "prompts" || name === "user_prompt" || isToolInput(settings, path) ? undefined : "when it runs";
  if (operator === "VariableAssigner" && path.at(-1) === "variable") return undefined;
  if (name === "loop_termination_condition" || (operator === "Iteration" && name === "outputs")) return "after a round";
  return READ_FIRST.get(operator)?.includes(name) ? "before it starts" : "when it runs";
}
