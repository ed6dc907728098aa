import { frontendField } from "../rules/frontend-field";
import { toPlace } from "../syntax/path";
import { listOf, plural, printable } from "../text/wording";
import { groupBy } from "../util/collections";
import type { RawFinding } from "./run-rule";

const KEYS_NAMED = 6;

export function isFrontendField({ rule }: RawFinding): boolean {
  return rule.id === frontendField.id;
}

/** One finding, at the first of `fields`, that stands for them all. `advice` says how to remove them. */
export function foldFields(fields: readonly RawFinding[], advice: string): RawFinding | undefined {
  const [first] = fields;
  if (!first || fields.length === 1) return first;
  const byKey = groupBy(fields, ({ at }) => String(toPlace(at).path.at(-1)));
  const commonest = [...byKey].sort((a, b) => b[1].length - a[1].length).slice(0, KEYS_NAMED);
  const names = commonest.map(([key, { length }]) => `${printable(key)} (${length})`);
  const others = commonest.reduce((rest, [, { length }]) => rest - length, fields.length);
  if (others > 0) names.push(plural(others, "other"));
  const message = `${plural(fields.length, "frontend-only field")}: ${listOf(names, "and")}. ${advice}`;
  return { ...first, message, fixes: undefined };
}
