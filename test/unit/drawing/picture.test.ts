import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { pictureOf } from "../../../server/src/views/drawing/picture";
import { LAYOUTS } from "../../support/layouts";
import { makeFlow } from "../../support/make-flow.mjs";
import { coveredWires, edge, expectInertXml, flowWith, HOSTILE, KEY, node, open, overlaps, parseSvg } from "./flows";

const draw = (flow, dialect?) => pictureOf(open(flow, dialect));
const boxesOf = (picture) => Object.fromEntries(picture.nodes.map(({ id, box }) => [id, box]));
const texts = (picture, selector) => [...parseSvg(picture.svg).querySelectorAll(selector)].map((e) => e.textContent);

describe("what is drawn", () => {
  it("shows titles, types, ports and values", () => {
    const picture = draw(makeFlow(2), "weather");
    expect(texts(picture, ".title")).toEqual(["X Listener", "AI Model"]);
    expect(texts(picture, ".type")).toEqual(["x_listener_node", "ai_model_node"]);
    expect(texts(picture, ".row")).toEqual(expect.arrayContaining(["Model", "gpt-4o", "Latest tweets", "tweets"]));
    expect(picture.summary).toBe("Weather · 2 nodes · 1 wire");
    expect(JSON.parse(JSON.stringify(picture))).toStrictEqual(picture);
  });

  it.each(Object.keys(LAYOUTS))("leads back to the text when it is %s", (layout) => {
    const flow = { nodes: [node("😀", 0, 0), node("b", 300, 0)], edges: [edge("😀", "b")] };
    const text = LAYOUTS[layout](flow);
    const picture = draw(text);
    const source = ({ start, end }) => text.slice(start, end);
    expect(picture.nodes.map(({ reveal }) => source(reveal))).toEqual(['"😀"', '"b"']);
    expect(source(picture.nodes[1].spans[0])).toMatch(/^\{[^]*"b"[^]*\}$/);
    expect(source(picture.edges[0].spans[0])).toContain('"😀-b"');
    expect(picture.svg).toBe(draw(flow).svg);
  });

  it("gives a dangling edge a missing node to end at, beside its other end", () => {
    const picture = draw({ nodes: [node("a", 0, 0), node("b", 0, 400)], edges: [edge("a", "gone")] });
    expect(texts(picture, ".missing .title")).toEqual(["gone"]);
    expect(texts(picture, ".edge.dangling")).toHaveLength(1);
    expect(picture.findings.error).toBe(1);
    expect(boxesOf(picture).gone.y).toBe(boxesOf(picture).a.y);
  });

  it("puts a badge on the node that has the finding, and a quiet one for frontend fields", () => {
    const nodes = [node("a", 0, 0), node("b", 300, 0, { selected: true, parentId: "gone" })];
    const picture = draw({ nodes, edges: [] });
    expect(texts(picture, '[data-node="0"] .badge')).toEqual([]);
    expect(texts(picture, '[data-node="1"] .badge.faded')).toEqual(["~ 1"]);
    expect(texts(picture, '[data-node="1"] .badge')).toHaveLength(2);
  });

  it("nests ComfyUI's groups, and frames its subgraphs", () => {
    const id = "0b9c1c3e-5a1d-4c58-9d0e-7f3a2b6c8d11";
    const groups = [
      { title: "Outer", bounding: [0, 0, 1000, 500] },
      { title: "Inner", bounding: [50, 50, 400, 300] },
      { title: "Empty", bounding: [0, 900, 100, 100] },
    ];
    const nodes = [100, 600, 1200].map((x, index) => ({ id: index + 1, type: id, pos: [x, 100] }));
    const definitions = { subgraphs: [{ id, name: "Upscale", nodes: [], links: [] }] };
    const picture = draw({ nodes, links: [], groups, definitions }, "comfyui");
    const parents = Object.fromEntries(picture.nodes.map((each) => [each.id, picture.nodes[each.parent]?.id]));
    expect(parents).toEqual({ 1: "Inner", 2: "Outer", Inner: "Outer" });
    expect(texts(picture, '[data-node="0"] .title, .heading').sort()).toEqual(["Subgraph: Upscale", "Upscale"]);
    expect(overlaps(picture)).toEqual([]);
  });

  it.each(HOSTILE)("keeps %j as text", (text) => {
    expectInertXml(draw(flowWith(text)).svg);
  });

  it("draws no secret, however the text around it is cut", () => {
    for (const text of [KEY, `use ${KEY}`, `${"x ".repeat(95)}${KEY}`]) {
      expect(JSON.stringify(draw(flowWith(text)))).not.toContain("sk-a1");
    }
  });
});

