import type { JsonDocument } from "./document";
import type { Span } from "../text-edits";
import type { JsonPath } from "../path";
import type { Entry } from "./tape";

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
