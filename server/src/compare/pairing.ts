import { groupBy } from "../util/collections";

export type Age = "before" | "after";
export type Pair<T> = Record<Age, T>;

export function mapPair<T, U>(pair: Pair<T>, map: (item: T, age: Age) => U): Pair<U> {
  return { before: map(pair.before, "before"), after: map(pair.after, "after") };
}

/** Items with the same key are the same thing. An item with no key waits for the next attempt. */
type KeyOf<T> = (item: T, age: Age) => string | number | undefined;

/** Finds out which items of two lists are the same thing, by one key after another. */
export class Pairing<T> {
  /** From each new item to its old self. */
  readonly origins = new Map<T, T>();
  /** The items that have no partner yet. */
  removed: readonly T[];
  added: readonly T[];

  constructor(private readonly lists: Pair<readonly T[]>) {
    this.removed = lists.before;
    this.added = lists.after;
  }

  /** In the order of the new list. */
  get pairs(): Pair<T>[] {
    return this.lists.after
      .filter((after) => this.origins.has(after))
      .map((after) => ({ before: this.origins.get(after)!, after }));
  }

  get isReordered(): boolean {
    const kept = new Set(this.origins.values());
    const oldOrder = this.lists.before.filter((item) => kept.has(item));
    return this.pairs.some(({ before }, index) => before !== oldOrder[index]);
  }

  /** Pairs items with equal keys, first with first. */
  by(keyOf: KeyOf<T>): this {
    return this.pair(keyOf, false);
  }

  /** Pairs items only where the key leaves no choice. */
  byUnique(keyOf: KeyOf<T>): this {
    return this.pair(keyOf, true);
  }

  inOrder(): this {
    return this.by(() => 0);
  }

  private pair(keyOf: KeyOf<T>, mustBeUnique: boolean): this {
    if (this.removed.length === 0 || this.added.length === 0) return this;
    const candidates = groupBy(this.removed, (item) => keyOf(item, "before"));
    const taken = new Set<T>();
    for (const [key, items] of groupBy(this.added, (item) => keyOf(item, "after"))) {
      const olds = candidates.get(key) ?? [];
      if (mustBeUnique && (olds.length > 1 || items.length > 1)) continue;
      for (let index = 0; index < items.length && index < olds.length; index++) {
        this.origins.set(items[index]!, olds[index]!);
        taken.add(olds[index]!);
      }
    }
    this.removed = this.removed.filter((item) => !taken.has(item));
    this.added = this.added.filter((item) => !this.origins.has(item));
    return this;
  }
}
