import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parseYaml } from "../../../server/src/syntax";
import { LineIndex } from "../../../server/src/syntax/lines";
import { forEachString } from "../../../server/src/syntax/value";
import { pathsIn, runs } from "../../support/arbitraries";
import { asJudged, JUDGES } from "../../support/yaml-judges";
import { messyYaml, yamlValue } from "../../support/yaml-layouts";

const READERS = ["pyyaml", "symfony"];
const textOf = (document, { start, end }) => document.text.slice(start, end);

/** What a judge would answer, if it read as we do. */
function verdictOn(text, reader) {
  const { errors, value } = parseYaml(text, reader);
  return errors.length > 0 ? { refused: true } : { value: asJudged(value, reader) };
}

const WORDS = [
  ...["y", "n", "yes", "No", "ON", "oFF", "True", "tRUE", "~", "Null", "nULL", "", "=", "<<", "0", "-0", "+1", "1_000"],
  ...["0x1F", "0b11", "0o17", "1:30", "1.", ".5", "1e3", "1.0e+3", "1.0e3", "1.0.0", "-", "2026-01-01", "2026-13-01"],
  ...["@a", "%a", "`a", "a: b", "a:b", "a #b", "a#b", "'a'", "'a''b'", "'a' b", '"a\\tb\\u00e9"', '"a\\q"', "'a", '"a'],
  ...["[]", "{}", "{  }", "[a, b,]", "{a: 1, b: [2]}", "[a", "{a: 1", "*a", "&a b", "!!str 1", "{{ a }}", "{{ a }} b"],
];

const DOCUMENTS = [
  ...[
    "a: 1\na: 2\n",
    "a:\n\tb: 1\n",
    "a: 1\n---\nb: 2\n",
    "---\na: 1\n...\n",
    "true: 1\n",
    "a: 1\n  b: 2\n",
    "a: 1\nb\n",
  ],
  ...["a:\n    b: 1\n  c: 2\n", "a: 1\n- b\n", "a: &x\n  k: 1\nb: *x\nc:\n  <<: *x\n  j: 2\n", "a: one\n  two\n"],
  ...[
    "a: [\n  1,\n  2\n]\n",
    "a:\n  b: 'one\n  two'\n",
    "a: |\n  x\n\n  y\n\n\nb: >-\n  x\n  y\n",
    "a: |+\n  x\n\nb: 1",
  ],
  ...["a: 1\r\nb:\r\n  - |\r\n    x\r\n    y\r\n", "a: 'x'#c\n", "%YAML 1.1\n---\ny: 1\n"],
];

describe.each(READERS)("%s", (reader) => {
  const judge = JUDGES[reader];
  const own = {
    pyyaml: [
      "a: 010\n",
      "a: 000568\n",
      "a: b\t\n",
      "a: [b?]\n",
      "a: 'x\ny'\n",
      "a: [1,\n2]\n",
      "? a\n: b\n",
      "a: \u0007\n",
      "a: !b c\n",
      "\uFEFFa: 1\n",
    ],
    symfony: ["a: b\t\n", "a:\tb\n", "? a\n: b\n"],
  }[reader];

  test.skipIf(judge.isAbsent)("reads and refuses what the library does", () => {
    const texts = [...WORDS.map((word) => `a: ${word}\n`), ...DOCUMENTS, ...own];
    const verdicts = judge.read(texts);
    expect(texts.map((text) => [text, verdictOn(text, reader)])).toEqual(
      texts.map((text, index) => [text, verdicts[index]]),
    );
  });

  test("reads any layout as the value that was written", () => {
    fc.assert(
      fc.property(yamlValue, messyYaml, (value, layout) => {
        const { errors, value: read } = parseYaml(layout(value), reader);
        fc.pre(errors.length === 0);
        expect(read).toEqual(value);
      }),
      runs(300),
    );
  });
});

test.each([
  ["a: 1\nb: x: y\n", "2:4", "needs quotes"],
  ["a: 1\nb: {{ name }}\n", "2:5", 'begins with "{{"'],
  ["a:\n\tb: 1\n", "2:1", "Use spaces"],
  ["a: 'open\nb: 1\n", "1:4", "never closed"],
  ["a: [1, 2\nb: 1\n", "1:4", "never closed"],
  ["a:\n    b: 1\n  c: 2\n", "3:3", "not indented like"],
  ["a:\n  b: 1\n   c: 2\n", "3:4", "not indented like"],
  ["a:\n  b: 1\n  word\n  c: 2\n", "3:3", "Expected a key"],
  ["a: 1\na: 2\n", "2:1", "twice"],
  ["a: 1\n---\nb: 2\n", "2:1", "second document"],
  ["a:\u00a01\nb: 2\n", "1:3", "no-break space"],
  ["a: @b\n", "1:4", "needs quotes"],
  ['a: "C:\\data"\n', "1:7", "invalid escape"],
  ["a: 'it's'\n", "1:8", "quote the whole value"],
  ["a:\n<<<<<<< ours\n  b: 1\n=======\n  b: 2\n>>>>>>> theirs\n", "2:1", "merge conflict"],
  ["# nothing\n", "1:1", "empty"],
])("%j has an error at %s", (text, position, words) => {
  const [error] = parseYaml(text, "symfony").errors;
  const { line, column } = new LineIndex(text).positionAt(error.start);
  expect([`${line}:${column}`, error.message]).toEqual([position, expect.stringContaining(words)]);
});

