import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { append, Copy, RawNumber, remove, renameKey, replace, rewrite, set } from "../../../server/src/syntax/changes";
import { parseJson } from "../../../server/src/syntax";
import { isWithin } from "../../../server/src/syntax/path";
import { applyChanges } from "../../support/changes";
import { valueAt } from "../../../server/src/syntax/value";
import { jsonValue, messyLayout, pathsIn, runs } from "../../support/arbitraries";

const edit = (text, ...changes) => applyChanges(parseJson(text, { allowTrailingCommas: true }), changes);

describe("removal", () => {
  test.each([
    ["[1,2]", [[1]], "[1]"],
    ['{"n":[{"a":1},{"b":2}]}', [["n", 1]], '{"n":[{"a":1}]}'],
    ['{"w":1,"h":2,"a":3}', [["w"], ["h"]], '{"a":3}'],
    ['{ "a": 1, "w": 2 }', [["w"]], '{ "a": 1 }'],
    ['{\n  "w": 2\n}', [["w"]], "{}"],
    ['{"w": 2,}', [["w"]], "{}"],
    ['{\n  "a": 1,\n  "w": 2,\n}', [["w"]], '{\n  "a": 1,\n}'],
    ['{\r\n  "a": 1,\r\n  "w": 2\r\n}', [["w"]], '{\r\n  "a": 1\r\n}'],
    ['{\n  "a": 1, // about a\n  "w": 2\n}', [["w"]], '{\n  "a": 1 // about a\n}'],
    ['{\n  "w": 2, // about w\n  "b": 3\n}', [["w"]], '{\n  // about w\n  "b": 3\n}'],
    ['{\n  "w": 2,\n  // about b\n  "b": 3\n}', [["w"]], '{\n  // about b\n  "b": 3\n}'],
    ['{\n  "a": 1, "w": 2,\n\n  "b": 3\n}', [["w"]], '{\n  "a": 1,\n\n  "b": 3\n}'],
    ['{ "a": 1\n, "w": 2\n, "b": 3\n}', [["w"]], '{ "a": 1\n, "b": 3\n}'],
    ['{"w": 1, "a": 2, "w": 3}', [["w"]], '{"a": 2}'],
    ['{"\\u0077": 1, "a": 1.0}', [["w"]], '{"a": 1.0}'],
    ['{"a": {"w": 1}, "b": 2}', [["a", "w"], ["a"], ["nowhere", 3]], '{"b": 2}'],
  ])("%j less %j", (text, paths, expected) => {
    expect(edit(text, ...paths.map(remove))).toBe(expected);
  });
});

describe("insertion takes the file's style", () => {
  test.each([
    ['{"a":1}', '{"a":1,"k":{"x":[1]}}'],
    ['{"a": 1}', '{"a": 1, "k": {"x": [1]}}'],
    ['{\r\n\t"a": 1 // c\r\n}', '{\r\n\t"a": 1, // c\r\n\t"k": {\r\n\t\t"x": [\r\n\t\t\t1\r\n\t\t]\r\n\t}\r\n}'],
  ])("%j", (text, expected) => {
    expect(edit(text, set(["k"], { x: [1] }))).toBe(expected);
  });

  test("a row joins its one-line neighbours", () => {
    expect(edit('{\n  "l": [\n    [1, 2]\n  ]\n}', append(["l"], [3, 4]))).toBe(
      '{\n  "l": [\n    [1, 2],\n    [3, 4]\n  ]\n}',
    );
  });

  test("before a key, and into an empty list", () => {
    const text = '{\n    "b": []\n}';
    expect(edit(text, set(["a"], 1, "b"), append(["b"], 2))).toBe('{\n    "a": 1,\n    "b": [\n        2\n    ]\n}');
  });
});

