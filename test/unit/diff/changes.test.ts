import { describe, expect, it } from "vitest";
import { LAYOUTS } from "../../support/layouts";
import { afterEdit, diffOf, edge, flow, linesOf, node } from "./flows";

describe("what is no difference", () => {
  it.each(Object.keys(LAYOUTS))("the layout %s", (name) => {
    expect(linesOf(diffOf(flow(), LAYOUTS[name](flow())))).toEqual(["No differences."]);
  });

  it("frontend state, and the order of nodes and edges", () => {
    const diff = afterEdit(({ nodes, edges }) => {
      Object.assign(nodes[0], { selected: true, measured: { width: 1, height: 2 } });
      edges[0].selected = false;
      nodes.reverse();
      edges.reverse();
    });
    expect(diff).toMatchObject({ different: false, moved: [] });
  });

  it("moves, which take one line", () => {
    const diff = afterEdit(({ nodes }) => nodes.forEach(({ position }) => (position.y += 3)));
    expect(diff.different).toBe(false);
    expect(linesOf(diff)).toEqual(["3 nodes moved: read, ask and write."]);
  });

  it("the spelling of a number or a string", () => {
    const text = JSON.stringify(flow());
    expect(diffOf(text, text.replace('"x":100', '"x":1.0e2').replace("small", "sm\\u0061ll")).different).toBe(false);
  });
});

describe("nodes", () => {
  it("shows an added node with its settings, and a removed one with its wires", () => {
    const diff = afterEdit((value) => {
      value.nodes[2] = node("mail", 300, { to: "me", cc: "" }, "mailer");
      value.edges.pop();
    });
    expect(linesOf(diff)).toEqual([
      "- wire ask → write",
      '- node write "Write" (step)',
      "+ node mail (mailer)",
      '    to: "me"',
    ]);
  });

  it("shows a changed id as one rename", () => {
    const text = JSON.stringify(flow());
    expect(linesOf(diffOf(text, text.replaceAll("ask", "think")))).toEqual([
      '~ node think "Ask" (llm), renamed from ask',
    ]);
  });

  it("recognises a renamed node that was also moved and edited", () => {
    const after = JSON.stringify(flow()).replaceAll("ask", "think").replace("small", "big").replace("100", "150");
    const diff = diffOf(flow(), after);
    expect(diff).toMatchObject({ nodes: [{ oldId: "ask", values: [{ name: "model" }] }], wires: [] });
  });

  it("does not take a replacement for a rename", () => {
    const diff = afterEdit(({ nodes }) => (nodes[2] = node("other", 200, { label: "Other" })));
    expect(diff.nodes.map(({ change }) => change)).toEqual(["removed", "added"]);
  });

  it("shows a new type", () => {
    expect(linesOf(afterEdit(({ nodes }) => (nodes[1].type = "agent")))).toEqual([
      '~ node ask "Ask" (agent), retyped from llm',
    ]);
  });

  it("tells nodes with the same id apart", () => {
    const before = { nodes: [node("a", 0, { n: 1 }), node("a", 1, { n: 2 })], edges: [] };
    expect(afterEdit(({ nodes }) => nodes.reverse(), before).different).toBe(false);
    expect(afterEdit(({ nodes }) => (nodes[1].data.n = 3), before).nodes).toMatchObject([
      { values: [{ before: 2, after: 3 }] },
    ]);
    expect(afterEdit(({ nodes }) => nodes.shift(), before).nodes).toMatchObject([{ change: "removed" }]);
  });

  it("compares entries that have no id", () => {
    const before = { nodes: [node("a", 0), { data: { n: 1 } }, null], edges: [] };
    expect(afterEdit(({ nodes }) => nodes.reverse(), before).different).toBe(false);
    expect(linesOf(afterEdit(({ nodes }) => (nodes[1].data.n = 2), before))).toEqual([
      "~ workflow",
      "    nodes[1].data.n: 1 → 2",
    ]);
  });
});

describe("wires", () => {
  it("shows a moved end as one wire gone and one new", () => {
    expect(linesOf(afterEdit(({ edges }) => (edges[1].sourceHandle = "error")))).toEqual([
      "- wire ask → write",
      "+ wire ask.error → write",
    ]);
  });

  it("counts repeated wires", () => {
    expect(afterEdit(({ edges }) => edges.push(edge("read", "ask"))).wires).toMatchObject([{ change: "added" }]);
  });

  it("shows a change to a wire's own fields", () => {
    expect(linesOf(afterEdit(({ edges }) => Object.assign(edges[0], { id: "x", label: "yes" })))).toEqual([
      "~ wire read → ask",
      '    label added: "yes"',
      "Layout changed: wire ids.",
    ]);
  });
});

