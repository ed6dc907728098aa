import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { pictureOf } from "../../../server/src/views/drawing/picture";
import { LAYOUTS } from "../../support/layouts";
import { makeFlow } from "../../support/make-flow.mjs";
import {
  chain,
  coveredWires,
  edge,
  expectInertXml,
  flowWith,
  HOSTILE,
  KEY,
  node,
  open,
  overlaps,
  overviewIn,
  parseSvg,
} from "./flows";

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

  it("counts and lists the findings, worst first, without frontend fields", () => {
    const text = JSON.stringify({ nodes: [node("a", 0, 0, { selected: true })], edges: [edge("a", "gone")] });
    const { findings, messages } = draw(text);
    expect(findings).toEqual({ error: 1, warning: 0, info: 0 });
    expect(messages).toMatchObject([{ severity: "error", owner: { kind: "edge", index: 0 } }]);
    expect(text.slice(messages[0].reveal.start, messages[0].reveal.end)).toBe('"gone"');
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
    const { svg, overview } = draw(flowWith(text));
    expectInertXml(svg);
    expectInertXml(overview.svg);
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
    expect(b.x + b.width).toBeLessThan(a.x);
    expect([b.x <= c.x, c.x <= a.x]).toEqual([true, true]);
  });

  it("closes up the empty space, although two nodes are close", () => {
    const nodes = [
      node("a", 0, 0),
      node("b", 200, 0),
      node("c", 3000, 10),
      node("d", 1500, 2000),
      node("e", 4000, 900),
    ];
    const { width, height } = draw({ nodes, edges: [edge("a", "b"), edge("b", "c")] });
    expect(width).toBeLessThan(560);
    expect(height).toBeLessThan(200);
  });

  it("lines up nodes that are nearly in line", () => {
    const { b, c } = boxesOf(draw({ nodes: [node("a", 0, 0), node("b", 400, 300), node("c", 5, 310)], edges: [] }));
    expect(b.y).toBe(c.y);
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
      expect(picture.edges).toHaveLength(flow.edges.length);
      const narrow = pictureOf(open(flow), { room: { width: 200, height: 900 } });
      const edited = pictureOf(open({ ...flow, nodes: flow.nodes.slice(1) }), { previous: narrow.layout });
      for (const sheet of [picture, narrow, edited].flatMap((each) => [each, overviewIn(each)])) {
        expectInertXml(sheet.svg);
        expect(overlaps(sheet)).toEqual([]);
        for (const { box, parent } of sheet.nodes) {
          const outer = sheet.nodes[parent]?.box ?? { x: 0, y: 0, ...sheet };
          expect(box.x > outer.x && box.x + box.width < outer.x + outer.width).toBe(true);
          expect(box.y > outer.y && box.y + box.height < outer.y + outer.height).toBe(true);
        }
      }
    });
    fc.assert(property, { seed: 7, numRuns: 60 });
  });

  it("leads no wire under a card", () => {
    const cell = fc.tuple(fc.nat(4), fc.nat(4));
    const cells = fc.uniqueArray(cell, { minLength: 3, maxLength: 12, selector: String });
    const ends = fc.array(fc.tuple(fc.nat(), fc.nat(), fc.constantFrom(undefined, "out")), { minLength: 1 });
    const property = fc.property(cells, ends, (places, pairs) => {
      const nodes = places.map(([column, row], index) => node(`n${index}`, 300 * column, 150 * row));
      const idAt = (index) => `n${index % nodes.length}`;
      const edges = pairs.map(([from, to, sourceHandle]) => ({ ...edge(idAt(from), idAt(to)), sourceHandle }));
      const picture = pictureOf(open({ nodes, edges }), { room: { width: 400, height: 900 } });
      expect(coveredWires(picture)).toEqual([]);
      expect(coveredWires(overviewIn(picture))).toEqual([]);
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

describe("the overview", () => {
  const TALL = { width: 600, height: 700 };
  const overviewOf = (flow, room = TALL) => overviewIn(pictureOf(open(flow), { room }));

  it("has titles and no ports or values", () => {
    const overview = overviewIn(draw(makeFlow(2), "weather"));
    expect(texts(overview, ".title")).toEqual(["X Listener", "AI Model"]);
    expect(texts(overview, ".row, .type, .port, .badge.faded")).toEqual([]);
  });

  it.each([
    ["CheckpointLoaderSimple", ["Checkpoint", "LoaderSimple"]],
    ["telegram_sender_node", ["telegram_", "sender_node"]],
    ["根据用户的问题检索知识库", ["根据用户的问题", "检索知识库"]],
  ])("breaks %s into lines", (label, lines) => {
    expect(texts(overviewOf({ nodes: [node("a", 0, 0, { data: { label } })], edges: [] }), "tspan")).toEqual(lines);
  });

  it("calls a note without a name by its first words", () => {
    const nodes = [{ id: 1, type: "MarkdownNote", pos: [0, 0], widgets_values: ["## Read me"] }];
    expect(texts(overviewIn(draw({ nodes, links: [] }, "comfyui")), ".title")).toEqual(["Read me"]);
  });

  it("keeps the arrangement where it fits, and otherwise runs down", () => {
    const wide = boxesOf(overviewOf(chain(9), { width: 1400, height: 700 }));
    expect([wide.n8.y - wide.n0.y, wide.n8.x > wide.n0.x]).toEqual([0, true]);
    const tall = overviewOf(chain(9));
    expect([boxesOf(tall).n8.x - boxesOf(tall).n0.x, boxesOf(tall).n8.y > boxesOf(tall).n0.y]).toEqual([0, true]);
    expect(tall.height).toBeLessThanOrEqual(TALL.height);
  });

  it("folds a row that is wider than the room", () => {
    const { nodes } = chain(25);
    const overview = overviewOf({ nodes, edges: nodes.slice(1).map(({ id }) => edge("n0", id)) });
    expect(overview.width * overview.leastScale).toBeLessThanOrEqual(TALL.width);
    expect(overview.height * overview.leastScale).toBeLessThanOrEqual(TALL.height);
    expect(overlaps(overview)).toEqual([]);
  });
});

describe("an automatic layout, while the text is typed", () => {
  const flow = chain(8, false);
  flow.edges.push(edge("n0", "n5"), edge("n2", "n7"));
  const text = JSON.stringify(flow);
  /** Of the first eight nodes, from the first. */
  const placesIn = ({ nodes }) => nodes.slice(0, 8).map(({ box }) => [box.x - nodes[0].box.x, box.y - nodes[0].box.y]);

  it.each([
    ["a title", '"Step 3"', '"Step 3, which has a longer name"'],
    ["a node's id", '"id":"n3"', '"id":"n3x"'],
    ["an edge's end", '"target":"n4"', '"target":"n"'],
    ["an edge's new end", '"target":"n4"', '"target":"n1"'],
    ["a new node", '],"edges"', ',{"id":"new"}],"edges"'],
  ])("stays as it is for %s", (_, old, typed) => {
    const before = draw(text);
    const after = pictureOf(open(text.replace(old, typed)), { previous: before.layout });
    expect(after.svg).not.toBe(before.svg);
    expect(placesIn(after)).toEqual(placesIn(before));
    expect(placesIn(overviewIn(after))).toEqual(placesIn(overviewIn(before)));
    expect([overlaps(after), overlaps(overviewIn(after))]).toEqual([[], []]);
  });

  it.each([
    ["many nodes are new", JSON.stringify(chain(14, false))],
    ["many nodes are gone", JSON.stringify(chain(3, false))],
    ["it is another graph of the same size", JSON.stringify(chain(8, false)).replace(/"n(?=\d)/g, '"other')],
  ])("starts afresh when %s", (_, replaced) => {
    expect(pictureOf(open(replaced), { previous: draw(text).layout })).toEqual(draw(replaced));
  });

  it("still follows a position that is edited", () => {
    const at = (x) => open({ nodes: [node("a", 0, 0), node("b", x, 0), node("c", 0, 400)], edges: [] });
    const after = pictureOf(at(-400), { previous: pictureOf(at(400)).layout });
    for (const { a, b } of [after, overviewIn(after)].map(boxesOf)) expect(b.x).toBeLessThan(a.x);
  });
});
