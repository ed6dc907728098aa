import type { Point, Side } from "../../graph/model";
import { drawBadges, drawTooltip } from "./badges";
import type { Wire, WireEnd } from "./boxes";
import { hueOf, rowMiddle } from "./draw-node";
import { GAP } from "./geometry";
import { classes, element } from "./markup";

/** A cubic Bézier curve. */
type Curve = [Point, Point, Point, Point];

const ARROW = { length: 8, halfWidth: 4 };

/** The wire, and its badges, which go on top of the cards that the wire may pass under. */
export function drawWire(wire: Wire, index: number): [wire: string, badges: string] {
  const { edge, source, target } = wire;
  const hangs = runsDown(wire);
  const curve = hangs ? hangingCurve(wire) : flowingCurve(wire);
  const [start, first, second, end] = curve.map(({ x, y }) => `${Math.round(x)} ${Math.round(y)}`);
  const d = `M${start}C${first} ${second} ${end}`;
  const { length, halfWidth } = ARROW;
  const arrow = hangs
    ? `M${end}h${halfWidth}l${-halfWidth} ${length}l${-halfWidth} ${-length}z`
    : `M${end}v${halfWidth}l${length} ${-halfWidth}l${-length} ${-halfWidth}z`;

  // A leftover field says nothing about the connection, and a Full file has one on every edge.
  const issues = wire.issues.filter(({ rule }) => !rule.fades);
  const dangles = !source.box.node || !target.box.node;
  const isFaulty = dangles || issues.some(({ severity }) => severity === "error");
  const kind = classes("edge", isFaulty ? "faulty" : hueOf(source.box), dangles && "dangling", edge.inert && "inert");
  const tooltip = drawTooltip(`${source.box.id} → ${target.box.id}`, wire.issues);
  const shapes =
    element("path", { class: "reach", d }) +
    element("path", { class: "line", d }) +
    element("path", { class: "arrow", d: arrow });
  const middle = middleOf(curve);
  const badges = drawBadges(issues, { x: middle.x + 14, y: middle.y });
  return [
    element("g", { class: kind, "data-edge": index }, tooltip + shapes),
    badges && element("g", { "data-edge": index }, tooltip + badges),
  ];
}

/** Without ports to hold it to the sides, a wire to a card underneath goes from bottom to top. */
function runsDown({ edge, source, target }: Wire): boolean {
  const [from, to] = [source.box, target.box];
  const isPortless = source.handle === undefined && target.handle === undefined;
  return isPortless && to.y > from.y + from.height && (edge.owns === true || to.x < from.x + from.width + GAP.x);
}

function flowingCurve({ source, target }: Wire): Curve {
  const start = { x: source.box.x + source.box.width, y: heightOf(source, "source") };
  const end = { x: target.box.x - ARROW.length - (target.handle === undefined ? 0 : 4), y: heightOf(target, "target") };
  const run = end.x - start.x;
  const reach = run > 0 ? Math.max(run / 2, 28) : Math.min(70 - run / 6, 110);
  // A wire that turns back at the same height would hide behind its own cards.
  const lift = run < 0 && Math.abs(end.y - start.y) < 60 ? (Math.min(start.y - source.box.y, 90) + 24) / 0.75 : 0;
  return [start, { x: start.x + reach, y: start.y - lift }, { x: end.x - reach, y: end.y - lift }, end];
}

function hangingCurve({ source: { box: owner }, target: { box: owned } }: Wire): Curve {
  const start = { x: owner.x + owner.width / 2, y: owner.y + owner.height };
  const end = { x: owned.x + owned.width / 2, y: owned.y - ARROW.length };
  const y = (start.y + end.y) / 2;
  return [start, { x: start.x, y }, { x: end.x, y }, end];
}

function heightOf({ box: { card, y }, handle }: WireEnd, side: Side): number {
  const key = side === "source" ? "output" : "input";
  const row = handle === undefined ? -1 : card.rows.findIndex((each) => each[key]?.handle === handle);
  return y + (row < 0 ? card.headerHeight / 2 : rowMiddle(card, row));
}

function middleOf([a, b, c, d]: Curve): Point {
  const along = (axis: keyof Point): number => Math.round((a[axis] + 3 * b[axis] + 3 * c[axis] + d[axis]) / 8);
  return { x: along("x"), y: along("y") };
}