describe("values", () => {
  it("names a setting, and points at it", () => {
    expect(afterEdit(({ nodes }) => (nodes[1].data.model = "big")).nodes[0].values).toEqual([
      { change: "changed", name: "model", pointer: "/nodes/1/data/model", before: "small", after: "big" },
    ]);
  });

  it("shows text line by line", () => {
    expect(linesOf(afterEdit(({ nodes }) => (nodes[1].data.prompt = "one\n2\nthree"))).slice(1)).toEqual([
      "    prompt:",
      "       one",
      "      -two",
      "      +2",
      "       three",
    ]);
  });

  it("shows a line break that was added at the end", () => {
    expect(afterEdit(({ nodes }) => (nodes[1].data.prompt += "\n")).nodes[0].values[0].lines.at(-1)).toBe("+");
  });

  it("cuts a long line down to the change", () => {
    const long = (word) => ({
      nodes: [node("a", 0, { text: `${"x ".repeat(500)}${word}${" y".repeat(500)}` })],
      edges: [],
    });
    const [, , old, current] = linesOf(diffOf(long("cat"), long("dog")));
    expect(old).toMatch(/^ +-…[x ]{60}\[-cat-\][y ]{60}…$/);
    expect(current).toMatch(/^ +\+…[x ]{60}\{\+dog\+\}[y ]{60}…$/);
  });

  it("shows every line of a text too different to align", () => {
    const text = (word) => ["top", ...Array.from({ length: 5000 }, (_, index) => word + index), "end"].join("\n");
    const long = (word) => ({ nodes: [node("a", 0, { text: text(word) })], edges: [] });
    const { lines } = diffOf(long("a"), long("b")).nodes[0].values[0];
    expect(lines).toHaveLength(10_003);
    expect([lines[1], lines[2], lines.at(-2), lines.at(-1)]).toEqual([" top", "-a0", "+b4999", " end"]);
  });

  it("sees the last digit of a 64-bit integer", () => {
    const seeded = (seed) => JSON.stringify(flow()).replace('"small"', `[${seed}]`);
    expect(linesOf(diffOf(seeded("18446744073709551615"), seeded("18446744073709551614")))[1]).toBe(
      "    model[0]: 18446744073709551615 → 18446744073709551614",
    );
    expect(diffOf(seeded("1e19"), seeded("10000000000000000000")).different).toBe(false);
  });

  it.each([
    ["a type", 1, "1"],
    ["null for nothing", undefined, null],
    ["an empty list for an empty object", [], {}],
    ["an empty list for null", null, []],
    ["the order of a list", [1, 2], [2, 1]],
    ["the order of named items", [{ id: "a" }, { id: "b" }], [{ id: "b" }, { id: "a" }]],
  ])("sees %s", (_, before, after) => {
    expect(diffOf({ ...flow(), custom: before }, { ...flow(), custom: after }).different).toBe(true);
  });

  it("shows one insertion in a list as one change", () => {
    const diff = diffOf({ ...flow(), tags: [1, 2, 3] }, { ...flow(), tags: [1, 9, 2, 3] });
    expect(linesOf(diff)).toEqual(["~ workflow", "    tags[1] added: 9"]);
  });

  it("sees what else a position holds", () => {
    expect(afterEdit(({ nodes }) => (nodes[0].position.z = 1)).different).toBe(true);
    expect(afterEdit(({ nodes }) => delete nodes[0].position).different).toBe(true);
  });

  it.each(["__proto__", "constructor"])("sees a key called %s", (key) => {
    const text = JSON.stringify(flow());
    const other = text.replace("{", `{"${key}":{"a":1},`);
    expect(diffOf(text, other).values).toMatchObject([{ change: "added", name: key }]);
    expect(diffOf(other, text).values).toMatchObject([{ change: "removed", name: key }]);
  });

  it("sees that the canvas moved to another key", () => {
    const diff = diffOf({ flow: flow() }, { canvas: flow() });
    expect(diff).toMatchObject({ values: [{ name: "flow" }, { name: "canvas" }], nodes: [], wires: [] });
  });

  it("copes with the deepest nesting allowed", () => {
    const nested = (leaf) => JSON.stringify(flow()).replace('"small"', "[0,".repeat(500) + leaf + "]".repeat(500));
    expect(diffOf(nested("1"), nested("2,3")).nodes).toHaveLength(1);
  });
});

it("refuses a file with a syntax error", () => {
  expect(() => diffOf(flow(), JSON.stringify(flow()).slice(0, -1))).toThrow(/syntax error/);
});