describe("layout", () => {
  it("keeps the file's arrangement, even against the direction of the wires", () => {
    const nodes = [node("a", 900, 500), node("b", 0, 500), node("c", 450, -200)];
    const { a, b, c } = boxesOf(draw({ nodes, edges: [edge("a", "b")] }));
    expect(a.y).toBe(b.y);
    expect(c.y).toBeLessThan(a.y);
    expect(c.x - b.x).toBeGreaterThan(0);
    expect(c.x - b.x).toBeCloseTo(a.x - c.x, -0.5);
  });

  it.each([
    ["missing", () => undefined],
    ["the same", () => ({ x: 0, y: 0 })],
    ["a few pixels apart", (index) => ({ x: index, y: index })],
    ["absurd", (index) => ({ x: 1e300 * (index + 1), y: 0 })],
  ])("follows the wires when positions are %s", (_, position) => {
    const nodes = ["c", "b", "a"].map((id, index) => ({ id, position: position(index) }));
    const { a, b, c } = boxesOf(draw({ nodes, edges: [edge("a", "b"), edge("b", "c")] }));
    expect(a.x + a.width).toBeLessThan(b.x);
    expect(b.x + b.width).toBeLessThan(c.x);
  });

  it("leaves the others in place when one node has no position", () => {
    const nodes = [node("a", 0, 300), node("b", 400, 0)];
    const after = draw({ nodes: [...nodes, { id: "new" }], edges: [] });
    expect(boxesOf(after)).toMatchObject(boxesOf(draw({ nodes, edges: [] })));
    expect(overlaps(after)).toEqual([]);
  });

  it("never overlaps nodes, and keeps each inside its container and the picture", () => {
    const id = fc.constantFrom(..."abcdefgh", "constructor");
    const coordinate = fc.integer({ min: -600, max: 600 });
    const position = fc.record({ x: coordinate, y: coordinate });
    const nodes = fc.array(fc.record({ id, position, parentId: id }, { requiredKeys: ["id"] }));
    const edges = fc.array(fc.record({ source: id, target: id, sourceHandle: id }, { requiredKeys: [] }));
    const property = fc.property(fc.record({ nodes, edges }), (flow) => {
      const picture = draw(flow);
      expectInertXml(picture.svg);
      expect(overlaps(picture)).toEqual([]);
      expect(picture.edges).toHaveLength(flow.edges.length);
      for (const { box, parent } of picture.nodes) {
        const outer = picture.nodes[parent]?.box ?? { x: 0, y: 0, ...picture };
        expect(box.x > outer.x && box.x + box.width < outer.x + outer.width).toBe(true);
        expect(box.y > outer.y && box.y + box.height < outer.y + outer.height).toBe(true);
      }
    });
    fc.assert(property, { seed: 7, numRuns: 150 });
  });

  it("leads no wire under a card", () => {
    const cell = fc.tuple(fc.nat(4), fc.nat(4));
    const cells = fc.uniqueArray(cell, { minLength: 3, maxLength: 12, selector: String });
    const ends = fc.array(fc.tuple(fc.nat(), fc.nat(), fc.constantFrom(undefined, "out")), { minLength: 1 });
    const property = fc.property(cells, ends, (places, pairs) => {
      const nodes = places.map(([column, row], index) => node(`n${index}`, 300 * column, 150 * row));
      const idAt = (index) => `n${index % nodes.length}`;
      const edges = pairs.map(([from, to, sourceHandle]) => ({ ...edge(idAt(from), idAt(to)), sourceHandle }));
      expect(coveredWires(draw({ nodes, edges }))).toEqual([]);
    });
    fc.assert(property, { seed: 7, numRuns: 60 });
  });

  it("folds a very long chain into rows", () => {
    const nodes = Array.from({ length: 4000 }, (_, index) => ({ id: `n${index}` }));
    const picture = draw({ nodes, edges: nodes.slice(1).map(({ id }, index) => edge(`n${index}`, id)) });
    expect(new Set(picture.nodes.map(({ box }) => `${box.x} ${box.y}`)).size).toBe(4000);
    expect(picture.width / picture.height).toBeLessThan(5);
  });

  it("draws 1,000 placed nodes without overlap", () => {
    expect(overlaps(draw(makeFlow(1000), "weather"))).toEqual([]);
  });
});
