import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parseJson, parseYaml } from "../../../server/src/syntax";
import { append, Copy, RawNumber, remove, renameKey, replace, rewrite, set } from "../../../server/src/syntax/changes";
import { excerptAt } from "../../../server/src/syntax/exact-value";
import { isWithin } from "../../../server/src/syntax/path";
import { valueAt } from "../../../server/src/syntax/value";
import { pathsIn, runs } from "../../support/arbitraries";
import { applyChanges } from "../../support/changes";
import { asJudged, dumpInPython, JUDGES } from "../../support/yaml-judges";
import { AWKWARD_TEXTS, messyYaml, yamlValue } from "../../support/yaml-layouts";

const python = (text, ...changes) => applyChanges(parseYaml(text, "pyyaml"), changes);
const drupal = (text, ...changes) => applyChanges(parseYaml(text, "symfony"), changes);

describe("removal", () => {
  test.each([
    ["a: 1\nw: 2\nb: 3\n", [["w"]], "a: 1\nb: 3\n"],
    ["w: 1\r\na: 2\r\nv: 3", [["w"], ["v"]], "a: 2"],
    ["l:\n- w: 1\n  a: 2\n", [["l", 0, "w"]], "l:\n- a: 2\n"],
    ["l:\n- w: 1\n", [["l", 0, "w"]], "l:\n- {}\n"],
    ["l:\n- 1\nb: 2\n", [["l", 0]], "l: []\nb: 2\n"],
    ["m: # about m\n  w: 1\n", [["m", "w"]], "m: {} # about m\n"],
    ["a: 1\nw: 2 # about w\n# about b\nb: 3\n", [["w"]], "a: 1\n# about w\n# about b\nb: 3\n"],
    ["a: |\n  text\nw: 2\n    # deep\nb: 3\n", [["w"]], "a: |\n  text\n# deep\nb: 3\n"],
    ["a: |+\n  text\nw: 2\n\nb: 3\n", [["w"]], "a: |+\n  text\nb: 3\n"],
    ["a: |\n  text\nw: 2", [["w"]], "a: |\n  text\n"],
    [
      "m: {w: 1, a: 2, v: 3}\n",
      [
        ["m", "w"],
        ["m", "v"],
      ],
      "m: {a: 2}\n",
    ],
    ["w: 1\na: 2\nw: 3\n", [["w"]], "a: 2\n"],
    ["\uFEFFw: 1\na: 2\n", [["w"], ["nowhere", 3]], "\uFEFFa: 2\n"],
  ])("%j less %j", (text, paths, expected) => {
    expect(python(text, ...paths.map(remove))).toBe(expected);
  });

  test("Drupal's item goes with its dash, and its empty list is a pair of braces", () => {
    expect(drupal("l:\n  -\n    a: 1\nb: 2\n", remove(["l", 0]))).toBe("l: {  }\nb: 2\n");
  });
});

describe("new text takes the file's style", () => {
  const value = [{ id: "1", y: "a b", text: "a\nb", none: [] }];

  test("PyYAML's", () => {
    expect(python("l: []\n", append(["l"], value[0]))).toBe(
      "l:\n- id: '1'\n  y: a b\n  text: 'a\n\n    b'\n  none: []\n",
    );
  });

  test("Drupal's, in which braces take items too", () => {
    expect(drupal("l: {  }\n", append(["l"], value[0]))).toBe(
      "l:\n  -\n    id: '1'\n    'y': 'a b'\n    text: |-\n      a\n      b\n    none: {  }\n",
    );
  });

  test.each([
    ["m:\r\n    l:\r\n        - a: 1\r\n", "k:\r\n    x:\r\n        - '1'\r\n"],
    ['a: "simple"\n', 'k:\n  x:\n  - "1"\n'],
  ])("%j", (text, added) => {
    expect(python(text, set(["k"], { x: ["1"] }))).toBe(text + added);
  });

  test("a row joins its neighbours in brackets", () => {
    expect(python("l:\n- [1, 2]\n", append(["l"], [3, "a,b"]))).toBe("l:\n- [1, 2]\n- [3, 'a,b']\n");
  });

  test("before the key that shares a line with its dash", () => {
    expect(python("- b: 1\n", set([0, "a"], 2, "b"))).toBe("- a: 2\n  b: 1\n");
  });

  test("a number is spelt so that PyYAML reads one", () => {
    expect(python("a: 1\n", set(["a"], 1e-7), set(["b"], new RawNumber("1e3")))).toBe("a: 1.0e-7\nb: 1000\n");
  });

  test("no block is written above a comment that it would take in", () => {
    expect(drupal("a: 1 # note\n", set(["a"], "x\ny"))).toBe('a: "x\\ny" # note\n');
  });
});

