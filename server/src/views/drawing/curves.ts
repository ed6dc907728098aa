import type { Point } from "../../graph/model";
import { distance } from "./geometry";
import type { Terminal } from "./routing";

export interface Line {
  /** SVG path data. */
  path: string;
  /** Joined by straight lines, they come close to the path. */
  points: readonly Point[];
}

const SAMPLES = 16;

/** How far a rounded turn may stray from its corner, towards the card that it avoids. */
const MAX_CUT = 7;

const written = ({ x, y }: Point): string => `${Math.round(x)} ${Math.round(y)}`;

function between(a: Point, b: Point, share: number): Point {
  return { x: a.x + (b.x - a.x) * share, y: a.y + (b.y - a.y) * share };
}

/** One Bézier curve, which leaves and arrives at right angles to the cards. */
export function curveBetween(from: Terminal, to: Terminal): Line {
  const run = (to.x - from.x) * from.away.x + (to.y - from.y) * from.away.y;
  const reach = run > 0 ? Math.max(run / 2, Math.min(run, 28) * from.away.x) : Math.min(70 - run / 6, 110);
  const [first, second] = [from, to].map(({ x, y, away }) => ({ x: x + away.x * reach, y: y + away.y * reach }));
  const points = Array.from({ length: SAMPLES + 1 }, (_, index) => {
    const share = index / SAMPLES;
    const [a, b, c] = [between(from, first!, share), between(first!, second!, share), between(second!, to, share)];
    return between(between(a, b, share), between(b, c, share), share);
  });
  return { path: `M${written(from)}C${written(first!)} ${written(second!)} ${written(to)}`, points };
}

/** Straight lines through the points, with each turn as wide as it can be. */
export function roundedLine(points: readonly Point[]): Line {
  const last = points.length - 1;
  const turns = points.slice(1, -1).map((corner, index) => {
    const [before, after] = [points[index]!, points[index + 2]!];
    const [arriving, leaving] = [distance(before, corner) || 1, distance(corner, after) || 1];
    // Of a turn with a radius of one.
    const cut =
      distance(corner, between(between(corner, before, 1 / arriving), between(corner, after, 1 / leaving), 0.5)) / 2;
    // A stretch between two turns is shared by them.
    const [roomBefore, roomAfter] = [index === 0 ? arriving : arriving / 2, index + 2 === last ? leaving : leaving / 2];
    const start = between(corner, before, Math.min(roomBefore, MAX_CUT / cut) / arriving);
    const end = between(corner, after, Math.min(roomAfter, MAX_CUT / cut) / leaving);
    return `L${written(start)}Q${written(corner)} ${written(end)}`;
  });
  return { path: `M${written(points[0]!)}${turns.join("")}L${written(points[last]!)}`, points };
}
