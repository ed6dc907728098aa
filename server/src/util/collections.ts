/** `Map.groupBy`, which Node 20 lacks. Items whose key is undefined are left out. */
export function groupBy<T, K>(items: Iterable<T>, keyOf: (item: T) => K | undefined): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (key !== undefined && !groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}

/** Each item whose key an earlier item has, with the first that had it. */
export function repeats<T>(items: readonly T[], keyOf: (item: T) => string | undefined): [item: T, first: T][] {
  const found: [T, T][] = [];
  if (items.length < 2) return found;
  const firsts = new Map<string, T>();
  for (const item of items) {
    const key = keyOf(item);
    if (key === undefined) continue;
    const first = firsts.get(key);
    if (first === undefined) firsts.set(key, item);
    else found.push([item, first]);
  }
  return found;
}
