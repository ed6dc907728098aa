// Cards are not the size of the application's own nodes, so the file's positions are stretched or shrunk to suit them.
import type { Point } from "../../graph/model";
import { GAP, type Rect, type Size } from "./geometry";

export interface Positioned extends Rect {
  position?: Point;
}

/** Coarse steps keep the picture still while a value is typed. */
const STEP = 0.05;
const LEAST: Point = { x: 0.5, y: 0.25 };
const MOST: Point = { x: 2, y: 2.5 };

/** Beyond this many near pairs for each card, they are a heap that no scale separates. */
const MAX_NEIGHBOURS = 100;

/** Two cards that could touch: the scale that parts them along each axis. Either is enough. */
type Parting = Point;

/** Places cards, which all have a position, in the file's arrangement. False: they collide at any sensible scale. */
export function keepPositions<T extends Positioned>(cards: readonly T[], links: readonly (readonly [T, T])[]): boolean {
  const partings = partingsOf(cards);
  if (!partings) return false;
  let best: Point | undefined;
  for (let x = roundUp(leastForWires(links)); x <= MOST.x; x += STEP) {
    const y = roundUp(partings.reduce((most, pair) => (pair.x > x ? Math.max(most, pair.y) : most), LEAST.y));
    if (y <= MOST.y && (!best || x + y < best.x + best.y)) best = { x, y };
  }
  if (!best) return false;
  for (const card of cards) {
    card.x = card.position!.x * best.x;
    card.y = card.position!.y * best.y;
  }
  closeGaps(cards, "x", "width");
  closeGaps(cards, "y", "height");
  return true;
}

/** Narrows the empty bands that cross the whole picture, which the scale for its tightest spot leaves elsewhere. */
function closeGaps(cards: readonly Rect[], axis: keyof Point, extent: keyof Size): void {
  let reached: number | undefined;
  let closed = 0;
  for (const card of cards.toSorted((a, b) => a[axis] - b[axis])) {
    closed += Math.max(card[axis] - (reached ?? card[axis]) - 2 * GAP[axis], 0);
    reached = Math.max(reached ?? -Infinity, card[axis] + card[extent]);
    card[axis] -= closed;
  }
}

function roundUp(scale: number): number {
  return Math.ceil(scale / STEP) * STEP;
}

/** A wire that runs clearly from left to right in the file must still do so. */
function leastForWires(links: readonly (readonly [Positioned, Positioned])[]): number {
  return links.reduce((least, [source, target]) => {
    const run = source.position && target.position ? target.position.x - source.position.x : 0;
    return run > source.width ? Math.max(least, (source.width + 1.5 * GAP.x) / run) : least;
  }, LEAST.x);
}

/** Sweeps along the axis on which the cards are more spread out. */
function partingsOf(cards: readonly Positioned[]): Parting[] | undefined {
  const spread = (axis: keyof Point): number =>
    new Set(cards.map(({ position }) => Math.round(position![axis] / 200))).size;
  const axis = spread("x") > spread("y") ? "x" : "y";
  const sorted = cards.toSorted((a, b) => a.position![axis] - b.position![axis]);
  const partings: Parting[] = [];
  for (const [index, card] of sorted.entries()) {
    for (let next = index + 1; next < sorted.length; next++) {
      const parting = partingOf(card, sorted[next]!);
      if (parting[axis] <= LEAST[axis]) break;
      if (parting.x > LEAST.x && parting.y > LEAST.y) partings.push(parting);
    }
    if (partings.length > cards.length * MAX_NEIGHBOURS) return undefined;
  }
  return partings;
}

function partingOf(a: Positioned, b: Positioned): Parting {
  const dx = b.position!.x - a.position!.x;
  const dy = b.position!.y - a.position!.y;
  return {
    x: ((dx < 0 ? b : a).width + GAP.x / 2) / Math.abs(dx),
    y: ((dy < 0 ? b : a).height + GAP.y) / Math.abs(dy),
  };
}
