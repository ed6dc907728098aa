import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { JsonSource, parseJson } from "../../../server/src/syntax/json/source";
import { exactValueAt } from "../../../server/src/syntax/exact-value";
import { LineIndex } from "../../../server/src/syntax/lines";
import { parseTolerant } from "../../../server/src/syntax/json/parse-tolerant";

import { valueAt } from "../../../server/src/syntax/value";
import { jsonValue, messyLayout, pathsIn, runs } from "../../support/arbitraries";

const findWords = (text) => [...text.matchAll(/text|width"/g)].map(({ index }) => ({ start: index, end: index + 4 }));
const plain = (text) => new JsonSource(text, parseTolerant(text));

function everything(json) {
  const { value, tape, errors, nonFinite, duplicateKeys } = json;
  return {
    value: JSON.stringify(value),
    tape: tape.cells.join(),
    errors,
    nonFinite,
    duplicateKeys,
    matches: json.search(findWords),
  };
}

describe("the fast paths give exactly the plain path's result", () => {
  test("on a first read", () => {
    fc.assert(
      fc.property(jsonValue, messyLayout, (value, layout) => {
        expect(everything(parseJson(layout(value)))).toEqual(everything(plain(layout(value))));
      }),
      runs(500),
    );
  });

  test("for repeated keys, found without an index", () => {
    const member = fc.tuple(fc.constantFrom('"a"', '"b" ', '"\\u0061"', '"\\":"'), fc.constantFrom("1", '":"', "{}"));
    fc.assert(
      fc.property(fc.array(member, { maxLength: 4 }), (members) => {
        const text = `[{${members.map((each) => each.join(":")).join()}}]`;
        expect(parseJson(text).duplicateKeys).toEqual(plain(text).duplicateKeys);
      }),
      runs(200),
    );
  });

  test("over any sequence of edits", () => {
    const typed = fc.constantFrom(
      "",
      " ",
      "1",
      "x",
      '"',
      ",",
      "]",
      "}",
      "[]",
      "{",
      "[",
      ":",
      '"a":',
      '"a":1,',
      "//",
      "/**/",
      "\n",
      "NaN",
      "\\",
      "text",
    );
    const edits = fc.array(fc.tuple(fc.nat(), fc.nat(2), typed, fc.boolean()), { minLength: 4, maxLength: 12 });
    let shared = 0;
    fc.assert(
      fc.property(jsonValue, messyLayout, edits, fc.boolean(), (value, layout, steps, nested) => {
        let json = parseJson(layout({ kept: {}, value, ...(nested && { list: ["x".repeat(17_000), value] }) }));
        json.search(findWords);
        for (const [at, deleted, inserted, keepIfBroken] of steps) {
          // In the long form the edits fall at the end, in a container too large to be read again whole.
          const start = nested ? Math.max(json.text.length - 1 - (at % 200), 0) : at % json.text.length;
          const text = json.text.slice(0, start) + inserted + json.text.slice(start + deleted);
          const next = json.withText(text);
          expect(everything(next)).toEqual(everything(plain(text)));
          if (next !== json && next.value?.kept && next.value.kept === json.value?.kept) shared++;
          if (text && (keepIfBroken || next.errors.length === 0)) json = next;
        }
      }),
      runs(600),
    );
    expect(shared, "the incremental path must have been taken").toBeGreaterThan(100);
  });
});

test("every path leads to its own text, and that text back to the path", () => {
  fc.assert(
    fc.property(jsonValue, messyLayout, (value, layout) => {
      const json = parseJson(layout(value));
      for (const path of pathsIn(value)) {
        expect(parseJson(json.sourceAt(path)).value).toEqual(valueAt(value, path));
        expect(json.locate(json.spanOf({ path, part: "member" }).start).path).toEqual(path);
      }
    }),
    runs(200),
  );
});

test.each([
  ["", "The file is empty"],
  ['{"a": 1,}', "no comma after the last entry"],
  ['{"a": 1 "b": 2}', "Expected a comma"],
  ['{"a":\u00a01}', "U+00A0"],
  ["{'a': 1}", "straight double quotes"],
  ['{"a": True}', "true, false and null"],
  ['{\n<<<<<<< HEAD\n"a": 1}', "merge conflict"],
  ['{"a": [1', "ends too early"],
])("the error in %j names its cause", (text, cause) => {
  expect(parseJson(text).errors[0].message).toContain(cause);
});

describe("a malformed token costs only what it touches", () => {
  const flow = { nodes: ["a", "b"].map((id) => ({ id, data: { size: [1, 2], title: id } })), edges: [{ id: "e" }] };
  const text = JSON.stringify(flow, null, 2);
  const typed = ['""', '"ti', "ti", '"x"', '"x":', '"x": tr', '"x" {"y": 1, "z": 2}', "x: [1, {}],", ":", "}", "]"];

  test.each([...typed, '"x": {', '"x": [', '"x": [{"y":'])("typing %j above an object", (typo) => {
    const { value, errors } = parseJson(text.replace('"data"', `${typo}\n      "data"`));
    expect(value).toMatchObject(flow);
    expect(errors).not.toEqual([]);
  });

  test.each(["        ],\n", "      }\n", "    },\n", "  ],\n"])("deleting the line %j", (line) => {
    expect(parseJson(text.replace(`\n${line}`, "\n")).value).toEqual(flow);
  });

  test("whatever the indentation, if the brackets are in balance or the text only breaks off", () => {
    const flat = text.replace(/^ +/gm, " ");
    expect(parseJson(flat.replace('"data"', '"x" "data"')).value).toEqual(flow);
    expect(parseJson(flat.slice(0, -4)).value).toEqual(flow);
  });
});

test("bare NaN and Infinity are read and recorded, but not inside strings", () => {
  const json = parseJson('[NaN, -Infinity, "NaN"]');
  expect([json.value, json.errors, json.nonFinite.length]).toEqual([[NaN, -Infinity, "NaN"], [], 2]);
});

test.each(["", "/**/"])("nesting is refused from 513 levels (%j)", (comment) => {
  const nested = (depth) => comment + "[".repeat(depth) + "]".repeat(depth);
  expect(parseJson(nested(512)).tape.length).toBe(512);
  expect(() => parseJson(nested(513)).enforceDepthLimit()).toThrow("512 levels");
});

test("__proto__ is a key like any other", () => {
  const { value } = parseJson('/**/ {"__proto__": {"type": "buy_node"}}');
  expect([value.type, Object.keys(value)]).toEqual([undefined, ["__proto__"]]);
});

test("a 64-bit integer keeps its digits", () => {
  expect(exactValueAt(parseJson('{"s": [18446744073709551615, 1e30]}'), ["s"])).toEqual([18446744073709551615n, 1e30]);
});

test("positions count UTF-16 units, every kind of line end, and no byte order mark", () => {
  const lines = new LineIndex("\uFEFFa\r\n📈b\rc\nd");
  expect([1, 6, 8, 10].map((offset) => Object.values(lines.positionAt(offset)).join(":"))).toEqual([
    "1:1",
    "2:3",
    "3:1",
    "4:1",
  ]);
});
