// Lines up the children of a list or an object in three files.
import { asArray, asObject, asString } from "../../syntax/value";
import { groupBy } from "../../util/collections";
import { differ } from "../compare";
import { type ComparedValue, fingerprintOf, labelOf } from "../compared-value";
import { commonEnds } from "../lines";
import { mapPair, type Pair, Pairing } from "../pairing";
import {
  type Branch,
  BRANCHES,
  isAddedBy,
  isRemovedBy,
  mapTrio,
  otherBranch,
  type Row,
  rowsOf,
  type Trio,
} from "./trio";

export interface Children {
  /** Each file's children, in its order. */
  lists: Trio<ComparedValue[]>;
  rows: Row<ComparedValue>[];
}

export function membersOf(objects: Trio<ComparedValue>): Children {
  const lists = mapTrio(objects, (object) => {
    // Parsing puts keys that look like integers first.
    const keys = object.marks?.ordered
      ? new Set(object.document.keysAt(object.path))
      : Object.keys(asObject(object.written));
    return Array.from(keys, (key) => object.writtenChild(key));
  });
  const byKey = (members: Pair<readonly ComparedValue[]>): Pairing<ComparedValue> =>
    new Pairing(members).by(({ step }) => step);
  return { lists, rows: rowsOf(lists, byKey, byKey) };
}

/** Nothing if items without names changed on both sides in a way that leaves it unclear which is which. */
export function itemsOf(arrays: Trio<ComparedValue>): Children | undefined {
  const lists = mapTrio(arrays, (array) => asArray(array.written).map((_, index) => array.writtenChild(index)));
  const isSetOfWords = !arrays.ours.marks?.isPositional && Object.values(lists).every((list) => areDistinctWords(list));
  // Where each item lies that a side added or removed.
  const gaps = { ours: new Map<ComparedValue, Gap>(), theirs: new Map<ComparedValue, Gap>() };
  const rows = rowsOf(
    lists,
    (items, branch) => {
      const pairing = pairWithBase(items);
      gaps[branch] = gapsOf(items, pairing);
      return pairing;
    },
    (added) =>
      new Pairing(added).by((item, age) => {
        const place = isSetOfWords || hasName(item) ? "" : gaps[age === "before" ? "ours" : "theirs"].get(item);
        return identityOf(item) ?? (hasLayoutId(item) ? undefined : labelOf(item)) ?? `${place} ${fingerprintOf(item)}`;
      }),
  );

  const grownBy = (branch: Branch): Set<Gap | undefined> => {
    const nameless = rows.filter((row) => isAddedBy(row, branch) && !hasName(row[branch]!));
    return new Set(nameless.map((row) => gaps[branch].get(row[branch]!)));
  };
  const grown = { ours: grownBy("ours"), theirs: grownBy("theirs") };
  const growsTwice = !isSetOfWords && [...grown.ours].some((gap) => grown.theirs.has(gap));
  // An item that one side may have replaced, with more or fewer, cannot take an edit from the other.
  const isReplacedAndEdited = BRANCHES.some((branch) =>
    rows.some((row) => {
      const base = row.base!;
      const isReplaced = isRemovedBy(row, branch) && !hasName(base) && grown[branch].has(gaps[branch].get(base));
      return isReplaced && differ(base, row[otherBranch(branch)]!);
    }),
  );
  return growsTwice || isReplacedAndEdited ? undefined : { lists, rows };
}

/** The index in the base of the item that ends a run of added or removed items. */
type Gap = number;

function pairWithBase(items: Pair<readonly ComparedValue[]>): Pairing<ComparedValue> {
  const pairing = new Pairing(items)
    .by(identityOf)
    .by((item) => (identityOf(item) === undefined ? labelOf(item) : undefined))
    .byUnique((item) => (identityOf(item) === undefined ? titleOf(item) : undefined));
  const rest = (): Pair<ComparedValue[]> =>
    mapPair({ before: pairing.removed, after: pairing.added }, (list) => list.filter((item) => !hasName(item)));

  // In a list of plain values that is as long as before, each is simply the one at its place.
  const { before, after } = rest();
  if (before.length !== after.length || [...before, ...after].some(({ written }) => written instanceof Object)) {
    const prints = new Map([...before, ...after].map((item) => [item, fingerprintOf(item)]));
    const { head, tail } = commonEnds(mapPair({ before, after }, (list) => list.map((item) => prints.get(item)!)));
    const ends = new Map<ComparedValue, number>();
    for (const list of [before, after]) {
      list.forEach((item, index) => {
        if (index < head || index >= list.length - tail) ends.set(item, index < head ? index : index - list.length);
      });
    }
    pairing.by((item) => ends.get(item)).byUnique((item) => prints.get(item));
  }

  const gaps = gapsOf(items, pairing);
  const runs = mapPair(rest(), (list) =>
    groupBy(list, (item) => (before.length === after.length ? 0 : gaps.get(item))),
  );
  const places = new Map<ComparedValue, Gap>();
  for (const [gap, olds] of runs.before) {
    const news = runs.after.get(gap);
    if (news?.length === olds.length) for (const item of [...olds, ...news]) places.set(item, gap);
  }
  return pairing.by((item) => places.get(item));
}

function gapsOf(items: Pair<readonly ComparedValue[]>, { origins }: Pairing<ComparedValue>): Map<ComparedValue, Gap> {
  const kept = new Map(
    [...origins].flatMap(([item, origin]) => [item, origin].map((each) => [each, Number(origin.step)])),
  );
  const gaps = new Map<ComparedValue, Gap>();
  for (const list of [items.before, items.after]) {
    let gap = items.before.length;
    for (const item of list.toReversed()) {
      if (kept.has(item)) gap = kept.get(item)!;
      else gaps.set(item, gap);
    }
  }
  return gaps;
}

/** The node, edge or subgraph that it is a record of. */
function identityOf({ marks, parent, written }: ComparedValue): string | undefined {
  const isCitation = (marks?.isWireRecord || parent?.marks?.isWireRecord) && !(written instanceof Object);
  return marks?.identity ?? (isCitation ? `cites ${JSON.stringify(written)}` : undefined);
}

function titleOf({ written }: ComparedValue): string | undefined {
  const { name, title } = asObject(written);
  return asString(name ?? title);
}

function hasName(item: ComparedValue): boolean {
  return (identityOf(item) ?? labelOf(item) ?? titleOf(item)) !== undefined;
}

/** Its id is a number that the editor hands out, and says nothing about which item it is. */
export function hasLayoutId(item: ComparedValue): boolean {
  const id = item.writtenChild("id");
  return id.isLayout && typeof id.written === "number" && item.marks?.identity === undefined;
}

function areDistinctWords(list: readonly ComparedValue[]): boolean {
  return new Set(list.map(({ written }) => written).filter((value) => typeof value === "string")).size === list.length;
}
