import type { JsonDocument } from "../../../syntax/json/document";
import { type ExactValue, exactValueAt } from "../../../syntax/json/exact-value";
import type { JsonPath } from "../../../syntax/path";

/** A value with every digit of its integers, and null for `NaN` and `Infinity`, as the editor reads those. */
export function loadedValueAt(json: JsonDocument, path: JsonPath): ExactValue | undefined {
  const value = exactValueAt(json, path);
  return value === undefined || json.nonFinite.length === 0 ? value : finite(json, value, path);
}

function finite(json: JsonDocument, value: ExactValue, path: JsonPath): ExactValue {
  if (typeof value === "number") return /NaN|Infinity/.test(json.sourceAt(path) ?? "") ? null : value;
  if (Array.isArray(value)) return value.map((item, index) => finite(json, item, [...path, index]));
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, finite(json, member, [...path, key])]));
}

/** In a prompt a bare array is a link, so one that is a value is wrapped. */
export function asLiteral(value: ExactValue, widget?: string): ExactValue {
  if (widget === "CURVE" && value !== null) return { __type__: "CURVE", __value__: value };
  return Array.isArray(value) ? { __value__: value } : value;
}
