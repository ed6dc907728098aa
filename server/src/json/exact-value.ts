import type { JsonDocument } from "./document";
import type { JsonPath } from "./path";
import { type MaybeJson, setMember } from "./value";

/** A JSON value in which integers too large for a double are bigints. */
export type ExactValue = null | boolean | number | bigint | string | ExactValue[] | { [key: string]: ExactValue };

/** The value at `path` with every digit of its integers. It is a copy, which the caller may change. */
export function exactValueAt(json: JsonDocument, path: JsonPath): ExactValue | undefined {
  const value = json.valueAt(path);
  return value === undefined ? undefined : exact(json, value, path);
}

function exact(json: JsonDocument, value: MaybeJson, path: JsonPath): ExactValue {
  if (typeof value === "number" && Math.abs(value) > Number.MAX_SAFE_INTEGER) {
    const source = json.sourceAt(path) ?? "";
    return /^-?\d+$/.test(source) ? BigInt(source) : value;
  }
  if (typeof value !== "object" || value === null) return value ?? null;
  if (Array.isArray(value)) return value.map((item, index) => exact(json, item, [...path, index]));
  const copy: Record<string, ExactValue> = {};
  for (const key of Object.keys(value)) setMember(copy, key, exact(json, value[key], [...path, key]));
  return copy;
}
