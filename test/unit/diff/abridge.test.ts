import { describe, expect, it } from "vitest";
import { diffTexts, formatDiff } from "../../../server/src/compare";
import { afterEdit, diffOf, everyFormat, linesOf, node } from "./flows";

const holding = (data) => ({ nodes: [node("a", 0, data)], edges: [] });
const times = (length, make) => Array.from({ length }, (_, index) => make(index));
const changeOf = (before, after) => diffOf(holding({ v: before }), holding({ v: after }));
const jsonOf = (diff) => JSON.parse(formatDiff(diff, "json"));

describe("a huge diff", () => {
  const long = "word ".repeat(400_000);
  const numbers = times(200_000, (index) => index);
  const members = Object.fromEntries(times(50_000, (index) => [`key${index}`, index]));
  const deep = times(400, () => 0).reduce((inner) => [inner], numbers.slice(0, 5000));
  const text = (word) => times(100_000, (index) => `${word} ${index}`).join("\n");

  it.each([
    ["an array", () => changeOf(null, numbers), /[\d,]+ more items/],
    ["an object", () => changeOf(members, null), /[\d,]+ more members/],
    ["deep nesting", () => changeOf(null, deep), /[\d,]+ more items?/],
    ["a string", () => changeOf("short", long), /\([\d,]+ more characters\)/],
    ["a key", () => changeOf({}, { [long]: 1 }), /\([\d,]+ more characters\)/],
    ["a node's id", () => afterEdit(({ nodes }) => nodes.push(node(long, 9))), /\([\d,]+ more characters\)/],
    ["many lines", () => changeOf(text("old"), text("new")), /99,000 more removed lines.*99,000 more added lines/s],
    ["other text", () => diffTexts(text("old"), text("new"), []), /\+new 0.*99,000 more added lines/s],
    ["many long lines", () => diffTexts("", `${"x".repeat(5000)}\n`.repeat(900), []), /\d+ more lines not shown/],
  ])("of %s is bounded in every format, and says what is missing", (_, compare, remark) => {
    const outputs = everyFormat(compare());
    for (const output of outputs) {
      expect(output.length).toBeLessThan(1_100_000);
      expect(output).toMatch(remark);
    }
    expect(JSON.parse(outputs[1]).abridged).toBe(true);
  });

  it("keeps the types of values in JSON, and marks the change that is cut", () => {
    const { values } = jsonOf(diffOf(holding({ v: members, w: 1 }), holding({ v: numbers, w: 2 }))).nodes[0];
    expect(values[0]).toMatchObject({ abridged: true, before: { key0: 0 }, after: expect.arrayContaining([0, 1]) });
    expect(values[1]).toEqual({ change: "changed", name: "w", pointer: "/nodes/0/data/w", before: 1, after: 2 });
  });

  it("accounts for every node, and lists nodes after there is no room for their values", () => {
    const added = times(16_000, (index) => node(`n${index}`, index, { v: "x".repeat(500) }));
    const diff = diffOf(holding({}), { nodes: [node("a", 0), ...added], edges: [] });
    const { nodes, omitted } = jsonOf(diff);
    expect([nodes.length, omitted]).toEqual([16_000, undefined]);
    expect(nodes.at(-1)).toMatchObject({ values: [], omittedValues: 1 });
    const lines = linesOf(diff);
    const [, missing] = /^Not shown: ([\d,]+) more nodes\.$/.exec(lines.at(-1));
    expect(lines.filter((line) => line.startsWith("+ node")).length + Number(missing.replace(",", ""))).toBe(16_000);
  });

  it("shows the change in the middle of a long line", () => {
    const diff = diffTexts(`${long}old${long}\n${long}a`, `${long}new${long}\n${long}b`, []);
    for (const output of everyFormat(diff)) expect(output).toMatch(/-….{60}old.{60}….*\+….{60}new.{60}…/s);
    expect(jsonOf(diff).abridged).toBe(true);
  });

  it("is never cut through a character", () => {
    for (const start of ["", "x"])
      expect(formatDiff(changeOf("", start + "😀".repeat(9000)), "text")).not.toMatch(/\p{Surrogate}/u);
  });

  it("is whole when asked", () => {
    const diff = changeOf("short", long);
    expect(JSON.parse(formatDiff(diff, "json", { unabridged: true })).nodes[0].values[0].after).toBe(long);
  });
});