test("to PyYAML a repeated key is no error, and the last wins", () => {
  const { value, errors, duplicateKeys } = parseYaml("m:\n  a: 1\n  a: 2\n", "pyyaml");
  expect([value, errors, duplicateKeys]).toMatchObject([{ m: { a: 2 } }, [], [{ path: ["m", "a"], identical: false }]]);
});

const level = (index) => `a${index + 1}: &a${index + 1} [${Array(9).fill(`*a${index}`).join(", ")}]\n`;

test.each([
  ["brackets", "[".repeat(100_000), "too-deep"],
  ["dashes", "- ".repeat(100_000), "too-deep"],
  ["aliases", `a0: &a0 [x]\n${Array.from({ length: 30 }, (_, index) => level(index)).join("")}`, "too-large"],
  ["size", "a: 1\n".repeat(4e6), "too-large"],
  ["values", `[${"0,".repeat(2e6)}]`, "too-large"],
])("too much of %s is refused", (_, text, code) => {
  expect(() => parseYaml(text, "pyyaml")).toThrow(expect.objectContaining({ code }));
});

describe("a stretch of a string", () => {
  test.each([
    ["a: one\n  two {x} three\n"],
    ["a: 'it''s\n\n  {x}'\n"],
    ['a: "\\U0001F916\\n\\\n  \\ {x}"\n'],
    ["a: |- # note\r\n    one\r\n\r\n      {x}\r\n"],
    ["a: >\n  one\n  {x}\n"],
  ])("is found in %j, and found again from its span", (text) => {
    const document = parseYaml(text, "pyyaml");
    const start = document.value.a.indexOf("{x}");
    const place = { path: ["a"], start, end: start + 3 };
    const span = document.spanOf(place);
    expect(textOf(document, span)).toBe("{x}");
    expect(document.placesOf([span])).toEqual([place]);
    expect(document.tokenAt(span.start + 1)).toMatchObject({ path: ["a"], inKey: false, index: start + 1 });
  });

  test("is exact for every letter, in any layout", () => {
    fc.assert(
      fc.property(yamlValue, messyYaml, (value, layout) => {
        const document = parseYaml(layout(value), "pyyaml");
        fc.pre(document.errors.length === 0);
        forEachString(document.value, [], (text, path) => {
          for (const { index: start, 0: letter } of text.matchAll(/[a-z]/g))
            expect(textOf(document, document.spanOf({ path, start, end: start + 1 }))).toBe(letter);
        });
      }),
      runs(200),
    );
  });
});

describe("a later version", () => {
  test("shares the values that an edit leaves alone, even across a syntax error", () => {
    const text = "nodes:\n- id: a\n- id: b\nedges: []\n";
    const first = parseYaml(text, "pyyaml");
    const broken = first.withText(text.replace("id: b", "id: b\n  ty"));
    const mended = broken.withText(text.replace("id: b", "id: b\n  type: c"));
    expect(broken.errors).toHaveLength(1);
    expect(mended.value.nodes[1]).toEqual({ id: "b", type: "c" });
    for (const version of [broken, mended]) expect(version.value.nodes[0]).toBe(first.value.nodes[0]);
  });

  test("is what a fresh reading gives", () => {
    const typed = fc.constantFrom(
      "",
      "x",
      " ",
      "\n",
      "\n  ",
      ": ",
      "- ",
      "'",
      '"',
      "[",
      "}",
      "#",
      "|",
      "&a ",
      "*a",
      "a: 1\n",
      "\n- b\n",
      "\n---\n",
      "\t",
    );
    const summary = (document) => ({
      value: document.value,
      comments: document.comments(),
      duplicates: document.duplicateKeys,
      spans: pathsIn(document.value).map((path) => document.spanOf({ path, part: "member" })),
    });
    fc.assert(
      fc.property(
        yamlValue,
        messyYaml,
        fc.constantFrom(...READERS),
        fc.nat(),
        fc.nat(3),
        typed,
        (value, layout, reader, at, cut, added) => {
          const before = layout(value);
          const start = at % (before.length + 1);
          const text = before.slice(0, start) + added + before.slice(start + cut);
          const [later, fresh] = [parseYaml(before, reader).withText(text), parseYaml(text, reader)];
          expect(later.errors.length > 0).toBe(fresh.errors.length > 0);
          if (fresh.errors.length === 0) expect(summary(later)).toEqual(summary(fresh));
        },
      ),
      runs(1000),
    );
  });
});
