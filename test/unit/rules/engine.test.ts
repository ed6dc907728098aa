import { describe, expect, test } from "vitest";
import { check, fix } from "../../../server/src";
import { requireWorkflow } from "../../../server/src/dialects/open";
import { checkFile } from "../../../server/src/operations/check";
import { ALL_RULES, NEUTRAL_RULES } from "../../../server/src/rules/registry";
import { findingsOf } from "../../support/harness";
import { code, edge, flow, pair } from "../../support/weather";

const at = (id, more = {}) => ({ id, position: { x: 0, y: 0 }, data: {}, ...more });
const canvas = (nodes, edges = []) => ({ nodes, edges });
const rulesOf = (findings) => findings.map(({ rule }) => rule);

describe("recognition", () => {
  test.each([
    ["weather", JSON.stringify(pair())],
    ["weather", JSON.stringify(pair()).slice(0, 150)],
    ["weather", JSON.stringify(pair()).replace('"nodes":[{', '"nodes":[')],
    ["weather", JSON.stringify(pair()).replaceAll('"', "'")],
    ["react-flow", JSON.stringify({ flow: canvas([at("a")]) })],
    ["react-flow", JSON.stringify(canvas([at("a", { type: "code_node", data: { label: "Mine" } })]))],
    ["react-flow", JSON.stringify(canvas([at("a"), at("b")])).slice(0, 70)],
    [undefined, '{"nodes": [{"id": "a", "type": "code_node", "config": {}}], "edges": []}'],
    [undefined, '{"nodes": [{"id": "a", "position": {"x": 0, "y": 0}}], "links": []}'],
    [undefined, '{"name": "package", "node_type": 1, "broken": '],
    [undefined, JSON.stringify(canvas([at("a")], [{ source: { cell: "a" }, target: { cell: "a" } }]))],
    ["react-flow", '{"nodes": [], "edges": [], "viewport": {"x": 0, "y": 0, "zoom": 1}}'],
    ["weather", '{"name": "Draft", "nodes": [{"id": "a", "type": "buy_node"'],
    [undefined, "null"],
  ])("%s (%#)", (dialect, text) => {
    expect(check(text).dialect).toBe(dialect);
  });

  test("a .wt file is Weather whatever it holds", () => {
    expect(check("", { fileName: "C:\\flows\\a.WT" })).toMatchObject({
      dialect: "weather",
      findings: [{ rule: "syntax-error" }],
    });
    expect(rulesOf(check("[]", { fileName: "a.wt" }).findings)).toEqual(["invalid-field"]);
  });
});

test("a finding has the documented form", () => {
  expect(
    check('{"nodes": [{\n  "id": "a", "position": {"x": 0, "y": 0},\n  "selected": true}], "edges": []}').findings,
  ).toEqual([
    {
      rule: "frontend-field",
      severity: "warning",
      message: expect.stringContaining("was selected"),
      pointer: "/nodes/0/selected",
      range: { start: { line: 3, column: 3 }, end: { line: 3, column: 19 } },
      fixes: [{ id: expect.stringMatching(/^\w+-\w+-\w+$/), title: 'Remove "selected"', safe: true }],
    },
  ]);
});

test("a syntax error holds back wiring findings and every fix", () => {
  const text = JSON.stringify(canvas([at("a", { selected: true })], [{ id: "e", source: "a", target: "b" }])).slice(
    0,
    -1,
  );
  expect(check(text).findings.map(({ rule, fixes }) => [rule, fixes])).toEqual([
    ["frontend-field", []],
    ["syntax-error", []],
  ]);
  expect(fix(text).text).toBe(text);
});

test("NaN and a trailing comma are errors, except where the reader allows them", () => {
  const text = JSON.stringify(canvas([at("a")]));
  expect(rulesOf(check(text.replace("0", '0, "z": NaN')).findings)).toEqual(["syntax-error"]);
  expect(rulesOf(check(text.replace("[]", "[],")).findings)).toEqual(["syntax-error"]);
  expect(check(text.replace("[]", "[],"), { fileName: "a.jsonc" }).findings).toEqual([]);
});

test("a repeated key is safe to remove only when the values agree", () => {
  const text = JSON.stringify(canvas([at("a")])).replace('"data":{}', '"data":{"k":1,"j":1,"k":2,"j":1}');
  expect(findingsOf(text).map(({ pointer, fixes }) => [pointer, fixes[0].safe])).toEqual([
    ["/nodes/0/data/k", false],
    ["/nodes/0/data/j", true],
  ]);
});

test("an escaped node_type key is found", () => {
  const text = JSON.stringify(canvas([at("a", { node_type: "x" })])).replace("node_type", "node\\u005ftype");
  expect(rulesOf(findingsOf(text))).toEqual(["bare-node-type"]);
});

