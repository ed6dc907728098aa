import type { SourceDocument } from "../../../syntax/document";
import { type ExactValue, exactValueAt } from "../../../syntax/exact-value";
import type { JsonPath } from "../../../syntax/path";

/** A value with every digit of its integers, and null for `NaN` and `Infinity`, as the editor reads those. */
export function loadedValueAt(document: SourceDocument, path: JsonPath): ExactValue | undefined {
  const value = exactValueAt(document, path);
  return value === undefined || document.nonFinite.length === 0 ? value : finite(document, value, path);
}

function finite(document: SourceDocument, value: ExactValue, path: JsonPath): ExactValue {
  if (typeof value === "number") return /NaN|Infinity/.test(document.sourceAt(path) ?? "") ? null : value;
  if (Array.isArray(value)) return value.map((item, index) => finite(document, item, [...path, index]));
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, member]) => [key, finite(document, member, [...path, key])]),
  );
}

/** In a prompt a bare array is a link, so one that is a value is wrapped. */
export function asLiteral(value: ExactValue, widget?: string): ExactValue {
  if (widget === "CURVE" && value !== null) return { __type__: "CURVE", __value__: value };
  return Array.isArray(value) ? { __value__: value } : value;
}
