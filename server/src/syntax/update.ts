import { append, type Change, type NewValue, remove, set } from "./changes";
import type { SourceDocument } from "./document";
import { exactValueAt } from "./exact-value";
import { type JsonPath, parentOf } from "./path";
import { isEmpty, isObject } from "./value";

/** Makes the value at `path` this one, with the objects on the way. What is already right keeps its bytes. */
export function update(document: SourceDocument, path: JsonPath, value: NewValue): Change[] {
  const old = document.valueAt(path);
  if (old === undefined && path.length > 1 && document.valueAt(parentOf(path)) == null) {
    return update(document, parentOf(path), { [path.at(-1)!]: value });
  }
  if (Array.isArray(old) && Array.isArray(value) && !isEmpty(old) && value.length > 0) {
    return [
      ...(value as NewValue[]).flatMap((item, index) =>
        index < old.length ? update(document, [...path, index], item) : append(path, item),
      ),
      ...old.slice(value.length).map((_, index) => remove([...path, value.length + index])),
    ];
  }
  if (
    isObject(old) &&
    isObject(value) &&
    Object.getPrototypeOf(value) === Object.prototype &&
    !isEmpty(old) &&
    !isEmpty(value)
  ) {
    return [
      ...Object.entries(value).flatMap(([key, member]) =>
        member === undefined ? [] : update(document, [...path, key], member),
      ),
      ...Object.keys(old).flatMap((key) => (Object.hasOwn(value, key) ? [] : remove([...path, key]))),
    ];
  }
  const isSame =
    old instanceof Object
      ? isEmpty(old) &&
        Array.isArray(old) === Array.isArray(value) &&
        typeof value === "object" &&
        value !== null &&
        Object.keys(value).length === 0
      : exactValueAt(document, path) === value;
  return isSame ? [] : [set(path, value)];
}
