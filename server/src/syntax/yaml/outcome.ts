// What a batch of changes means for the plain value. The printer's text is read back and compared with it.
import { Copy, Excerpt, type NewValue, RawNumber } from "../changes";
import { applyEdits } from "../text-edits";
import { isEmpty, isObject, type JsonValue, type MaybeJson, valueAt } from "../value";
import { Plan } from "./plan";
import type { Reader } from "./readers";

/** A new value that is a list or a map, as entries. Nothing for any other. */
export function entriesOf(value: NewValue): { kind: "map" | "list"; entries: [string, NewValue][] } | undefined {
  if (typeof value !== "object" || value === null) return undefined;
  if (value instanceof RawNumber || value instanceof Copy || value instanceof Excerpt) return undefined;
  const kind = Array.isArray(value) ? "list" : "map";
  const entries = Object.entries(value as Record<string, NewValue | undefined>);
  return {
    kind,
    entries: entries.flatMap(([key, each]) => (each === undefined && kind === "map" ? [] : [[key, each ?? null]])),
  };
}

/** PHP has one kind of array, so there an empty map takes items, and an empty list members. */
export function kindAfter(value: JsonValue, plan: Plan, reader: Reader): "map" | "list" {
  if (!reader.hasOneArray || !isEmpty(value)) return Array.isArray(value) ? "list" : "map";
  return plan.additionsTo("list", () => false).length > 0 ? "list" : "map";
}

/** The value after a plan. What the plan brings in is left as it was given. */
export function valueAfter(value: NewValue, plan: Plan | undefined, reader: Reader): NewValue {
  if (!plan?.changesValue) return value;
  if (plan.replacement) return plan.replacement.value;
  if (typeof value === "string") return applyEdits(value, plan.splices);
  const old = entriesOf(value);
  if (!old) return value;

  const kind = kindAfter(value as JsonValue, plan, reader);
  const has = (key: string): boolean => Object.hasOwn(value as object, key);
  const additions = plan.additionsTo(kind, has);
  if (old.entries.length + additions.length === 0) return value;
  const addedBefore = (name?: string): [string, NewValue][] =>
    additions
      .filter(({ before }) => (before !== undefined && has(String(before)) ? String(before) : undefined) === name)
      .map(({ key = "", value }) => [key, value]);
  const anchors = new Set(additions.map(({ before }) => String(before)));
  const entries = old.entries.flatMap(([name, child]): [string, NewValue][] => {
    const own = plan.member(name);
    const added = anchors.has(name) ? addedBefore(name) : [];
    return own?.isRemoved ? added : [...added, [own?.keyFor(name) ?? name, valueAfter(child, own, reader)]];
  });
  const all = entries.concat(addedBefore());
  return kind === "list" ? all.map(([, each]) => each) : Object.fromEntries(all);
}

/** Whether `actual` is how the application reads what was `meant`, whose copies are of `original`. */
export function isAsMeant(actual: MaybeJson, meant: NewValue, original: MaybeJson, reader: Reader): boolean {
  if (Object.is(actual, meant) || actual === meant) return true;
  const matches = (each: MaybeJson, other: NewValue): boolean => isAsMeant(each, other, original, reader);
  if (meant instanceof Excerpt) return matches(actual, meant.value());
  if (meant instanceof Copy)
    return matches(
      actual,
      valueAfter(valueAt(original, meant.path) ?? null, Plan.of(meant.changes).at(meant.path), reader),
    );
  if (meant instanceof RawNumber || typeof meant === "bigint")
    return matches(actual, Number(meant instanceof RawNumber ? meant.source : meant));

  const wanted = entriesOf(meant);
  if (!wanted || typeof actual !== "object" || actual === null) return false;
  const { kind, entries } = wanted;
  if (isObject(actual) !== (kind === "map") && !(reader.hasOneArray && entries.length === 0)) return false;
  const members = actual as Record<string, MaybeJson>;
  return (
    Object.keys(actual).length === entries.length &&
    entries.every(([key, each]) => Object.hasOwn(actual, key) && matches(members[key], each))
  );
}
