import { describe, expect, test } from "vitest";
import { check } from "../../../server/src";
import { ALL_RULES } from "../../../server/src/rules/registry";

const without = (sign, diff) =>
  diff
    .split("\n")
    .slice(1)
    .filter((line) => !line.startsWith(sign))
    .map((line) => line.slice(1))
    .join("\n");

describe.each(ALL_RULES)("the example of $id", ({ id, example }) => {
  const { diff, ...options } = example;
  const rulesIn = (text) => check(text, options).findings.map(({ rule }) => rule);

  test("draws the rule before its repair, and not after", () => {
    expect(diff).toMatch(/^(\n[-+ ].*)+$/);
    const [before, after] = [rulesIn(without("+", diff)), rulesIn(without("-", diff))];
    expect(before).toContain(id);
    expect(after).not.toContain(id);
    expect(after).not.toContain("syntax-error");
  });
});
