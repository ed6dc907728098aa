import { childOf, isEmpty, isObject, type JsonObject, sameValue } from "../syntax/value";
import { type ComparedValue, digitsOf, fingerprintOf, isInexact, labelOf, type Marks } from "./compared-value";
import { mapPair, type Pair, Pairing } from "./pairing";
import { groupBy } from "../util/collections";

export interface Difference extends Pair<ComparedValue> {
  /**
   * - `reordered`: the same children, in another order.
   * - `left-behind`: a record that is the same in both, although its edge is gone.
   * - `layout`: no difference in meaning.
   */
  kind?: "reordered" | "left-behind" | "layout";
}

/** Whether two values differ in meaning. */
export function differ(before: ComparedValue, after: ComparedValue): boolean {
  return compareValues({ before, after }).some(({ kind }) => kind !== "layout");
}

/** Walks two values side by side. It knows nothing of graphs: whatever the marks do not set aside is a difference. */
export function compareValues(comparedValues: Pair<ComparedValue>): Difference[] {
  const found: Difference[] = [];

  function compare(before: ComparedValue, after: ComparedValue): void {
    if (before.isIgnored && after.isIgnored) return;
    if (before.isLayout || after.isLayout) compareLayout(before, after);
    else if (Array.isArray(before.value) && Array.isArray(after.value)) compareLists(before, after);
    else if (isObject(before.value) && isObject(after.value)) compareObjects(before, after);
    else if (isLeftBehind(before, after)) found.push({ before: after, after, kind: "left-behind" });
    else if (isSameScalar(before, after)) return;
    else if (isOnlyHollowed(before, after)) compareHollow(before, after);
    else found.push({ before: before.unblanked(), after: after.unblanked() });
  }

  function compareLayout(before: ComparedValue, after: ComparedValue): void {
    if (!sameValue(before.value, after.value)) found.push({ before, after, kind: "layout" });
  }

  /** Only one of them has children, and the layout among those came or went. */
  function compareHollow(before: ComparedValue, after: ComparedValue): void {
    for (const child of before.children()) if (!child.marks?.claim) compare(child, after.child(child.step));
    for (const child of after.children()) if (!child.marks?.claim) compare(before.child(child.step), child);
  }

  function compareObjects(before: ComparedValue, after: ComparedValue): void {
    const [olds, news] = [before.value as JsonObject, after.value as JsonObject];
    let renamed: Map<string, string> | undefined;
    for (const key of Object.keys(olds)) {
      const value = olds[key];
      if (value === news[key] && !isInexact(value) && !shouldBeGone(before.marks?.children?.get(key))) continue;
      const child = before.child(key);
      const newKey = child.marks?.key;
      const follows = newKey !== undefined && childOf(news, key) === undefined && childOf(olds, newKey) === undefined;
      if (follows) (renamed ??= new Map()).set(newKey, key);
      compare(unclaimed(child), unclaimed(after.child(follows ? newKey : key)));
    }
    for (const key of Object.keys(news)) {
      if (!Object.hasOwn(olds, key) && !renamed?.has(key)) compare(before.child(key), unclaimed(after.child(key)));
    }
    if (!after.marks?.ordered) return;
    const keys = new Pairing(mapPair({ before, after }, writtenKeys));
    if (keys.by((key) => renamed?.get(key) ?? key).isReordered) found.push({ before, after, kind: "reordered" });
  }

  function compareLists(before: ComparedValue, after: ComparedValue): void {
    const all = mapPair({ before, after }, (list) => list.children());
    const unchanged = unchangedRecords(all);
    for (const item of all.after)
      if (unchanged.has(item)) found.push({ before: item, after: item, kind: "left-behind" });
    const items = mapPair(all, (list) => list.filter((item) => takesPart(item) && !unchanged.has(item)));
    const plain = mapPair(items, (list) => list.filter((item) => !item.marks?.claim));
    const isUnordered = before.marks?.unordered === true || after.marks?.unordered === true;
    const pairing = alignItems(plain, isUnordered);
    if (pairing) {
      for (const pair of pairing.pairs) compare(pair.before, pair.after);
      for (const item of pairing.removed) found.push({ before: item, after: item.emptied() });
      for (const item of pairing.added) found.push({ before: item.emptied(), after: item });
    } else {
      plain.before.forEach((item, index) => compare(item, plain.after[index]!));
    }
    if (isUnordered) return;
    const hasClaims = items.before.length > plain.before.length;
    if (pairing?.isReordered || (hasClaims && areClaimsReordered(items)))
      found.push({ before, after, kind: "reordered" });
  }

  compare(comparedValues.before, comparedValues.after);
  return found;
}

