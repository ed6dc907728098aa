import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { diff, formatDiff } from "../../../server/src";
import { afterEdit, diffOf, edge, flow, linesOf, node } from "./flows";

const caseText = (name) => readFileSync(new URL(`../../cases/diffs/${name}.json`, import.meta.url), "utf8");
const caseDiff = (name, options) => diff(caseText(`${name}.old`), caseText(`${name}.new`), options);

describe("layout", () => {
  it.each([
    ["langflow-panned", "Layout changed: viewport."],
    ["comfy-saved-again", "Layout changed: last_link_id, order, size and wire ids."],
  ])("of %s is one line, and no difference", (name, line) => {
    expect([caseDiff(name).different, linesOf(caseDiff(name))]).toEqual([false, [line]]);
  });

  it("is listed when asked for", () => {
    const detailed = caseDiff("comfy-saved-again", { layout: true });
    expect(detailed.different).toBe(false);
    expect(linesOf(detailed)).toEqual(
      expect.arrayContaining(["~ layout", "    nodes[1].order: 0 → 1", "    last_link_id: 1 → 2"]),
    );
  });

  it("does not hide a link id that only one of its records has", () => {
    const old = caseText("comfy-saved-again.old");
    expect(diff(old, caseText("comfy-saved-again.new").replace('"link": 2', '"link": 1')).different).toBe(true);
  });

  it("is a difference where it puts a child before its parent", () => {
    expect(caseDiff("child-before-parent").different).toBe(true);
    expect(linesOf(caseDiff("child-before-parent"))[1]).toBe(
      '    place in the list: "after its parent" → "before its parent"',
    );
  });
});

describe("a second record of a wire that was moved without it", () => {
  it("is left behind in RAGFlow", () => {
    const component = (downstream, upstream) => ({
      obj: { component_name: "Message", params: {} },
      downstream,
      upstream,
    });
    const ragflow = {
      components: { begin: component(["a"], []), a: component([], ["begin"]), b: component([], []) },
      graph: {
        nodes: ["begin", "a", "b"].map((id, x) => node(id, x, { label: "Message" })),
        edges: [edge("begin", "a")],
      },
    };
    expect(
      linesOf(afterEdit(({ graph }) => (graph.edges[0].target = "b"), ragflow)).filter((line) => !line.startsWith("~")),
    ).toEqual([
      "- wire begin → a",
      "+ wire begin → b",
      '    components.begin.downstream[0]: "a" was left behind by a removed wire',
      '    components.a.upstream[0]: "begin" was left behind by a removed wire',
    ]);
  });

  it.each([
    ["{{a.data.instance}}", "model"],
    [["{{a.data.instance}}"], "model[0]"],
  ])("is left behind in Flowise, as %j", (mirror, name) => {
    const step = (id, x, inputs) => {
      const anchors = {
        inputAnchors: [{ id: `${id}-input-model-M`, name: "model" }],
        outputAnchors: [{ id: `${id}-output-m-M`, name: "m" }],
      };
      return node(id, x, { id, name: "chat", inputParams: [], inputs, ...anchors }, "customNode");
    };
    const flowise = {
      nodes: [step("a", 0, {}), step("b", 100, {}), step("c", 200, { model: mirror })],
      edges: [edge("a", "c", { sourceHandle: "a-output-m-M", targetHandle: "c-input-model-M" })],
    };
    const rewire = ({ edges }) => Object.assign(edges[0], { source: "b", sourceHandle: "b-output-m-M" });
    expect(linesOf(afterEdit(rewire, flowise)).at(-1)).toBe(
      `    ${name}: "{{a.data.instance}}" was left behind by a removed wire`,
    );
  });
});

describe("the order and length of a report", () => {
  it("puts a node's settings before its other changes, and such nodes first", () => {
    const changed = afterEdit(({ nodes }) => {
      nodes[0].hidden = true;
      nodes[1] = { hidden: true, ...nodes[1], data: { ...nodes[1].data, added: 1 } };
    });
    expect(changed.nodes.map(({ id, values }) => [id, ...values.map(({ name }) => name)])).toEqual([
      ["ask", "added", "hidden"],
      ["read", "hidden"],
    ]);
  });

  it("gives regenerated ids one line", () => {
    const text = JSON.stringify(flow());
    const regenerated = diffOf(text, text.replace(/\b(read|ask|write)\b/g, "$1X"));
    expect(linesOf(regenerated)).toEqual(["~ ids of 3 nodes: read → readX, ask → askX and write → writeX"]);
    expect(formatDiff(regenerated, "text", { unabridged: true }).match(/renamed from/g)).toHaveLength(3);
  });

  it.each([
    [false, ["    code: 3 lines, not marked as edited"]],
    [true, ["    code:", "      +a", "      +b", "      +c"]],
  ])("prints the code of an added Langflow component only if it was edited (%s)", (edited, expected) => {
    const data = {
      id: "Chat-new",
      type: "Chat",
      node: { edited, template: { code: { type: "code", value: "a\nb\nc" } } },
    };
    const add = ({ data: canvas }) =>
      canvas.nodes.push({ id: "Chat-new", type: "genericNode", position: { x: 9, y: 9 }, data });
    expect(linesOf(afterEdit(add, JSON.parse(caseText("langflow-panned.old")))).slice(1)).toEqual(expected);
  });

  it("marks the changed words of a long line, unless it was rewritten", () => {
    const start = "You are a careful assistant who answers questions about the files that the user has ";
    const linesFor = (prompt) => {
      const before = flow();
      before.nodes[1].data.prompt = `${start}sent you.`;
      return linesOf(afterEdit(({ nodes }) => (nodes[1].data.prompt = prompt), before)).slice(2);
    };
    expect(linesFor(`${start}shared today.`)).toEqual([
      `      -${start}[-sent you-].`,
      `      +${start}{+shared today+}.`,
    ]);
    expect(linesFor("x".repeat(90)).join()).not.toContain("[-");
  });
});
