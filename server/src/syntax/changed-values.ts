// What differs between two versions of a value that share most of their objects.
import { below, type JsonPath } from "./path";
import { childOf, isObject, type JsonObject, type JsonValue, type MaybeJson } from "./value";

export interface ChangedValues {
  /** The strings and numbers that now have another value. */
  paths: JsonPath[];
  /** The objects and lists that were made anew, changed or not. */
  remade: JsonPath[];
  /** From each of those to its successor. */
  successors: Map<unknown, unknown>;
}

/** With more, the whole text has been parsed again, and comparing would cost more than it saves. */
const MAX_REMADE = 500;

/** Nothing if more than strings and numbers differ: a key, the length of a list, a flag or a type. */
export function changedValues(before: MaybeJson, after: MaybeJson): ChangedValues | undefined {
  const changed: ChangedValues = { paths: [], remade: [], successors: new Map() };
  const compare = (old: MaybeJson, value: MaybeJson, path: JsonPath): boolean => {
    if (typeof old !== typeof value || old === null || value === null) return false;
    if (typeof old !== "object") return typeof old !== "boolean" && changed.paths.push(path) > 0;
    if (changed.remade.push(path) > MAX_REMADE) return false;
    changed.successors.set(old, value);
    if (Array.isArray(old) || Array.isArray(value)) {
      if (!Array.isArray(old) || !Array.isArray(value) || old.length !== value.length) return false;
      return old.every((item, index) => item === value[index] || compare(item, value[index], below(path, index)));
    }
    const members = value as JsonObject;
    const [oldKeys, keys] = [Object.keys(old), Object.keys(members)];
    const isKept = (key: string, index: number): boolean =>
      key === oldKeys[index] && (old[key] === members[key] || compare(old[key], members[key], below(path, key)));
    return keys.length === oldKeys.length && keys.every(isKept);
  };
  return before === after || compare(before, after, []) ? changed : undefined;
}

/** A list or a map with more entries than this is a collection of like things, such as nodes. */
const COLLECTION_SIZE = 50;

/** The new value with each collection cut down to its first entry and those that changed. Nothing if anything else did. */
export function changedEntries(before: MaybeJson, after: MaybeJson): MaybeJson {
  if (Array.isArray(after) && Array.isArray(before) && after.length > COLLECTION_SIZE)
    return after.filter((item, index) => index === 0 || item !== before[index]);
  if (!isObject(before) || !isObject(after)) return before === after ? after : undefined;
  const keys = Object.keys(after);
  if (keys.length !== Object.keys(before).length) return undefined;
  const kept: [string, JsonValue][] = [];
  for (const key of keys) {
    const [old, member] = [childOf(before, key), after[key]];
    if (keys.length > COLLECTION_SIZE && old === member && kept.length > 0) continue;
    const part = keys.length > COLLECTION_SIZE ? member : changedEntries(old, member);
    if (part === undefined) return undefined;
    kept.push([key, part]);
  }
  return Object.fromEntries(kept);
}
