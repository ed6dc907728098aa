// What a node's inputs mean beyond their entries: stand-in values, dynamic ports and alternatives.
import { asArray, asObject, asString, isEmpty, isObject, type JsonObject, type MaybeJson } from "../../syntax/value";
import { AMOUNT, PERCENTAGE } from "./types-trade";

/** What the editor shows, and saves, as the value of an input that an edge feeds. */
export function isStandIn(value: MaybeJson): boolean {
  return value === "RECEIVING INPUT" || value === "RECEIVING_INPUT";
}

export function isBlank(value: MaybeJson): boolean {
  if (typeof value === "string") return value.trim() === "";
  return isEmpty(value) || (isObject(value) && "mode" in value && isEmpty(value.value));
}

export function inputValue(data: JsonObject, id: string): MaybeJson {
  return asObject(asArray(data.inputs).find((input) => isObject(input) && input.id === id)).value;
}

/** The names in a list of parameters, in any of the forms that the engine reads. */
function parameterNames(value: MaybeJson): string[] {
  if (typeof value === "string") return parameterNames(parseParameters(value));
  if (isObject(value)) return Object.keys(value);
  const nameOf = (entry: MaybeJson): MaybeJson => (isObject(entry) ? (entry.name ?? entry.id) : entry);
  return asArray(value).flatMap((entry) => asString(nameOf(entry))?.trim() ?? []);
}

function parseParameters(text: string): MaybeJson {
  try {
    const value = JSON.parse(text) as MaybeJson;
    return typeof value === "string" ? undefined : value;
  } catch {
    return undefined;
  }
}

/** Ports that a node has because of its values. */
export function dynamicPorts(
  type: string | undefined,
  data: JsonObject,
): { inputs: string[]; outputs: string[] } | undefined {
  if (type === "code_node") {
    return {
      inputs: parameterNames(inputValue(data, "input_handles")),
      outputs: parameterNames(inputValue(data, "output_handles")),
    };
  }
  if (type !== "ai_model_node") return undefined;
  // The engine fills in any `{name}` of the prompt that an edge feeds, declared or not.
  const slots = asString(inputValue(data, "prompt"))?.match(/(?<=\{)[\w-]{1,100}(?=\})/g) ?? [];
  return { inputs: [...parameterNames(inputValue(data, "parameters")), ...slots], outputs: [] };
}

/** Required inputs that another can stand in for. */
export const ALTERNATIVES: ReadonlyMap<string, string> = new Map([
  ["accounts", "keywords"],
  ["account_to_send", "chat_id"],
  ["model", "model_name"],
  [AMOUNT, PERCENTAGE],
]);
