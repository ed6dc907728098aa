import { describe, expect, it } from "vitest";
import { outlineFile } from "../../../server/src/views/outline";
import { LAYOUTS } from "../../support/layouts";
import { makeFlow } from "../../support/make-flow.mjs";
import { edge, expectInertXml, flowWith, HOSTILE, KEY, node, open } from "../drawing/flows";

const FORMATS = ["text", "mermaid", "svg"];
const outline = (flow, format = "text", dialect?) => outlineFile(open(flow, dialect), format);
const withData = (data) => `{"nodes": [{"id": "a", "data": ${data}}], "edges": []}`;

const FLOW = {
  name: "Demo",
  nodes: [
    node("n10", 0, 0, { type: "llm", data: { label: "Ask", prompt: "Say\nhi", empty: "", off: false, none: null } }),
    node("loop", 400, 0, { type: "group" }),
    node("n2", 10, 10, { parentId: "loop", data: { options: { b: [1, 2], a: "x" } } }),
  ],
  edges: [edge("n10", "n2", { sourceHandle: "out", targetHandle: "in" }), edge("n10", "gone"), edge("lost", "n2")],
};

function reversed(value) {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
  const entries = Object.entries(value).map(([key, member]) => [key, reversed(member)]);
  return Object.fromEntries(entries.reverse());
}

describe("text", () => {
  it("lists nodes, the values that are set, and wires", () => {
    expect(outline(FLOW)).toBe(`"Demo" (React Flow, 3 nodes, 3 wires)

loop (group)
n2 in loop
  options = {a: "x", b: [1, 2]}
n10 (llm) "Ask"
  off = false
  prompt = "Say\\nhi"
  -> gone [missing]
  out -> n2.in
lost [missing] -> n2
`);
  });

  it("keeps every digit of a 64-bit integer", () => {
    const text = outline(withData('{"seed": 18446744073709551615, "in": [-9007199254740993]}'));
    expect(text).toContain("seed = 18446744073709551615\n");
    expect(text).toContain("in = [-9007199254740993]\n");
  });

  it("shortens long values, and says by how much", () => {
    const data = { list: Array(5000).fill(1), text: `a${"😀".repeat(2500)}` };
    const text = outline(withData(JSON.stringify(data)));
    expect(text).toMatch(/1, … \d+ more\]\n/);
    expect(text).toContain('😀…" (5,001 characters)\n');
    expect(text.length).toBeLessThan(1000);
  });

  it.each(HOSTILE)("lets %j neither steer a terminal nor add a line", (text) => {
    const lines = outline(flowWith(text)).split("\n");
    expect(lines).toHaveLength(outline(flowWith("harmless")).split("\n").length);
    expect(lines.join("")).not.toMatch(/[\p{Cc}\p{Cs}\p{Bidi_Control}\p{Zl}]/u);
  });
});

describe("Mermaid", () => {
  it("draws containers, ports and missing nodes", () => {
    expect(outline(FLOW, "mermaid")).toBe(`flowchart LR
  subgraph n1["group"]
    n2["n2"]
  end
  n3["Ask<br>llm"]
  n4["lost<br>no such node"]:::missing
  n4 -.-> n2
  n5["gone<br>no such node"]:::missing
  n3 -.-> n5
  n3 -->|"out → in"| n2
  classDef missing stroke:#cf222e,stroke-dasharray:6 4
`);
  });

  it.each(HOSTILE)("keeps %j inside its labels", (text) => {
    const skeleton = (flow) =>
      outline(flow, "mermaid")
        .replace(/"(?:[\p{L}\p{N} ,.()/?_-]|#\d+;|<br>)*"/gu, "")
        .replace(/n\d/g, "n")
        .split("\n")
        .sort();
    expect(skeleton(flowWith(text))).toEqual(skeleton(flowWith("harmless")));
    expect(outline(flowWith(text), "mermaid")).not.toMatch(/direction\s/);
  });
});

it.each(HOSTILE)("SVG keeps %j as text", (text) => {
  const svg = outline(flowWith(text), "svg");
  expectInertXml(svg);
  expect(svg).toMatch(/^<svg xmlns=[^]*<style>/);
  expect(svg).not.toContain("var(");
});

it.each(["text", "mermaid"])("%s depends on neither layout, positions nor order", (format) => {
  const nodes = FLOW.nodes.toReversed().map((each) => reversed({ ...each, position: { x: 5, y: 5 } }));
  const shuffled = reversed({ ...FLOW, nodes, edges: FLOW.edges.toReversed() });
  for (const layout of Object.values(LAYOUTS)) expect(outline(layout(shuffled), format)).toBe(outline(FLOW, format));
});

describe.each(FORMATS)("%s", (format) => {
  it("masks keys wherever they are", () => {
    for (const text of [KEY, `Bearer ${KEY}`, `${"x ".repeat(95)}${KEY}`]) {
      expect(outline(flowWith(text), format)).not.toContain("sk-a1");
    }
  });

  it("masks the value of a secret input, and copies of it", () => {
    const flow = makeFlow(2);
    flow.nodes[0].data.inputs.push({
      id: "api_key",
      title: "Key",
      type: "text",
      inputType: "password",
      value: "hunter22",
    });
    flow.nodes[1].data.inputs[0].value = "Log in with hunter22.";
    const text = outline(flow, format, "weather");
    expect(text).not.toContain("hunter");
    if (format !== "mermaid") expect(text).toContain("••••••");
  });

  it("copes with an empty graph and with entries of the wrong type", () => {
    expect(outline({ nodes: [], edges: [] }, format)).toMatch(/0 nodes|flowchart/);
    expect(outline({ nodes: [null, 1, { id: 7, data: [] }], edges: [null, {}] }, format)).toContain("7");
  });

  it("refuses a file with a syntax error", () => {
    expect(() => outline(JSON.stringify(FLOW).slice(0, -3), format)).toThrow(/syntax/i);
  });
});
