import { frontendField } from "../rules/frontend-field";
import { type PathStep, toPlace } from "../syntax/path";
import { listOf, plural, printable } from "../text/wording";
import type { RawFinding } from "./run-rule";

const KEYS_NAMED = 6;

export function isFrontendField({ rule }: RawFinding): boolean {
  return rule.id === frontendField.id;
}

/** One finding, at the first of `fields`, that stands for them all. `advice` says how to remove them. */
export function foldFields(fields: readonly RawFinding[], advice: string): RawFinding | undefined {
  const [first] = fields;
  if (!first || fields.length === 1) return first;
  const counts = new Map<PathStep, number>();
  for (const { at } of fields) {
    const { path } = toPlace(at);
    const key = path[path.length - 1]!;
    counts.set(key, (counts.get(key) ?? 0) + 1);
  }
  const commonest = [...counts].sort((a, b) => b[1] - a[1]).slice(0, KEYS_NAMED);
  const names = commonest.map(([key, count]) => `${printable(String(key))} (${count})`);
  const others = commonest.reduce((rest, [, count]) => rest - count, fields.length);
  if (others > 0) names.push(plural(others, "other"));
  const message = `${plural(fields.length, "frontend-only field")}: ${listOf(names, "and")}. ${advice}`;
  return { ...first, message, fixes: undefined };
}
