import { Window } from "happy-dom";
import { expect } from "vitest";
import { requireWorkflow } from "../../../server/src/dialects/open";

export const KEY = `sk-${"a1B2".repeat(8)}`;

export const HOSTILE = [
  '<script>alert(1)</script><img src=x onerror="alert(1)">',
  `"]; click n1 "javascript:x" '`,
  "one\ntwo\r\n  n9 --> n8",
  "\u0000\u0007\u001b[31m\u009b\u202e\u2028",
  "]]> &amp; &#0; <!-- \ud800 \uffff",
  "`$$x$$` **b** _i_ %%{init}%% #35; fa:fa-car |",
  "direction TB",
  "__proto__",
];

export const node = (id, x, y, more = {}) => ({ id, position: { x, y }, data: {}, ...more });
export const edge = (source, target, more = {}) => ({ id: `${source}-${target}`, source, target, ...more });

/** A React Flow file, from its text or its value. */
export function open(flow, dialect = "react-flow") {
  return requireWorkflow(typeof flow === "string" ? flow : JSON.stringify(flow, null, 2), { dialect });
}

/** The text as an id, a type, a title, a port, a setting's name and value, a container and a missing node. */
export function flowWith(text) {
  return {
    name: text,
    nodes: [
      node(text, 0, 0, { type: text, data: { label: text, [`${text}!`]: `${text}!`, nested: { [text]: [text] } } }),
      node("child", 0, 0, { parentId: text, data: { label: text } }),
      node("plain", 900, 0),
    ],
    edges: [edge(text, "plain", { sourceHandle: text, targetHandle: text }), edge("plain", `${text}?`)],
  };
}

const XML_TEXT = String.raw`(?:[^<>&"\p{Cc}\p{Cs}\uFFFE\uFFFF]|\n|&(?:amp|lt|gt|quot|#39);)*`;
const XML_TOKEN = new RegExp(`<(/?)(\\w+)((?: [\\w-]+="${XML_TEXT}")*)(/?)>${XML_TEXT}`, "guy");
const ELEMENTS = ["svg", "title", "style", "g", "rect", "path", "circle", "text", "tspan"];

/** Holds the SVG to a strict subset of XML, since happy-dom's parser forgives what a browser's does not. */
export function expectInertXml(svg) {
  const open = [];
  const errors = [];
  let length = 0;
  for (const [token, closes, name, attributes, isEmpty] of svg.matchAll(XML_TOKEN)) {
    length += token.length;
    const isForeign =
      !ELEMENTS.includes(name) || / (?:style|href|on\w+)="|"-?(?:NaN|Infinity)|[ (]NaN/.test(attributes);
    if (isForeign || (closes && open.pop() !== name)) errors.push(token);
    if (!closes && !isEmpty) open.push(name);
  }
  expect({ errors, open, rest: svg.slice(length, length + 200) }).toEqual({ errors: [], open: [], rest: "" });
}

export function parseSvg(svg) {
  const { DOMParser } = new Window();
  return new DOMParser().parseFromString(svg, "image/svg+xml");
}

/** The overview, in the shape of a picture. */
export function overviewIn({ nodes, overview }) {
  return { ...overview, nodes: nodes.map((each, index) => ({ ...each, box: overview.boxes[index] })) };
}

/** A chain of steps from left to right, far apart. Without `placed`, they have no positions. */
export function chain(length, placed = true) {
  const nodes = Array.from({ length }, (_, index) => ({
    ...node(`n${index}`, 900 * index, 0, { data: { label: `Step ${index}` } }),
    ...(!placed && { position: undefined }),
  }));
  return { nodes, edges: nodes.slice(1).map(({ id }, index) => edge(`n${index}`, id)) };
}

/** Pairs of nodes that cover each other, other than a container and what it holds. */
export function overlaps({ nodes }) {
  const holds = (outer, inner) =>
    inner.parent !== undefined && (nodes[inner.parent] === outer || holds(outer, nodes[inner.parent]));
  const meet = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
  return nodes.flatMap((a, index) =>
    nodes
      .slice(0, index)
      .filter((b) => meet(a.box, b.box) && !holds(a, b) && !holds(b, a))
      .map((b) => [a.id, b.id]),
  );
}

/** The point at `share` of the Bézier curve, of any degree, that has these control points. */
function pointOn(points, share) {
  if (points.length === 1) return points[0];
  const nearer = points
    .slice(1)
    .map((point, index) => point.map((end, axis) => end * share + points[index][axis] * (1 - share)));
  return pointOn(nearer, share);
}

/** The paths of the wires that enter a card. */
export function coveredWires({ svg, nodes }) {
  const cards = nodes.filter((_, index) => !nodes.some(({ parent }) => parent === index)).map(({ box }) => box);
  const isCovered = ([x, y]) =>
    cards.some((box) => x > box.x + 1 && x < box.x + box.width - 1 && y > box.y + 1 && y < box.y + box.height - 1);
  const paths = Array.from(svg.matchAll(/class="line" d="([^"]+)"/g), ([, path]) => path);
  return paths.filter((path) => {
    const pieces = path
      .split(/[MLQC]/)
      .slice(1)
      .map((piece) => piece.match(/\S+ \S+/g).map((pair) => pair.split(" ").map(Number)));
    return pieces
      .slice(1)
      .some((piece, index) =>
        Array.from({ length: 40 }, (_, step) => pointOn([pieces[index].at(-1), ...piece], step / 40)).some(isCovered),
      );
  });
}
