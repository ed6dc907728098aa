import type { DuplicateKey } from "../document";
import type { JsonPath } from "../path";
import type { ParsedJson } from "./parsed-json";
import type { Entry } from "./tape";

export function findDuplicateKeys(json: ParsedJson): DuplicateKey[] {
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