test("a copy keeps spellings and comments, takes its own changes and is indented anew", () => {
  const text = '{\n  "a": {\n    "n": 18446744073709551615, // big\n    "id": 1.0\n  },\n  "l": []\n}';
  expect(edit(text, append(["l"], new Copy(["a"], [replace(["a", "id"], new RawNumber("2.0"))])))).toBe(
    text.replace("[]", '[\n    {\n      "n": 18446744073709551615, // big\n      "id": 2.0\n    }\n  ]'),
  );
});

test("a stretch of a string is found through its escapes", () => {
  expect(edit('["\\u00e9\\n{old}"]', rewrite({ path: [0], start: 3, end: 6 }, 'n"'))).toBe('["\\u00e9\\n{n\\"}"]');
});

test("a renamed key does not bring an earlier duplicate to life", () => {
  expect(edit('{"k": 1, "k": 2}', renameKey(["k"], "j"))).toBe('{"j": 2}');
});

describe("in any layout", () => {
  const comments = (text) => text.replace(/"(?:[^"\\\n]|\\.)*"/g, "").match(/\/\/ c|\/\* /g)?.length ?? 0;
  const containers = (value) => [[], ...pathsIn(value)].filter((path) => valueAt(value, path) instanceof Object);
  const addition = (value, path, before = undefined) =>
    Array.isArray(valueAt(value, path)) ? append(path, { n: [1] }, before) : set([...path, "new"], { n: [1] });

  test("a batch of removals and additions gives the value that it describes", () => {
    const picks = fc.array(fc.nat(), { maxLength: 6 });
    fc.assert(
      fc.property(jsonValue, messyLayout, picks, picks, fc.boolean(), (value, layout, removals, additions, atStart) => {
        const choose = (paths, indexes) =>
          [...new Set(indexes.map((index) => paths[index % paths.length]))].filter(Boolean);
        const [removed, grown] = [choose(pathsIn(value), removals), choose(containers(value), additions)];
        const has = (paths, path) => paths.some((each) => each.length === path.length && isWithin(each, path));
        const expected = (item, path) => {
          if (!(item instanceof Object)) return item;
          const step = (name) => [...path, Array.isArray(item) ? Number(name) : name];
          const kept = Object.entries(item).filter(([name]) => !has(removed, step(name)));
          const entries = kept.map(([name, child]) => [name, expected(child, step(name))]);
          if (has(grown, path)) entries[atStart ? "unshift" : "push"](["new", { n: [1] }]);
          return Array.isArray(item) ? entries.map(([, child]) => child) : Object.fromEntries(entries);
        };
        const changes = [
          ...removed.map(remove),
          ...grown.map((path) => addition(value, path, atStart ? 0 : undefined)),
        ];
        const after = parseJson(applyChanges(parseJson(layout(value)), changes));
        expect(after.errors).toEqual([]);
        expect(after.value).toEqual(expected(value, []));
      }),
      runs(1500),
    );
  });

  test("removing a member keeps every comment outside it", () => {
    fc.assert(
      fc.property(jsonValue, messyLayout, fc.nat(), (value, layout, pick) => {
        const paths = pathsIn(value);
        fc.pre(paths.length > 0);
        const [json, path] = [parseJson(layout(value)), paths[pick % paths.length]];
        const { start, end } = json.spanOf({ path, part: "member" });
        expect(comments(applyChanges(json, [remove(path)]))).toBe(
          comments(json.text) - comments(json.text.slice(start, end)),
        );
      }),
      runs(500),
    );
  });

  test("adding a member and removing it restores every byte", () => {
    fc.assert(
      fc.property(jsonValue, messyLayout, fc.nat(), (value, layout, pick) => {
        const path = containers(value)[pick % containers(value).length];
        const text = layout(value);
        const grown = applyChanges(parseJson(text), [addition(value, path)]);
        const container = valueAt(value, path);
        const added = [...path, Array.isArray(container) ? container.length : "new"];
        expect(applyChanges(parseJson(grown), [remove(added)])).toBe(text);
      }),
      runs(1500),
    );
  });
});