function unclaimed(compared: ComparedValue): ComparedValue {
  return compared.marks?.claim ? compared.emptied() : compared;
}

function takesPart({ isIgnored, marks }: ComparedValue): boolean {
  return !isIgnored && (!marks?.claim || (marks.claim.kept && marks.claim.ordered));
}

function isLeftBehind(before: ComparedValue, after: ComparedValue): boolean {
  return shouldBeGone(before.marks) && !after.marks?.isWireRecord && before.written === after.written;
}

function shouldBeGone(marks: Marks | undefined): boolean {
  return marks !== undefined && (marks.isWireRecord || marks.citesOldId);
}

/** The plain items of either list that the other list has as records of its own edges. */
function unchangedRecords(lists: Pair<ComparedValue[]>): Set<ComparedValue> {
  const isRecord = (item: ComparedValue): boolean => item.marks?.isWireRecord === true;
  if (!lists.before.some(isRecord) && !lists.after.some(isRecord)) return new Set();
  // Items that both lists have in the same role are paired first.
  const { pairs } = new Pairing(lists)
    .by((item) => `${isRecord(item)} ${fingerprintOf(item)}`)
    .by((item) => (item.marks?.claim ? undefined : JSON.stringify(item.written)));
  const mixed = pairs.filter(({ before, after }) => isRecord(before) !== isRecord(after));
  return new Set(mixed.map(({ before, after }) => (isRecord(before) ? after : before)));
}

function isSameScalar(before: ComparedValue, after: ComparedValue): boolean {
  if (isInexact(before.value) && isInexact(after.value)) return digitsOf(before) === digitsOf(after);
  return before.value === after.value || before.written === after.written;
}

/** A list of links that held one removed link is as good as `null`, and an object of frontend state as good as none. */
function isOnlyHollowed(before: ComparedValue, after: ComparedValue): boolean {
  const isVacant = (compared: ComparedValue): boolean => compared.isIgnored || isEmpty(compared.value);
  return isHollow(before) ? isVacant(after) || isHollow(after) : isVacant(before) && isHollow(after);
}

export function isHollow(compared: ComparedValue): boolean {
  if (!compared.marks) return false;
  if (compared.value !== compared.written) return isEmpty(compared.value);
  const children = compared.children();
  const isGone = (child: ComparedValue): boolean =>
    child.marks?.claim ? !child.marks.claim.kept : child.isIgnored || child.isLayout || isHollow(child);
  return children.length > 0 && children.every(isGone);
}

/** In the order of the text: parsing puts keys that look like integers first. */
function writtenKeys({ document, path }: ComparedValue): string[] {
  return [...new Set(document.keysAt(path))];
}

/** Gives nothing when each item is simply the one at the same index. */
function alignItems(items: Pair<ComparedValue[]>, isUnordered: boolean): Pairing<ComparedValue> | undefined {
  const { before, after } = items;
  if (isUnordered) return new Pairing(items).by(fingerprintOf).inOrder();
  if (before.length === after.length && before.every((item, index) => labelOf(item) === labelOf(after[index]!))) {
    return undefined;
  }
  if ([...before, ...after].every((item) => labelOf(item) !== undefined)) {
    return new Pairing(items).by(labelOf).by((item) => item.step);
  }
  // What both lists end with stays paired, so that one insertion does not shift the rest.
  const shorter = Math.min(before.length, after.length);
  const isSameAt = (index: number): boolean => fingerprintOf(before.at(index)!) === fingerprintOf(after.at(index)!);
  let [head, tail] = [0, 0];
  while (head < shorter && isSameAt(head)) head++;
  while (head + tail < shorter && isSameAt(-tail - 1)) tail++;
  const places = new Map<ComparedValue, number>();
  for (const list of [before, after]) {
    list.forEach((item, index) => places.set(item, index < list.length - tail ? index : index - list.length));
  }
  return new Pairing(items).by((item) => places.get(item));
}

function areClaimsReordered(items: Pair<ComparedValue[]>): boolean {
  const claims = mapPair(items, (list) => list.map((item) => item.marks?.claim));
  const present = mapPair(claims, (list) => new Set(list));
  const shared = mapPair(claims, (list) => list.filter((each) => present.before.has(each) && present.after.has(each)));
  // Other items count as places too, unless some came or went.
  const { before, after } =
    shared.before.length === shared.after.length ? shared : mapPair(shared, (list) => list.filter(Boolean));
  const places = groupBy(after, (claim) => claim?.rivals ?? "");
  return [...groupBy(before, (claim) => claim?.rivals ?? "")].some(([rivals, own]) =>
    own.some((claim, index) => claim !== places.get(rivals)?.[index]),
  );
}
