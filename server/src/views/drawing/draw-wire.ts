import type { Point, Side } from "../../graph/model";
import { drawBadges, drawChange, drawTooltip, isFaded } from "./badges";
import type { Wire, WireEnd } from "./boxes";
import { curveBetween, type Line, roundedLine } from "./curves";
import { hueOf, rowMiddle } from "./draw-node";
import { classes, element } from "./markup";
import type { Router, Terminal } from "./routing";
import type { Scene } from "./scene";

const ARROW = { length: 8, halfWidth: 4 };
const PORT_RADIUS = 4;

/** The wire, and its badges, which go on top of the cards. */
export function drawWire(
  wire: Wire,
  index: number,
  router: Router,
  { runsDown: allRunDown, isComparison, level }: Scene,
): [wire: string, badges: string] {
  const { edge, source, target } = wire;
  const [from, to] = allRunDown || runsDown(wire) ? verticalEnds(wire) : horizontalEnds(wire);
  const curve = curveBetween(from, to);
  const detour = router.detour(from, to, curve.points);
  const line = detour ? roundedLine(detour) : curve;

  // A leftover field says nothing about the connection, and a Full file has one on every edge.
  const findings = wire.findings.filter((finding) => !isFaded(finding));
  const dangles = !source.box.node || !target.box.node;
  const isFaulty = dangles || findings.some(({ severity }) => severity === "error");
  const kind = classes(
    "edge",
    isComparison ? wire.remark?.change : isFaulty ? "faulty" : hueOf(source.box),
    dangles && "dangling",
    (edge.inert === true || edge.aside === "unfollowed") && "inert",
    edge.aside === "serves" && "serves",
  );
  const tooltip = drawTooltip(describeWire(wire), wire);
  const shapes =
    element("path", { class: "reach", d: line.path }) +
    element("path", { class: "line", d: line.path }) +
    element("path", { class: "arrow", d: arrowAt(to) });
  const middle = middleOf(line);
  // The overview has no room to mark a wire that only came or went with its node.
  const isImplied =
    level === "overview" && [source, target].some(({ box }) => box.remark && box.remark.change !== "changed");
  const badges =
    drawBadges(findings, { x: middle.x + 14, y: middle.y }) +
    drawChange(isImplied ? undefined : wire.remark, { x: middle.x - 9, y: middle.y }, false);
  return [
    element("g", { class: kind, "data-edge": index }, tooltip + shapes),
    badges && element("g", { "data-edge": index }, tooltip + badges),
  ];
}

export function describeWire({ source, target }: Wire): string {
  return `${source.description} → ${target.description}`;
}

/** Without ports to hold it to the sides, a wire to a card underneath goes from bottom to top. */
function runsDown({ edge, source, target }: Wire): boolean {
  const [from, to] = [source.box, target.box];
  const isPortless = source.handle === undefined && target.handle === undefined;
  return (
    isPortless &&
    to.y > from.y + from.height &&
    (edge.owns === true || edge.aside === "serves" || to.x < from.x + from.width)
  );
}

function horizontalEnds({ source, target }: Wire): [Terminal, Terminal] {
  const tip = target.box.x - (target.handle === undefined ? 0 : PORT_RADIUS);
  return [
    { x: source.box.x + source.box.width, y: heightOf(source, "source"), away: { x: 1, y: 0 }, card: source.box },
    { x: tip - ARROW.length, y: heightOf(target, "target"), away: { x: -1, y: 0 }, card: target.box },
  ];
}

function verticalEnds({ source: { box: upper }, target: { box: lower } }: Wire): [Terminal, Terminal] {
  return [
    { x: upper.x + upper.width / 2, y: upper.y + upper.height, away: { x: 0, y: 1 }, card: upper },
    { x: lower.x + lower.width / 2, y: lower.y - ARROW.length, away: { x: 0, y: -1 }, card: lower },
  ];
}

function heightOf({ box: { card, y }, handle }: WireEnd, side: Side): number {
  const key = side === "source" ? "output" : "input";
  const row = handle === undefined ? -1 : card.rows.findIndex((each) => each[key]?.handle === handle);
  return y + (row < 0 ? card.headerHeight / 2 : rowMiddle(card, row));
}

function arrowAt({ x, y, away }: Terminal): string {
  const { length, halfWidth } = ARROW;
  return away.x === 0
    ? `M${x} ${y}h${halfWidth}l${-halfWidth} ${length}l${-halfWidth} ${-length}z`
    : `M${x} ${y}v${halfWidth}l${length} ${-halfWidth}l${-length} ${-halfWidth}z`;
}

function middleOf({ points }: Line): Point {
  const [a, b] = [points[(points.length - 1) >> 1]!, points[points.length >> 1]!];
  return { x: Math.round((a.x + b.x) / 2), y: Math.round((a.y + b.y) / 2) };
}
