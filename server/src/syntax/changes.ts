import type { SourceDocument } from "./document";
import { type JsonPath, PathMap, type PathStep, type Place } from "./path";

/** A number written exactly as given, such as a 64-bit seed. */
export class RawNumber {
  constructor(readonly source: string) {}
}

/** A value of the document being edited, copied as text so that spellings and comments survive. */
export class Copy {
  constructor(
    readonly path: JsonPath,
    /** Applied to the copy alone. Their paths are those of the original. */
    readonly changes: readonly Change[] = [],
  ) {}
}

/** A value of another document. It keeps its spelling and comments wherever its lines fit the place that it goes to. */
export class Excerpt {
  constructor(
    readonly document: SourceDocument,
    readonly path: JsonPath,
    readonly value: () => NewValue,
  ) {}
}

/** A value to be written. Members that are `undefined` are left out. */
export type NewValue =
  | null
  | boolean
  | number
  | bigint
  | string
  | RawNumber
  | Copy
  | Excerpt
  | readonly NewValue[]
  | { readonly [key: string]: NewValue | undefined };

/**
 * What an edit means to do. Paths always refer to the document before the batch. Where two changes in a batch
 * disagree the first wins, changes inside a removed or replaced value lapse, and so do those whose path leads nowhere.
 */
export type Change =
  | { kind: "remove"; path: JsonPath }
  | { kind: "remove-shadowed"; path: JsonPath }
  | { kind: "rename"; path: JsonPath; key: string }
  | { kind: "replace"; path: JsonPath; value: NewValue }
  | { kind: "set"; path: JsonPath; value: NewValue; before?: PathStep }
  | { kind: "append"; path: JsonPath; value: NewValue; before?: PathStep }
  | { kind: "splice"; path: JsonPath; inKey: boolean; start: number; end: number; text: string };

/** Removes an item, or a member together with any duplicates of its key. */
export function remove(path: JsonPath): Change {
  return { kind: "remove", path };
}

/** Removes the earlier members that have this member's key. */
export function removeShadowed(path: JsonPath): Change {
  return { kind: "remove-shadowed", path };
}

export function renameKey(path: JsonPath, key: string): Change {
  return { kind: "rename", path, key };
}

export function replace(path: JsonPath, value: NewValue): Change {
  return { kind: "replace", path, value };
}

/** Replaces a member, or adds it to its object: last, or before the key `before`. */
export function set(path: JsonPath, value: NewValue, before?: string): Change {
  return { kind: "set", path, value, before };
}

/** Adds an item to the array at `path`: last, or before the index `before`. */
export function append(path: JsonPath, value: NewValue, before?: number): Change {
  return { kind: "append", path, value, before };
}

/** Writes `value` at a place: a stretch of a string or key, a whole key, or a whole value. */
export function rewrite({ path, part, start, end }: Place, value: string | number | bigint): Change {
  const inKey = part === "key";
  if (start !== undefined) return { kind: "splice", path, inKey, start, end: end ?? start, text: String(value) };
  return inKey ? renameKey(path, String(value)) : replace(path, value);
}

/** Appends each value to the array at its path, and makes the arrays that `holder` does not have yet. */
export function appendEach(
  holder: { valueAt(path: JsonPath): unknown },
  additions: readonly (readonly [JsonPath, NewValue])[],
): Change[] {
  const created = new PathMap<NewValue[]>();
  return additions.flatMap(([path, value]) => {
    if (Array.isArray(holder.valueAt(path))) return append(path, value);
    if (created.get(path)?.push(value)) return [];
    const list = [value];
    created.set(path, list);
    return set(path, list);
  });
}
