import { below, type JsonPath, type PathStep } from "./path";

export type JsonValue = null | boolean | number | string | JsonValue[] | JsonObject;

export interface JsonObject {
  [key: string]: JsonValue | undefined;
}

/** What reading an untrusted file yields: any value, or none. */
export type MaybeJson = JsonValue | undefined;

const NO_MEMBERS: JsonObject = Object.freeze({});
const NO_ITEMS: readonly JsonValue[] = Object.freeze([]);

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** The object, or an empty one for anything else, so that readers can chain through wrong types. */
export function asObject(value: MaybeJson): JsonObject {
  return isObject(value) ? value : NO_MEMBERS;
}

export function asArray(value: MaybeJson): readonly JsonValue[] {
  return Array.isArray(value) ? value : NO_ITEMS;
}

export function asString(value: MaybeJson): string | undefined {
  return typeof value === "string" ? value : undefined;
}

export function asNumber(value: MaybeJson): number | undefined {
  return typeof value === "number" && Number.isFinite(value) ? value : undefined;
}

/** Reads a member whose name comes from a file: `constructor` must not find the prototype's. */
export function childOf(value: MaybeJson, step: PathStep): MaybeJson {
  if (Array.isArray(value)) return typeof step === "number" ? value[step] : undefined;
  return isObject(value) && Object.hasOwn(value, step) ? value[step] : undefined;
}

export function valueAt(root: MaybeJson, path: JsonPath): MaybeJson {
  return path.reduce(childOf, root);
}

/** Sets a member whose name comes from a file: assigning to `__proto__` would change the prototype instead. */
export function setMember<T>(object: Record<string, T>, key: string, value: T): void {
  if (key !== "__proto__") object[key] = value;
  else Object.defineProperty(object, key, { value, enumerable: true, writable: true, configurable: true });
}

/** Maps the objects in the array at `path`, passing over other entries and `undefined` results. */
export function mapObjects<T>(
  list: MaybeJson,
  path: JsonPath,
  read: (object: JsonObject, path: JsonPath, index: number) => T | undefined,
): T[] {
  const results: T[] = [];
  asArray(list).forEach((item, index) => {
    const result = isObject(item) ? read(item, below(path, index), index) : undefined;
    if (result !== undefined) results.push(result);
  });
  return results;
}

/** Calls `visit` for every string in `value`, which sits at `path`. */
export function forEachString(value: MaybeJson, path: JsonPath, visit: (text: string, path: JsonPath) => void): void {
  if (typeof value === "string") visit(value, path);
  else if (Array.isArray(value)) value.forEach((item, index) => forEachString(item, below(path, index), visit));
  else if (isObject(value)) for (const key of Object.keys(value)) forEachString(value[key], below(path, key), visit);
}

/** Deep equality in which key order means nothing. */
export function sameValue(a: MaybeJson, b: MaybeJson): boolean {
  if (a === b || Object.is(a, b)) return true;
  if (Array.isArray(a)) return Array.isArray(b) && a.length === b.length && a.every((item, i) => sameValue(item, b[i]));
  if (!isObject(a) || !isObject(b)) return false;
  const keys = Object.keys(a);
  return keys.length === Object.keys(b).length && keys.every((key) => sameValue(a[key], childOf(b, key)));
}

/** Whether a value is absent, null, or an empty string, array or object. */
export function isEmpty(value: MaybeJson): boolean {
  if (value == null || value === "") return true;
  return Array.isArray(value) ? value.length === 0 : isObject(value) && Object.keys(value).length === 0;
}
