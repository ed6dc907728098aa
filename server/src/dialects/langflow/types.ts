import { asArray, isEmpty, type JsonObject, type MaybeJson } from "../../syntax/value";

/** Types that later versions renamed. They accept either name. */
const RENAMED = new Map<unknown, string>([
  ["Data", "JSON"],
  ["DataFrame", "Table"],
]);

/** A list of types in a form that can be compared with one from another version. */
export function currentNames<T>(types: readonly T[]): (T | string)[] {
  return [...new Set(types.map((type) => RENAMED.get(type) ?? type))];
}

/** The editor gives a field for a model the types that it leaves out. */
export function inputTypesOf({ type, input_types, model_type }: JsonObject): MaybeJson {
  if (type !== "model" || !isEmpty(input_types)) return input_types;
  return [model_type === "embedding" ? "Embeddings" : "LanguageModel"];
}

/** Whether the backend accepts an edge with these handles. It judges by the types that they state, not by the ports. */
export function handlesFit(source: JsonObject, target: JsonObject): boolean {
  const given = currentNames(asArray(isEmpty(source.baseClasses) ? source.output_types : source.baseClasses));
  const listed = asArray("name" in target ? target.output_types : target.inputTypes);
  if (target.type === undefined && listed.length === 0) return given.length > 0;
  const accepted = new Set(currentNames([...listed, target.type]));
  return given.some((type) => accepted.has(type));
}
