// Merges three files value by value, as changes to ours. It knows of graphs only what the marks say.
import { append, type Change, Copy, type NewValue, remove, renameKey, replace, set } from "../../syntax/changes";
import { excerptAt, verbatimAt } from "../../syntax/exact-value";
import type { PathStep } from "../../syntax/path";
import { asArray, asNumber, asObject, isEmpty, isObject, type MaybeJson, sameValue } from "../../syntax/value";
import { differ } from "../compare";
import type { ComparedValue } from "../compared-value";
import { commonEnds } from "../lines";
import { type Children, hasLayoutId, itemsOf, membersOf } from "./items";
import { areWireLists, isEmptiedList, isLooksOrAbsent, isNewWire, isPlainlySame, isSame, isWhole } from "./likeness";
import { mergeLines } from "./lines";
import { type Branch, isInAll, mapTrio, type Role, type Row, type Trio } from "./trio";

export interface Clash extends Trio<ComparedValue> {
  over: "value" | "lines" | "order";
}

/** Changes within our value, or what takes its place, which may be nothing. */
type Outcome = Change[] | { value: NewValue | undefined };

export class ValueMerger {
  readonly clashes: Clash[] = [];
  /** Whether both sides changed the same piece of layout, so that one of them gave way. */
  hasDroppedLayout = false;

  constructor(
    private readonly winner: Branch,
    private readonly layoutWinner: Branch,
  ) {}

  mergeRoots(roots: Trio<ComparedValue>): Change[] {
    const outcome = this.merge(roots, false);
    return Array.isArray(outcome) ? outcome : [replace([], outcome.value ?? null)];
  }

  /** `isInLooks` holds within layout and frontend state, where nothing is a conflict. */
  private merge(values: Trio<ComparedValue>, isInLooks: boolean): Outcome {
    const { base, ours, theirs } = values;
    if (isPlainlySame(base.written, theirs.written) || isPlainlySame(ours.written, theirs.written)) return [];
    const isLooks = isInLooks || [ours, theirs].every(isLooksOrAbsent);
    const { contested } = ours.marks ?? {};
    if (contested === "rewired") return [];
    const merged = contested ? undefined : this.mergeParts(values, isLooks);
    if (merged) return merged;
    if (this.choose(values, isLooks) === "ours") return [];
    return { value: theirs.written === undefined ? undefined : excerptAt(theirs.document, theirs.path) };
  }

  /** Nothing where one side's value must be taken whole. */
  private mergeParts(values: Trio<ComparedValue>, isLooks: boolean): Outcome | undefined {
    const { base, ours, theirs } = values;
    if (ours.marks?.layout === "counter" && typeof ours.written === "number" && typeof theirs.written === "number") {
      return theirs.written > ours.written ? { value: excerptAt(theirs.document, theirs.path) } : [];
    }
    if (isWhole(values, isLooks)) return undefined;
    const areAll = (test: (value: MaybeJson) => boolean): boolean =>
      test(ours.written) && test(theirs.written) && (test(base.written) || isEmpty(base.written));
    if (areAll(isObject)) return this.mergeChildren(values, membersOf(values), isLooks);
    if (areAll(Array.isArray) || areWireLists(values)) {
      if (!Array.isArray(ours.written)) return theirNewItems(values);
      const items = itemsOf(values);
      return items && this.mergeChildren(values, items, isLooks);
    }
    if (isEmptiedList(values)) return this.mergeEmptied(values, isLooks);
    const isText = !isLooks && Object.values(values).every(({ written }) => typeof written === "string");
    return isText && (base.written as string).includes("\n") && base.written !== ours.written
      ? this.mergeText(values)
      : undefined;
  }

  /** Items cannot be appended to a map, so where ours is one, those that are left take its place. */
  private mergeEmptied(values: Trio<ComparedValue>, isLooks: boolean): Outcome | undefined {
    const items = itemsOf(values);
    const changes = items && this.mergeChildren(values, items, isLooks);
    if (!changes || Array.isArray(values.ours.written)) return changes;
    const left = changes.flatMap((change) => (change.kind === "append" ? [change.value] : []));
    return left.length > 0 ? { value: left } : [];
  }

  private choose(values: Trio<ComparedValue>, isLooks: boolean): Branch {
    const { base, ours, theirs } = values;
    if (isSame(base, theirs) || isSame(ours, theirs)) return "ours";
    if (isSame(base, ours)) return "theirs";
    if (isLooks) {
      this.hasDroppedLayout ||= ours.isLayout && theirs.isLayout;
      return this.layoutWinner;
    }
    if (!ours.marks?.contested && !isNewWire(ours, base) && !isNewWire(theirs, base)) {
      if (!differ(base, theirs) || !differ(ours, theirs)) return "ours";
      if (!differ(base, ours)) return "theirs";
    } else if (isEmpty(ours.written) !== isEmpty(theirs.written)) {
      // One side only took away what the other's wire replaces.
      return isEmpty(ours.written) ? "theirs" : "ours";
    }
    this.clashes.push({ ...values, over: "value" });
    return this.winner;
  }

