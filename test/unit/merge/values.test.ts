import { describe, expect, it } from "vitest";
import { merge } from "../../../server/src";
import { mergeLines } from "../../../server/src/compare/merge/lines";
import { accept } from "../../support/merging";
import { flow } from "../diff/flows";
import { clean, edited, merged, textOf } from "./sides";

const setting = (name, value) => (file) => void (file.nodes[1].data[name] = value);
const without = (name) => (file) => void delete file.nodes[1].data[name];
const dataOf = (file) => file.nodes[1].data;

/** The result for one setting, or "conflict". */
function mergeValue(base, ours, theirs) {
  const result = merged(edited(flow(), setting("x", base)), setting("x", ours), setting("x", theirs));
  if (result.conflicts.length === 0) return dataOf(result.ours).x;
  expect([dataOf(result.ours).x, dataOf(result.theirs).x]).toEqual([ours, theirs]);
  return "conflict";
}

describe("values", () => {
  it.each([
    ["keys of an object", { a: 1, b: 1 }, { a: 2, b: 1 }, { a: 1, c: 3 }, { a: 2, c: 3 }],
    ["an object that both added", undefined, { a: 1, b: 2 }, { a: 1, c: 3 }, { a: 1, b: 2, c: 3 }],
    ["the same change", 1, 2, 2, 2],
    ["one value", 1, 2, 3, "conflict"],
    ["a removal and a change", 1, undefined, 3, "conflict"],
    ["a change of type and an edit", { a: 1 }, "text", { a: 2 }, "conflict"],
    ["places in a list", [1, 2, 3], [9, 2, 3], [1, 2, 8], [9, 2, 8]],
    ["one place in a list", [1, 2, 3], [9, 2, 3], [8, 2, 3], "conflict"],
    ["an insertion and an edit", [1, 2, 3], [0, 1, 2, 3], [1, 2, 8], [0, 1, 2, 8]],
    ["words that both added", ["a"], ["a", "b", "d"], ["a", "c", "d"], ["a", "b", "c", "d"]],
    ["nameless items that both added", [{ a: 1 }], [{ a: 1 }, { a: 2 }], [{ a: 1 }, { a: 3 }], "conflict"],
    ["the same nameless item", [], [{ a: 2 }], [{ a: 2 }, { a: 3 }], [{ a: 2 }, { a: 3 }]],
    [
      "an item that gained an id",
      [{ name: "a" }],
      [{ name: "a", id: "x" }],
      [{ name: "a", n: 1 }],
      [{ name: "a", id: "x", n: 1 }],
    ],
    ["named items", [{ id: "a" }], [{ id: "a" }, { id: "b" }], [{ id: "c" }], [{ id: "b" }, { id: "c" }]],
    [
      "a new order and an edit",
      [
        { a: 1, n: 0 },
        { a: 2, n: 0 },
      ],
      [
        { a: 1, n: 5 },
        { a: 2, n: 0 },
      ],
      [
        { a: 2, n: 0 },
        { a: 1, n: 0 },
      ],
      [
        { a: 2, n: 0 },
        { a: 1, n: 5 },
      ],
    ],
    ["two new orders", [[1], [2], [3]], [[2], [1], [3]], [[1], [3], [2]], "conflict"],
    [
      "an item replaced by two, and edited",
      [{ a: 1, n: 0 }],
      [
        { a: 2, n: 0 },
        { a: 3, n: 0 },
      ],
      [{ a: 1, n: 5 }],
      "conflict",
    ],
    ["lines of a text", "a\nb\nc", "A\nb\nc", "a\nB\nc\nd", "A\nB\nc\nd"],
    ["one line of a text", "a\nb\nc", "a\nB\nc", "a\nX\nc", "conflict"],
    ["a text rewritten and added to", "a\nb", "x\ny", "a\nb\nc", "conflict"],
  ])("%s", (_, base, ours, theirs, expected) => {
    expect(mergeValue(base, ours, theirs)).toEqual(expected);
  });

  it("keeps both sides' other lines in either choice of a text", () => {
    const { ours, theirs, messages } = merged(
      edited(flow(), setting("prompt", "a\nb\nc\nd\ne")),
      setting("prompt", "A\nb\nours\nd\ne"),
      setting("prompt", "a\nb\ntheirs\nd\nE"),
    );
    expect([dataOf(ours).prompt, dataOf(theirs).prompt]).toEqual(["A\nb\nours\nd\nE", "A\nb\ntheirs\nd\nE"]);
    expect(messages).toEqual(['Both sides changed the same lines of "prompt" of the node "ask" ("Ask").']);
  });

  it.each([
    ["the same line added by both, once", "a\nb\nc", "a\nnew\nb\nc", "a\nnew\nb\nC", "a\nnew\nb\nC"],
    ["the same line added by both beside an edit", "a\nb\nc", "a\nnew\nb\nc", "a\nnew\nB\nc", undefined],
    ["different lines added at one place", "a\nb", "a\nx\nb", "a\ny\nb", undefined],
    ["a line added within what the other removed", "a\nb\nc\nd", "a\nd", "a\nb\nx\nc\nd", undefined],
    ["CRLF", "a\r\nb\r\nc", "A\r\nb\r\nc", "a\r\nb\r\nC", "A\r\nb\r\nC"],
  ])("by line: %s", (_, base, ours, theirs, expected) => {
    const { text, isClean } = mergeLines({ base, ours, theirs }, "ours");
    expect(isClean ? text : undefined).toBe(expected);
  });

  it("tells 64-bit integers apart by their last digit", () => {
    const text = (seed, model) =>
      textOf(edited(flow(), setting("seed", 0)))
        .replace('"seed": 0', `"seed": ${seed}`)
        .replace("small", model);
    const [a, b, c] = ["18446744073709551613", "18446744073709551614", "18446744073709551615"];
    expect(merge(text(a, "small"), text(a, "big"), text(b, "small")).text).toBe(text(b, "big"));
    expect(merge(text(a, "small"), text(c, "small"), text(b, "small")).conflicts[0].message).toContain(
      `ours to ${c}, theirs to ${b}.`,
    );
  });

  it("merges a key called __proto__ as any other", () => {
    const base = textOf(flow());
    const { text } = merge(
      base,
      base.replace("small", "big"),
      base.replace('"model"', '"__proto__": { "a": 1 },\n        "model"'),
    );
    expect(text).toContain('"__proto__": { "a": 1 },\n        "model": "big"');
  });
});

