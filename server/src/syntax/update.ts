import { append, type Change, type NewValue, remove, set } from "./changes";
import type { SourceDocument } from "./document";
import { exactValueAt } from "./exact-value";
import { type JsonPath, parentOf } from "./path";
import { isEmpty, isObject, type JsonObject, type MaybeJson, sameValue } from "./value";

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
  if (isObject(old) && !isEmpty(old) && isPlainObject(value) && !isEmpty(value as JsonObject)) {
    return [
      ...Object.entries(value).flatMap(([key, member]) =>
        member === undefined ? [] : update(document, [...path, key], member),
      ),
      ...Object.keys(old).flatMap((key) => (Object.hasOwn(value, key) ? [] : remove([...path, key]))),
    ];
  }
  const isSame =
    sameValue(exactValueAt(document, path) as MaybeJson, value as MaybeJson) &&
    (!isObject(value) || isPlainObject(value));
  return isSame ? [] : [set(path, value)];
}

/** As opposed to a `Copy` or the like, which stands for a value. */
function isPlainObject(value: NewValue): value is Record<string, NewValue | undefined> {
  return isObject(value) && Object.getPrototypeOf(value) === Object.prototype;
}
