/** For changing a part of an immutable structure: the objects that have been replaced, each with its replacement. */
export class Successors extends Map<unknown, unknown> {
  /** The part itself, if it has none. */
  of<T>(part: T): T {
    return ((typeof part === "object" && this.get(part)) || part) as T;
  }

  /** Gives a plain object, array, set or map a successor, if any of its members has one: a copy that holds those. */
  renew(holder: unknown): void {
    if (typeof holder !== "object" || holder === null || this.has(holder)) return;
    const copy = this.copyOf(holder);
    if (copy) this.set(holder, copy);
  }

  private copyOf(holder: object): object | undefined {
    if (Array.isArray(holder)) return this.renewed(holder as unknown[]);
    if (holder instanceof Set) {
      const members = this.renewed([...(holder as Set<unknown>)]);
      return members && new Set(members);
    }
    if (holder instanceof Map) {
      const [keys, values] = [[...holder.keys()] as unknown[], [...holder.values()] as unknown[]];
      const [newKeys = keys, newValues = values] = [this.renewed(keys), this.renewed(values)];
      if (newKeys === keys && newValues === values) return undefined;
      const copy = new Map<unknown, unknown>();
      newKeys.forEach((key, index) => copy.set(key, newValues[index]));
      return copy;
    }
    const values = Object.getPrototypeOf(holder) === Object.prototype ? this.renewed(Object.values(holder)) : undefined;
    return values && Object.fromEntries(Object.keys(holder).map((key, index) => [key, values[index]]));
  }

  /** Nothing if none of them has a successor. */
  private renewed(parts: readonly unknown[]): unknown[] | undefined {
    let renewed: unknown[] | undefined;
    for (let index = 0; index < parts.length; index++) {
      const next = this.of(parts[index]);
      if (!Object.is(next, parts[index])) (renewed ??= parts.slice())[index] = next;
    }
    return renewed;
  }
}
