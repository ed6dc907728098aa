import { expect } from "vitest";
import { merge } from "../../../server/src";
import { accept } from "../../support/merging";

export const textOf = (value) => (typeof value === "string" ? value : `${JSON.stringify(value, null, 2)}\n`);

export function edited(base, edit) {
  const copy = structuredClone(base);
  edit(copy);
  return copy;
}

/** Merges two edits of a value. `ours` and `theirs` are what taking that side at every marker gives. */
export function merged(base, ourEdit, theirEdit, options = {}) {
  const result = merge(textOf(base), textOf(edited(base, ourEdit)), textOf(edited(base, theirEdit)), options);
  const [ours, theirs] = ["ours", "theirs"].map((side) => JSON.parse(accept(result.text, side)));
  return { ...result, ours, theirs, messages: result.conflicts.map(({ message }) => message) };
}

/** The value of a merge that must be clean. */
export function clean(base, ourEdit, theirEdit, options) {
  const { text, conflicts } = merged(base, ourEdit, theirEdit, options);
  expect(conflicts).toEqual([]);
  return JSON.parse(text);
}