test.skipIf(JUDGES.pyyaml.isAbsent)(
  "what is added to PyYAML's dump is sorted, quoted and folded as it would dump it",
  () => {
    const word = fc.constantFrom(
      "a",
      "word",
      "considerable",
      "it's",
      '"b"',
      "é",
      "c:",
      "#d",
      "{{#1.text#}}",
      "e\n",
      "\nf",
      "g\n\nh",
      " ",
    );
    const texts = fc.sample(
      fc.array(word, { maxLength: 60, size: "max" }).map((words) => words.join(" ")),
      runs(60),
    );
    const node = (more) => ({ id: "1", type: "llm", zIndex: 0, ...more });
    const flow = (first, ...added) => ({ app: node(), kind: "app", nodes: [node(first), node(), ...added] });
    const [before, ...dumps] = dumpInPython([
      flow(),
      ...texts.map((text) => flow({ id: text, prompt: text }, node({ list: [text] }))),
    ]);
    texts.forEach((text, index) => {
      const changes = [
        set(["nodes", 0, "id"], text),
        set(["nodes", 0, "prompt"], text),
        append(["nodes"], node({ list: [text] })),
      ];
      expect(python(before, ...changes)).toBe(dumps[index]);
    });
  },
);

describe("a string", () => {
  test.each([
    ["a: '17'\n", "name", "a: name\n"],
    ["a: name\n", "17", "a: '17'\n"],
    ["a: 'name'\nb: simple\nc: simple\n", "other", "a: 'other'\nb: simple\nc: simple\n"],
    ["a: one two\n  three four\n", "one 2 three four", "a: one 2\n  three four\n"],
    ["a: >- # note\n  one\n  two\n", "one 2", "a: >- # note\n  one\n  2\n"],
  ])("%j becomes %j", (text, value, expected) => {
    expect(python(text, set(["a"], value))).toBe(expected);
  });

  test("is spliced through its escapes and folds", () => {
    const text = 'a: "\\U0001F916 x\\\n  \\ {old}"\n';
    expect(python(text, rewrite({ path: ["a"], start: 6, end: 9 }, 'n"'))).toBe(text.replace("old", 'n\\"'));
  });

  test("gains quotes when a splice needs them", () => {
    expect(python("a: x-y\n", rewrite({ path: ["a"], start: 0, end: 1 }, "#"))).toBe("a: '#-y'\n");
  });
});

test("a copy keeps spellings and comments, takes its own changes and is indented anew", () => {
  const text = "m:\n  a:\n    n: 0x1F # hex\n    id: 1.0\n    t: |\n      x\nl: []\n";
  expect(python(text, append(["l"], new Copy(["m", "a"], [replace(["m", "a", "id"], new RawNumber("2.0"))])))).toBe(
    text.replace(" []", "\n- n: 0x1F # hex\n  id: 2.0\n  t: |\n    x"),
  );
});

test("a value goes from either syntax into the other", () => {
  const [json, yaml] = [parseJson('{"a": {"n": 1.0}}'), parseYaml("a:\n  n: 0x1F\n", "pyyaml")];
  expect(applyChanges(yaml, [set(["a"], excerptAt(json, ["a"]))])).toBe("a:\n  n: 1.0\n");
  expect(applyChanges(json, [set(["a"], excerptAt(yaml, ["a"]))])).toBe('{"a": {"n": 31}}');
});

test("a renamed key does not bring an earlier duplicate to life", () => {
  expect(python("k: 1\nk: 2\n", renameKey(["k"], "on"))).toBe("'on': 2\n");
});

describe("with aliases", () => {
  const text = "a: &shared\n  n: 1\nb: *shared\nc:\n  <<: *shared\n";

  test.each([
    [set(["b", "n"], 2), "alias on line 3"],
    [remove(["c", "n"]), "alias on line 5"],
    [set(["a", "n"], 2), "has an anchor"],
    [remove(["a"]), "has an anchor"],
  ])("%j is refused", (change, reason) => {
    expect(() => python(text, change)).toThrow(reason);
  });

  test("an alias itself can be replaced, and a copy is written out", () => {
    expect(python(text, set(["b"], new Copy(["a"])))).toBe(text.replace("b: *shared", "b:\n  n: 1"));
  });
});

