// Which entries leave a collection, and where new ones go. block-edits.ts and flow-edits.ts write the text.
import type { YamlNode } from "./node";
import { type Addition, byKey, type Plan } from "./plan";
import { isSorted, type Style } from "./style";
import type { YamlTree } from "./tree";

export interface Reshaping {
  collection: YamlNode;
  removed: ReadonlySet<YamlNode>;
  /** By the entry that they go before, which stays. `undefined` is the end. */
  additions: ReadonlyMap<YamlNode | undefined, readonly Addition[]>;
}

/** `kind` is what the collection will be, since an empty one may turn from a map into a list. */
export function reshapingOf(
  tree: YamlTree,
  collection: YamlNode,
  plan: Plan,
  kind: "map" | "list",
  style: Style,
): Reshaping {
  const removed = new Set(
    collection.children.filter((child, index) => {
      const own = planFor(plan, child, index);
      return own && (isShadowed(tree, child) ? own.dropsShadowed : own.isRemoved);
    }),
  );
  const added = plan.additionsTo(kind, (key) => tree.childOf(collection, key) !== undefined);
  const additions = new Map<YamlNode | undefined, Addition[]>();
  if (added.length === 0) return { collection, removed, additions };

  const staysSorted = collection.kind === "map" && style.sortsKeys && isSorted(collection);
  const nextOf = ({ key, before }: Addition): YamlNode | undefined => {
    if (staysSorted) return collection.children.find(({ name }) => name > key!);
    return before === undefined ? undefined : tree.childOf(collection, before);
  };
  const offsetOf = (addition: Addition): number => nextOf(addition)?.head ?? collection.end;
  for (const addition of added.toSorted(staysSorted ? byKey : (a, b) => offsetOf(a) - offsetOf(b))) {
    const from = offsetOf(addition);
    const next =
      from === collection.end
        ? undefined
        : collection.children.find((child) => child.head >= from && !removed.has(child));
    if (!additions.has(next)) additions.set(next, []);
    additions.get(next)!.push(addition);
  }
  return { collection, removed, additions };
}

/** The part of a collection's plan that is about one of its entries. */
export function planFor(plan: Plan, entry: YamlNode, index: number): Plan | undefined {
  return entry.key ? plan.member(entry.name) : plan.children.get(index);
}

/** Whether a later member of the same map repeats its key. */
export function isShadowed(tree: YamlTree, entry: YamlNode): boolean {
  return entry.key !== undefined && tree.childOf(entry.parent!, entry.name) !== entry;
}