describe("React Flow", () => {
  test("loops and self-edges are legal, unless configuration says otherwise", () => {
    const value = canvas([at("a")], [{ id: "e", source: "a", target: "a" }]);
    expect(findingsOf(value)).toEqual([]);
    expect(rulesOf(findingsOf(value, { rules: { cycle: "error" } }))).toEqual(["cycle"]);
  });

  test("a node_type is not removed for repeating type, since the application may read it", () => {
    const [{ fixes }] = findingsOf(canvas([at("a", { type: "t", node_type: "t" })]));
    expect(fixes.map(({ safe }) => safe)).toEqual([false, false]);
  });

  test("late ancestors are moved before the child, outermost first", () => {
    const [{ fixes }] = findingsOf(canvas([at("c", { parentId: "b" }), at("b", { parentNode: "a" }), at("a")]));
    expect(fixes[0].result.nodes.map(({ id }) => id)).toEqual(["a", "b", "c"]);
  });

  test("a missing parent is corrected or dropped", () => {
    const [{ rule, fixes }] = findingsOf(canvas([at("group"), at("c", { parentId: "gruop", extent: "parent" })]));
    expect([rule, ...fixes.map(({ result }) => result.nodes[1])]).toEqual([
      "missing-parent",
      at("c", { parentId: "group", extent: "parent" }),
      at("c"),
    ]);
  });

  test("a node that is its own ancestor is an error", () => {
    expect(findingsOf(canvas([at("a", { parentId: "b" }), at("b", { parentId: "a" })]))).toMatchObject([
      { severity: "error" },
    ]);
  });
});

describe("secrets", () => {
  const key = `sk-proj-${"Ab3dEf7h".repeat(5)}`;
  const secretsIn = (data) => findingsOf(canvas([at("a", { data })])).filter(({ rule }) => rule === "exposed-secret");

  test("a key inside text is marked, and blanked alone", () => {
    const [found] = secretsIn({ code: `é\n${key}\nrun()` });
    expect([found.text, found.fixes[0].result.nodes[0].data.code]).toEqual([key, "é\n\nrun()"]);
  });

  test.each([
    "",
    "YOUR_API_KEY",
    "OPENAI_API_KEY",
    "{{ secrets.key }}",
    "<key>",
    "sk-...",
    "sk-xxxxxxxxxxxxxxxxxxxxxxxx",
  ])("%j is a placeholder", (apiKey) => {
    expect(secretsIn({ apiKey })).toEqual([]);
  });

  test("64 hexadecimal digits are a key only under such a name", () => {
    const digits = `0x${"4c08".repeat(16)}`;
    expect(secretsIn({ code: `PRIVATE_KEY = "${digits}"\nvault = "${digits}"` }).map(({ text }) => text)).toEqual([
      digits,
    ]);
  });

  test("ordinary words are not keys", () => {
    expect(
      secretsIn({ text: "task-management-for-the-2026-season sk-learn-is-a-library-for-2026 0x" + "6a1e".repeat(16) }),
    ).toEqual([]);
  });

  test("no finding repeats one, even where it is an id or a key", () => {
    const value = canvas([at("a", { data: { [key]: { node_type: 1 } } })], [{ id: "e", source: "a", target: key }]);
    expect(JSON.stringify(check(JSON.stringify(value)))).not.toContain(key.slice(8, 24));
  });
});

describe("fixing", () => {
  const value = flow(
    [{ ...code("calc"), width: 1 }, code("next")],
    [edge("calc:output_data", "nxet:input_data"), edge("calc:output_data", "gone:x")],
  );

  test("takes only the safe fixes, and deletes no edge", () => {
    const result = fix(JSON.stringify(value));
    expect([result.applied, JSON.parse(result.text).edges]).toEqual([1, value.edges]);
  });

  test("never takes a node with another number for the one that was meant", () => {
    const text = JSON.stringify(
      flow([code("code_1"), code("code_2")], [edge("code_1:output_data", "code_3:input_data")]),
    );
    expect(check(text).findings[0].message).toContain("Did you mean");
    expect(fix(text, { unsafe: true }).text).toBe(text);
  });

  test("with unsafe, also takes the evident ones", () => {
    expect(JSON.parse(fix(JSON.stringify(value), { unsafe: true }).text).edges.map(({ target }) => target)).toEqual([
      "next",
    ]);
  });
});

test("a rule that throws is reported, and the others still run", () => {
  const faulty = { ...NEUTRAL_RULES[0], id: "faulty", checkGraph: () => JSON.parse("{") };
  const file = requireWorkflow(JSON.stringify(canvas([at("a", { selected: true })])));
  expect(checkFile(file, [faulty, ...NEUTRAL_RULES]).map(({ rule }) => rule.id)).toEqual([
    "internal-error",
    "frontend-field",
  ]);
});

test("no two rules share an id", () => {
  expect(new Set(ALL_RULES.map(({ id }) => id)).size).toBe(ALL_RULES.length);
});
