// Cards are not the size of the application's own nodes, so the file's positions give only their order on each axis.
import type { Point } from "../../graph/model";
import { groupBy } from "../../util/collections";
import type { Rect, Size } from "./geometry";

export interface Positioned extends Rect {
  position?: Point;
  /** The room that it takes at `position`. */
  ownSize?: Size;
}

const USUAL_SIZE: Size = { width: 240, height: 120 };
const EXTENTS = { x: "width", y: "height" } as const;

/** Positions nearer than this were meant to be in line. */
const IN_LINE = 30;

/** The share of a node that another may cover and still count as coming after it. */
const TOLERATED_OVERLAP = 0.4;

/** Packs cards, which all have a position, as tightly as it can without changing their order on either axis. */
export function keepPositions<T extends Positioned>(
  cards: readonly T[],
  links: readonly (readonly [T, T])[],
  gap: Point,
): void {
  const linksFrom = groupBy(links, ([source]) => source);
  const leadsTo = (a: T, b: T): boolean => linksFrom.get(a)?.some(([, target]) => target === b) ?? false;
  const sharesColumn = (a: T, b: T): boolean => a.x < b.x + b.width + gap.x && b.x < a.x + a.width + gap.x;
  pack(cards, "x", gap.x, (a, b) => isLeftOf(a, b) && (sharesRow(a, b) || leadsTo(a, b)));
  pack(cards, "y", gap.y, (a, b) => sharesColumn(a, b) || (!sharesRow(a, b) && leadsTo(a, b)));
}

function isLeftOf(a: Positioned, b: Positioned): boolean {
  return b.position!.x - a.position!.x > (a.ownSize ?? USUAL_SIZE).width * (1 - TOLERATED_OVERLAP);
}

function sharesRow(a: Positioned, b: Positioned): boolean {
  const down = b.position!.y - a.position!.y;
  return Math.abs(down) < ((down > 0 ? a : b).ownSize ?? USUAL_SIZE).height;
}

/** Each card goes level with the one before it, or else just beyond the earlier ones that it must clear. */
function pack<T extends Positioned>(
  cards: readonly T[],
  axis: keyof Point,
  gap: number,
  mustClear: (earlier: T, later: T) => boolean,
): void {
  const extent = EXTENTS[axis];
  const longest = cards.reduce((most, card) => Math.max(most, card[extent]), 0);
  const sorted = cards.toSorted((a, b) => a.position![axis] - b.position![axis]);
  let lineStart = 0;
  let level = 0;
  sorted.forEach((card, index) => {
    const before = level;
    if (card.position![axis] - sorted[lineStart]!.position![axis] > IN_LINE) lineStart = index;
    for (let back = index - 1; back >= 0 && sorted[back]![axis] + longest + gap > before; back--) {
      const earlier = sorted[back]!;
      if (!mustClear(earlier, card)) continue;
      level = Math.max(level, earlier[axis] + earlier[extent] + gap);
      if (back >= lineStart) lineStart = index;
    }
    for (let member = level > before ? lineStart : index; member <= index; member++) sorted[member]![axis] = level;
  });
}