describe("layout and frontend fields", () => {
  const placing = (x, y, more) => (file) => Object.assign(file.nodes[0], { position: { x, y }, ...more });

  it("never conflict, and a note says that ours was kept", () => {
    const { ours, conflicts, notes } = merged(
      flow(),
      placing(5, 0, { selected: true, width: 1 }),
      placing(0, 7, { selected: false, width: 2 }),
    );
    expect(conflicts).toEqual([]);
    expect(ours.nodes[0]).toMatchObject({ position: { x: 5, y: 0 }, selected: true, width: 1 });
    expect(notes).toEqual(["Where both sides changed the same layout, ours was kept."]);
  });

  it("are taken from the side that changed them", () => {
    expect(clean(flow(), setting("model", "big"), placing(0, 7)).nodes[0].position).toEqual({ x: 0, y: 7 });
  });

  it("do not keep a node that the other side deleted", () => {
    const remove = (file) => [file.nodes.shift(), file.edges.shift()];
    for (const edits of [
      [remove, placing(5, 5, { selected: true })],
      [placing(5, 5), remove],
    ]) {
      expect(clean(flow(), ...edits)).toEqual(edited(flow(), remove));
    }
  });
});

describe("the text", () => {
  const base = textOf(flow());
  const theirs = textOf(edited(flow(), (file) => [setting("tags", ["a", "b"])(file), without("model")(file)]));
  const both = theirs.replace("in.csv", "out.csv");

  it("is the other side exactly when one is the base", () => {
    const odd = `\uFEFF// Mine\r\n${JSON.stringify(flow())}`;
    expect([merge(base, base, odd).text, merge(base, odd, base).text]).toEqual([odd, odd]);
  });

  it.each([
    ["tabs, CRLF and a BOM", (text) => `\uFEFF${text.replaceAll("  ", "\t").replaceAll("\n", "\r\n")}`],
    ["one line", (text) => JSON.stringify(JSON.parse(text))],
    ["comments", (text) => text.replace('"nodes": [', '"nodes": [ // All of them')],
  ])("follows our side's %s, and not theirs", (_, style) => {
    const ours = base.replace("in.csv", "out.csv");
    expect(merge(base, style(ours), theirs).text).toBe(style(both));
    expect(merge(style(base), ours, style(theirs)).text).toBe(both);
  });

  it("keeps our spelling of what did not change, even within a merged text", () => {
    const spelt = base.replace("one", "\\u006fne").replace('"x": 100', '"x": 1e2');
    const { text } = merge(base, spelt.replace("two", "2"), base.replace("three", "3"));
    expect(text).toBe(spelt.replace("two", "2").replace("three", "3"));
  });

  it("takes their comments, or says that it could not", () => {
    const commented = base.replace('"model": "small",', '"model": "small", // Cheap');
    expect(merge(base, base.replace("in.csv", "out.csv"), commented).text).toBe(commented.replace("in.csv", "out.csv"));
    expect(merge(base, base.replace("small", "big"), commented).notes).toEqual([
      expect.stringMatching(/comments on line 24 .* not in the result/),
    ]);
  });
});

