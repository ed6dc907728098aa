import type { JsonDocument } from "./document";
import type { Span } from "./edits";
import type { JsonPath } from "./path";
import type { Entry } from "./tape";
import type { MaybeJson } from "./value";

export interface DuplicateKey {
  path: JsonPath;
  /** The key of the member that readers ignore. */
  shadowed: Span;
  /** The key of the member that they use: the last. */
  winner: Span;
  /** Whether every value under this key is spelt alike. */
  identical: boolean;
}

export function findDuplicateKeys(json: JsonDocument): DuplicateKey[] {
  const duplicates: DuplicateKey[] = [];
  // A repeated key is the only way for the text to hold more values than its parsed form.
  if (json.tape.length === countValues(json.value)) return duplicates;

  const search = (entry: Entry, path: JsonPath): void => {
    const children = json.tape.children(entry);
    if (!json.isObjectEntry(entry)) return children.forEach((child, index) => search(child, [...path, index]));
    const byKey = new Map<string, Entry[]>();
    for (const child of children) {
      const key = json.keyOf(child);
      if (!byKey.get(key)?.push(child)) byKey.set(key, [child]);
    }
    for (const [key, members] of byKey) {
      const last = members.pop()!;
      const identical = members.every((member) => json.sourceOf(member) === json.sourceOf(last));
      for (const member of members) {
        duplicates.push({
          path: [...path, key],
          shadowed: json.keySpan(member)!,
          winner: json.keySpan(last)!,
          identical,
        });
      }
      if (json.isContainerEntry(last)) search(last, [...path, key]);
    }
  };
  search(0, []);
  return duplicates;
}

function countValues(value: MaybeJson): number {
  if (typeof value !== "object" || value === null) return value === undefined ? 0 : 1;
  let count = 1;
  if (Array.isArray(value)) for (const item of value) count += countValues(item);
  else for (const key in value) count += countValues(value[key]);
  return count;
}
