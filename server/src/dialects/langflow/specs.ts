// What a field of a template allows. The editor enforces `required`, `options` and `range_spec`, and the backend types.
import type { InputSpec } from "../../graph/catalogue";
import { asArray, asNumber, asObject, asString, isEmpty, isObject, type JsonObject } from "../../syntax/value";
import { oncePer } from "../../util/once";
import { codeOf } from "./component";

const NUMBER_TYPES = new Set<unknown>(["int", "float", "slider"]);

/** Kinds of field that hold an upload, an account or something else of the user's own. */
const USERS_TYPES = new Set<unknown>(["file", "model", "mcp", "auth", "connect"]);

/** The last words of names for the same. */
const USERS_NAME =
  /(?:^|_)(?:key|token|secret|password|credentials|username|id|ur[li]s?|endpoint|host|path|file|database|ref|keyspace|table|deployment|model|name)$/;

/** The Agent lists only those whose packages are installed. */
const PROVIDERS = new Set<unknown>([
  ...["Amazon Bedrock", "Anthropic", "Azure OpenAI", "Google Generative AI", "Groq", "NVIDIA", "OpenAI", "SambaNova"],
  ...["Custom", "connect_other_models"],
]);

/** In tool mode, an agent fills in the fields that are marked for it. */
export function isFilledByAgent(component: JsonObject, entry: JsonObject): boolean {
  return component.tool_mode === true && entry.tool_mode === true;
}

export function specOf(id: string, entry: JsonObject, component: JsonObject): InputSpec {
  const description = asString(entry.info) || undefined;
  // The backend skips a hidden field.
  if (entry.show === false) return { id, description };
  const required = entry.required === true && entry.show === true && !isFilledByAgent(component, entry);
  // It passes on no value of this type. A list or an object is the default that the code has too.
  if (entry.type === "other") {
    return {
      id,
      description,
      required: required && (entry.value === null || typeof entry.value !== "object"),
      needsEdge: true,
    };
  }
  // Early versions name the class that an edge must bring.
  if (isBlank(entry) && /^[A-Z](?!estedDict$|ny$|ext$)/.test(asString(entry.type) ?? "")) {
    return { id, description, required, needsEdge: true };
  }
  return {
    id,
    description,
    required,
    isLeftToUser: required && isLeftToUser(id, entry),
    ...valuesOf(id, entry, component),
  };
}

function isLeftToUser(name: string, entry: JsonObject): boolean {
  const isListedByServer = isEmpty(entry.options) ? Array.isArray(entry.options) : isRefreshed(entry);
  return (
    entry.password === true ||
    entry.load_from_db === true ||
    USERS_TYPES.has(entry.type) ||
    isListedByServer ||
    // What an agent can fill in is the component's data, not its set-up.
    (entry.tool_mode !== true && USERS_NAME.test(name.slice(-20)))
  );
}

/** Whether the options come from the user's own account or server. */
function isRefreshed({ refresh_button, dialog_inputs }: JsonObject): boolean {
  return refresh_button === true || !isEmpty(dialog_inputs);
}

/** It is the code's own input that refuses a value, and a template can keep a field that the code no longer has. */
const namesInCode = oncePer(
  (component: JsonObject) =>
    new Set(Array.from((codeOf(component) ?? "").matchAll(/\bname ?= ?["'](\w{1,200})/g), ([, name]) => name)),
);

function valuesOf(name: string, entry: JsonObject, component: JsonObject): Partial<InputSpec> {
  const { type, value, list, _input_type: inputClass } = entry;
  const isRefusedIf = (isWrong: boolean): boolean => isWrong && !isBlank(entry) && namesInCode(component).has(name);
  if (NUMBER_TYPES.has(type)) {
    const isNumber = typeof value === "number" || (typeof value === "string" && !Number.isNaN(Number(value)));
    return list === true ? {} : { ...numbersOf(entry), isAdvisory: !isRefusedIf(!isNumber && type !== "slider") };
  }
  switch (type) {
    case "bool":
      return { types: ["boolean"], isAdvisory: true };
    case "table":
    case "tools":
      return { types: ["array"] };
    case "dict":
    case "NestedDict":
      return inputClass === undefined ? {} : { types: ["object", "array"], isAdvisory: true };
    case "tab":
      return { ...choicesOf(name, entry), isAdvisory: !isRefusedIf(!asArray(entry.options).includes(value!)) };
    case "str":
      break;
    default:
      return {};
  }
  // Before inputs had classes, a field of this type could hold anything.
  const isTyped = inputClass !== undefined && !isObject(value);
  return {
    ...choicesOf(name, entry),
    types: isTyped ? [list === true ? "array" : "string"] : undefined,
    takesSeveral: list === true,
    isAdvisory: !isRefusedIf(inputClass === "MultiselectInput" && typeof value === "string"),
  };
}

function numbersOf({ range_spec, rangeSpec }: JsonObject): Partial<InputSpec> {
  const { min, max } = asObject(rangeSpec ?? range_spec);
  return {
    types: ["number"],
    numericStrings: true,
    min: asNumber(min),
    max: asNumber(max),

    consequence: "The editor allows no other, but the backend passes it on unchecked.",
  };
}

function choicesOf(name: string, entry: JsonObject): Partial<InputSpec> {
  const options = asArray(entry.options);
  if (options.length === 0 || options.some((option) => typeof option !== "string")) return {};
  const hasMoreOptions =
    entry.combobox === true || isRefreshed(entry) || /(?:^|_)model(?:_name|_id)?$/.test(name.slice(-20));
  const clears = entry.type === "str" && entry.list !== true;
  return { options, hasMoreOptions, consequence: clears ? "The editor clears any other." : undefined };
}

/** Whether the editor takes the field for empty. An upload is in `file_path`. */
export function isBlank({ value, file_path }: JsonObject): boolean {
  return (value == null || value === "") && isEmpty(file_path);
}

/** Whether the value is allowed, whatever the field's types, options and range say. */
export function isExempt(name: string, entry: JsonObject): boolean {
  const { type, value } = entry;
  // It is the name of a global variable.
  if (entry.load_from_db === true) return true;
  // The editor writes 0 for a whole number that is not set, and Python counts booleans as numbers.
  if (NUMBER_TYPES.has(type)) return (type === "int" && value === 0) || typeof value === "boolean";
  // The backend reads any text as true.
  if (type === "bool") return value === "true" || value === "True";
  if (type !== "str") return false;
  // Some of Langflow's own dropdowns start out with a list.
  if (typeof value !== "string")
    return isEmpty(value) || (Array.isArray(value) && entry.list !== true && "options" in entry);
  return (
    (entry.list !== true && (entry.combobox === true || isRefreshed(entry))) ||
    (name === "agent_llm" && PROVIDERS.has(value))
  );
}
