// The forms that the value of a setting can take.
import { isEmpty, isObject, type JsonObject, type MaybeJson } from "../../syntax/value";

export function isExpression(value: MaybeJson): value is string {
  return typeof value === "string" && value.startsWith("=");
}

/** An expression with no braces is plain text after its `=`. */
export function isComputed(value: MaybeJson): boolean {
  return isExpression(value) && (value === "=" || value.includes("{{"));
}

/** A choice of something such as a sheet is saved as a locator: its `value`, with the `mode` in which it was chosen. */
export function isLocator(value: MaybeJson): value is JsonObject {
  return isObject(value) && ("__rl" in value || ("mode" in value && "value" in value));
}

/** What a locator has chosen. Any other value is itself. */
export function chosenIn(value: MaybeJson): MaybeJson {
  return isLocator(value) ? value.value : value;
}

export function isBlank(value: MaybeJson): boolean {
  return isEmpty(chosenIn(value));
}
