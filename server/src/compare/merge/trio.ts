import type { Pair, Pairing } from "../pairing";

export type Branch = "ours" | "theirs";
export type Role = "base" | Branch;
export type Trio<T> = Record<Role, T>;

/** One thing, as each of the three files has it or lacks it. */
export type Row<T> = Trio<T | undefined>;

export const BRANCHES: readonly Branch[] = ["ours", "theirs"];
export const ROLES: readonly Role[] = ["base", ...BRANCHES];

export function otherBranch(branch: Branch): Branch {
  return branch === "ours" ? "theirs" : "ours";
}

export function mapTrio<T, U>(trio: Trio<T>, map: (item: T, role: Role) => U): Trio<U> {
  return { base: map(trio.base, "base"), ours: map(trio.ours, "ours"), theirs: map(trio.theirs, "theirs") };
}

export function isInAll<T>(row: Row<T>): row is Trio<T> {
  return row.base !== undefined && row.ours !== undefined && row.theirs !== undefined;
}

/** Whether this branch has it and neither of the other files does. */
export function isAddedBy<T>(row: Row<T>, branch: Branch): boolean {
  return row[branch] !== undefined && row.base === undefined && row[otherBranch(branch)] === undefined;
}

/** Whether only this branch lacks it. */
export function isRemovedBy<T>(row: Row<T>, branch: Branch): boolean {
  return row[branch] === undefined && row.base !== undefined && row[otherBranch(branch)] !== undefined;
}

/**
 * Lines up three lists: the base's items in its order, then what was added. `pairAdded` is given our additions as
 * `before` and theirs as `after`.
 */
export function rowsOf<T>(
  lists: Trio<readonly T[]>,
  pairWithBase: (lists: Pair<readonly T[]>, branch: Branch) => Pairing<T>,
  pairAdded: (lists: Pair<readonly T[]>) => Pairing<T>,
): Row<T>[] {
  const rows = new Map<T, Row<T>>(lists.base.map((base) => [base, { base, ours: undefined, theirs: undefined }]));
  const [ours = [], theirs = []] = BRANCHES.map((branch) => {
    const { origins, added } = pairWithBase({ before: lists.base, after: lists[branch] }, branch);
    for (const [item, origin] of origins) rows.get(origin)![branch] = item;
    return added;
  });
  const { pairs, removed, added } = pairAdded({ before: ours, after: theirs });
  return [
    ...rows.values(),
    ...pairs.map(({ before, after }) => ({ base: undefined, ours: before, theirs: after })),
    ...removed.map((item) => ({ base: undefined, ours: item, theirs: undefined })),
    ...added.map((item) => ({ base: undefined, ours: undefined, theirs: item })),
  ];
}