describe.each(["pyyaml", "symfony"])("as %s reads, in any layout", (reader) => {
  const containers = (value) => [[], ...pathsIn(value)].filter((path) => valueAt(value, path) instanceof Object);
  const addition = (value, path, added, before = undefined) =>
    Array.isArray(valueAt(value, path)) ? append(path, added, before) : set([...path, "new"], added);
  const documents = fc
    .tuple(yamlValue, messyYaml)
    .map(([value, layout]) => parseYaml(layout(value), reader))
    .filter(({ errors }) => errors.length === 0);

  test("a batch of changes gives the value that it describes, to the application too", () => {
    const picks = fc.array(fc.nat(), { maxLength: 4 });
    const results = [];
    const property = (document, removals, additions, replacements, added, atStart) => {
      const { value } = document;
      const choose = (paths, indexes) =>
        [...new Set(indexes.map((index) => paths[index % paths.length]))].filter(Boolean);
      const [removed, replaced] = [choose(pathsIn(value), removals), choose(pathsIn(value), replacements)];
      const grown = choose(containers(value), additions);
      const has = (paths, path) => paths.some((each) => each.length === path.length && isWithin(each, path));
      const expected = (item, path) => {
        if (has(replaced, path)) return added;
        if (!(item instanceof Object)) return item;
        const step = (name) => [...path, Array.isArray(item) ? Number(name) : name];
        const kept = Object.entries(item).filter(([name]) => !has(removed, step(name)));
        const entries = kept.map(([name, child]) => [name, expected(child, step(name))]);
        if (has(grown, path)) entries[atStart ? "unshift" : "push"](["new", added]);
        return Array.isArray(item) ? entries.map(([, child]) => child) : Object.fromEntries(entries);
      };
      const text = applyChanges(document, [
        ...removed.map(remove),
        ...replaced.map((path) => replace(path, added)),
        ...grown.map((path) => addition(value, path, added, atStart ? 0 : undefined)),
      ]);
      const [after, meant] = [parseYaml(text, reader), asJudged(expected(value, []), reader)];
      expect(after.errors).toEqual([]);
      expect(asJudged(after.value, reader)).toEqual(meant);
      results.push({ before: document.text, was: asJudged(value, reader), text, meant });
    };
    const added = fc.oneof(fc.constantFrom(...AWKWARD_TEXTS), yamlValue);
    fc.assert(fc.property(documents, picks, picks, picks, added, fc.boolean(), property), runs(300));
    if (JUDGES[reader].isAbsent) return;

    // Symfony misreads some valid layouts, so it judges only the edits of those that it reads.
    const before = JUDGES[reader].read(results.map(({ before }) => before));
    const judged = results.filter(({ was }, index) => JSON.stringify(before[index].value) === JSON.stringify(was));
    expect(judged.length).toBeGreaterThan(results.length / 2);
    const verdicts = JUDGES[reader].read(judged.map(({ text }) => text));
    // It also loses the last line break of a block that ends an item whose first key is on the line of its dash.
    const trimmed = (_, each) => (reader === "symfony" && typeof each === "string" ? each.replace(/\n+$/, "") : each);
    const plain = (value = null) => JSON.parse(JSON.stringify(value, trimmed));
    judged.forEach(({ text, meant }, index) => expect(plain(verdicts[index].value), text).toEqual(plain(meant)));
  });

  test("removing a member keeps every comment outside it", () => {
    fc.assert(
      fc.property(documents, fc.nat(), (document, pick) => {
        const paths = pathsIn(document.value);
        fc.pre(paths.length > 0);
        const path = paths[pick % paths.length];
        const { head, end } = document.nodeAt(path);
        const outside = document.comments().filter(({ start }) => start < head || start >= end);
        expect(parseYaml(applyChanges(document, [remove(path)]), reader).comments()).toHaveLength(outside.length);
      }),
      runs(300),
    );
  });

  test("adding a member and removing it restores every byte", () => {
    fc.assert(
      fc.property(documents, fc.nat(), (document, pick) => {
        const { value, text } = document;
        // An empty collection comes back as the file's style has it, which need not be as it was.
        const filled = containers(value).filter((path) => Object.keys(valueAt(value, path)).length > 0);
        fc.pre(filled.length > 0);
        const path = filled[pick % filled.length];
        const grown = applyChanges(document, [addition(value, path, { n: [1] })]);
        const container = valueAt(value, path);
        const added = [...path, Array.isArray(container) ? container.length : "new"];
        expect(applyChanges(parseYaml(grown, reader), [remove(added)])).toBe(text);
      }),
      runs(400),
    );
  });

  test("a copy of any value, anywhere, is that value", () => {
    fc.assert(
      fc.property(documents, fc.nat(), fc.nat(), (document, from, to) => {
        const paths = pathsIn(document.value);
        fc.pre(paths.length > 0);
        const [source, target] = [paths[from % paths.length], paths[to % paths.length]];
        const after = parseYaml(applyChanges(document, [replace(target, new Copy(source))]), reader);
        expect(asJudged(after.valueAt(target), reader)).toEqual(asJudged(document.valueAt(source), reader));
      }),
      runs(300),
    );
  });
});