  private mergeText(values: Trio<ComparedValue>): Change[] {
    const texts = mapTrio(values, ({ written }) => written as string);
    const { text, isClean } = mergeLines(texts, this.winner);
    if (!isClean) this.clashes.push({ ...values, over: "lines" });
    if (text === texts.ours) return [];
    // The lines around the change keep their escapes.
    const [before = [], after = []] = [texts.ours, text].map((each) => each.split(/(?<=\n)/));
    const { head, tail } = commonEnds({ before, after });
    const [start, kept] = [before.slice(0, head).join("").length, before.slice(before.length - tail).join("").length];
    const splice = { start, end: texts.ours.length - kept, text: text.slice(start, text.length - kept) };
    return [{ kind: "splice", path: values.ours.path, inKey: false, ...splice }];
  }

  private mergeChildren(parents: Trio<ComparedValue>, children: Children, isLooks: boolean): Change[] {
    const { path } = parents.ours;
    const outcomes = new Map<Row<ComparedValue>, Outcome>();
    for (const row of children.rows) {
      const some = (row.ours ?? row.theirs ?? row.base)!;
      const values = mapTrio(row, (child, role) => child ?? parents[role].writtenChild(some.step).emptied());
      outcomes.set(row, this.merge(values, isLooks));
    }

    // Where the order is theirs, each of our places gets the child that they have there.
    const places = this.placesOf(parents, children, isLooks);
    const changes = [...places].flatMap(([row, step]): Change[] => {
      const outcome = outcomes.get(row)!;
      const moved = Array.isArray(outcome) ? new Copy(row.ours!.path, outcome) : outcome.value!;
      outcomes.delete(row);
      const key = typeof step === "string" ? [renameKey([...path, step], String(row.ours!.step))] : [];
      return [replace([...path, step], moved), ...key];
    });

    const additions = new Map<Row<ComparedValue>, NewValue>();
    for (const [row, outcome] of outcomes) {
      if (Array.isArray(outcome)) for (const change of outcome) changes.push(change);
      else if (!row.ours) additions.set(row, outcome.value!);
      else changes.push(outcome.value === undefined ? remove(row.ours.path) : replace(row.ours.path, outcome.value));
    }
    if (additions.size === 0) return changes;

    // Each goes before the next of their children that we have too, and so after what we added there.
    const inserted: Change[] = [];
    const renumber = renumberer(children.lists);
    let next: PathStep | undefined;
    for (const row of inOrderOf(children, "theirs").reverse()) {
      const value = additions.get(row);
      if (row.ours) next = places.get(row) ?? row.ours.step;
      if (value === undefined) continue;
      if (typeof row.theirs!.step === "number")
        inserted.push(append(path, renumber(row.theirs!) ?? value, next as number));
      else inserted.push(set([...path, row.theirs!.step], value, next as string));
    }
    return [...changes, ...inserted.reverse()];
  }

  /** The new places of the children that must move for their side's order to hold. */
  private placesOf(
    parents: Trio<ComparedValue>,
    children: Children,
    isLooks: boolean,
  ): Map<Row<ComparedValue>, PathStep> {
    const { marks, written } = parents.ours;
    const places = new Map<Row<ComparedValue>, PathStep>();
    if (isLooks || (Array.isArray(written) ? marks?.unordered : !marks?.ordered)) return places;
    const { base, ours, theirs } = mapTrio(parents, (_, role) => inOrderOf(children, role).filter(isInAll));
    const isAsTheirs = (rows: typeof theirs): boolean => rows.every((row, index) => row === theirs[index]);
    if (isAsTheirs(base) || isAsTheirs(ours)) return places;
    if (base.some((row, index) => row !== ours[index])) {
      this.clashes.push({ ...parents, over: "order" });
      if (this.winner === "ours") return places;
    }
    theirs.forEach((row, index) => row === ours[index] || places.set(row, ours[index]!.ours.step));
    return places;
  }
}

function inOrderOf({ lists, rows }: Children, role: Role): Row<ComparedValue>[] {
  const byChild = new Map(rows.map((row) => [row[role], row]));
  return lists[role].map((child) => byChild.get(child)!);
}

/** Gives an item of theirs the next free number, if its id is only that and one of ours has it. */
function renumberer({ ours, theirs }: Children["lists"]): (item: ComparedValue) => NewValue | undefined {
  const idOf = ({ written }: ComparedValue): number => asNumber(asObject(written).id) ?? 0;
  const taken = new Set(ours.map(idOf));
  let last = [...ours, ...theirs].reduce((most, item) => Math.max(most, idOf(item)), 0);
  return (item) =>
    hasLayoutId(item) && taken.has(idOf(item))
      ? { ...(verbatimAt(item.document, item.path) as object), id: ++last }
      : undefined;
}

function theirNewItems({ base, theirs }: Trio<ComparedValue>): Outcome {
  const old = asArray(base.written);
  const items = asArray(theirs.written).flatMap((item, index) =>
    old.some((each) => sameValue(each, item)) ? [] : [excerptAt(theirs.document, [...theirs.path, index])],
  );
  return items.length > 0 ? { value: items } : [];
}
