// Questions that the merge by value asks about the three versions of one value.
import { exactValueAt } from "../../syntax/exact-value";
import { asArray, isEmpty, isObject, type MaybeJson, sameValue } from "../../syntax/value";
import { type ComparedValue, isInexact } from "../compared-value";
import type { Trio } from "./trio";

/** Quick, and false wherever only a closer look can tell: for large numbers, and keys in another order. */
export function isPlainlySame(a: MaybeJson, b: MaybeJson): boolean {
  if (typeof a !== "object" || a === null) return a === b && !isInexact(a);
  if (Array.isArray(a))
    return Array.isArray(b) && a.length === b.length && a.every((item, i) => isPlainlySame(item, b[i]));
  if (!isObject(b)) return false;
  const [keys, others] = [Object.keys(a), Object.keys(b)];
  return keys.length === others.length && keys.every((key, i) => key === others[i] && isPlainlySame(a[key], b[key]));
}

export function isSame(a: ComparedValue, b: ComparedValue): boolean {
  const exact = ({ document, path }: ComparedValue): MaybeJson => exactValueAt(document, path) as MaybeJson;
  return isPlainlySame(a.written, b.written) || (sameValue(a.written, b.written) && sameValue(exact(a), exact(b)));
}

export function isLooksOrAbsent({ written, marks, isLayout }: ComparedValue): boolean {
  return written === undefined || isLayout || (marks?.ignored === true && !marks.isWireRecord);
}

export function isNewWire({ marks }: ComparedValue, base: ComparedValue): boolean {
  const isOwnRecord = marks?.claim !== undefined && marks.identity !== base.marks?.identity;
  return isOwnRecord || marks?.isWireRecord === true;
}

/** Half of one side's wire, or of its point, makes no sense with half of the other's. */
export function isWhole({ base, ours, theirs }: Trio<ComparedValue>, isLooks: boolean): boolean {
  const isWire = ours.marks?.claim !== undefined || theirs.marks?.claim !== undefined;
  if (isWire && ours.marks?.identity !== theirs.marks?.identity) return true;
  const isCoordinate = ({ written, marks }: ComparedValue): boolean =>
    typeof written === "number" && !marks?.isWireRecord && (marks?.layout ?? isLooks) === true;
  const parts = ours.children();
  return parts.length === 2 && parts.every(isCoordinate) && !isSame(base, ours);
}

/** Lists of the records of wires, which a format may write as `null` or leave out once they are empty. */
export function areWireLists({ base, ours, theirs }: Trio<ComparedValue>): boolean {
  const holdsWires = (list: ComparedValue): boolean =>
    asArray(list.written).some((_, index) => list.writtenChild(index).marks?.isWireRecord);
  const isList = ({ written }: ComparedValue): boolean => Array.isArray(written) || isEmpty(written);
  return [base, ours, theirs].every(isList) && holdsWires(base) && !isSame(base, ours);
}

/** A list that both sides changed, and that PHP wrote as an empty map where one emptied it. */
export function isEmptiedList({ base, ours, theirs }: Trio<ComparedValue>): boolean {
  const isList = ({ written }: ComparedValue): boolean => Array.isArray(written) || sameValue(written, {});
  return Array.isArray(base.written) && isList(ours) && isList(theirs) && !isSame(base, ours);
}