describe("a conflict", () => {
  it("has markers around its own line, and is said in words", () => {
    const { text, messages } = merged(flow(), setting("model", "big"), setting("model", "huge"));
    const lines = ["<<<<<<< ours", '        "model": "big",', "=======", '        "model": "huge",', ">>>>>>> theirs"];
    expect(text).toBe(textOf(flow()).replace('        "model": "small",', lines.join("\n")));
    expect(messages).toEqual([
      'Both sides changed "model" of the node "ask" ("Ask"): ours to "big", theirs to "huge".',
    ]);
  });

  it("can be settled apart from the one on the next line", () => {
    const change = (model, label) => (file) => Object.assign(dataOf(file), { model, label });
    const choices = ["ours", "theirs"];
    const { text } = merged(flow(), change("a", "A"), change("b", "B"));
    expect(dataOf(JSON.parse(accept(text, () => choices.shift())))).toMatchObject({ label: "A", model: "b" });
  });

  it("takes the comma along when it is about a last member", () => {
    const { ours, theirs, messages } = merged(flow(), without("prompt"), setting("prompt", "new"));
    expect([dataOf(ours).prompt, dataOf(theirs).prompt]).toEqual([undefined, "new"]);
    expect(messages).toEqual(['Our side removed "prompt" of the node "ask" ("Ask"), and theirs changed it.']);
  });

  it("in a minified file with a BOM offers two whole files", () => {
    const [base, ours, theirs] = ["small", "a", "b"].map((model) =>
      JSON.stringify(edited(flow(), setting("model", model))),
    );
    const { text } = merge(base, `\uFEFF${ours}`, theirs, { markerSize: 9 });
    expect(text).toBe(`\uFEFF<<<<<<<<< ours\n${ours}\n=========\n${theirs}\n>>>>>>>>> theirs\n`);
  });

  it("goes to the preferred side, with a note", () => {
    const { ours, conflicts, notes } = merged(flow(), setting("model", "a"), setting("model", "b"), {
      prefer: "theirs",
    });
    expect([dataOf(ours).model, conflicts]).toEqual(["b", []]);
    expect(notes).toEqual([expect.stringMatching(/^Both sides changed "model".* Took theirs\.$/)]);
  });

  it("shows no secret", () => {
    const { messages } = merged(flow(), setting("apiKey", "hunter2-ours"), setting("apiKey", "hunter2-theirs"));
    expect(messages).toEqual([
      'Both sides set "apiKey" of the node "ask" ("Ask"): ours to "••••••", theirs to "••••••".',
    ]);
  });
});

it("refuses a file that does not parse, is no workflow, or is of another format", () => {
  const [base, ours] = [textOf(flow()), textOf(edited(flow(), setting("model", "a")))];
  expect(() => merge(base, ours, base.replace('"small",', '"small"'))).toThrow(/syntax error/);
  expect(() => merge('{ "name": "package" }', ours, base)).toThrow(/Not recognised/);
  expect(() => merge(base, ours, '{ "1": { "class_type": "A", "inputs": {} } }')).toThrow(/different formats/);
  expect(() => merge(base, ours, base, { prefer: "mine" })).toThrow(/"prefer" must be/);
});
