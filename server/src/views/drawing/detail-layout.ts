import type { Point } from "../../graph/model";
import { repeats } from "../../util/collections";
import type { Layout } from "./arrange";
import { layOutAcross } from "./auto-layout";
import type { Box, Link } from "./boxes";
import { GAP, moveTo, putNear } from "./geometry";
import { keepPositions } from "./own-positions";
import { besideNeighbour, keepPrevious } from "./steady";

/** Placing a missing node beside its neighbour looks at every card, so it is done for a few only. */
const MAX_BESIDE = 100;

/** Nodes in one square of this size hide each other, so nobody chose their positions. */
const HEAP = 20;

const isMissing = (box: Box): boolean => box.role === "missing";
const squareOf = ({ x, y }: Point): string => `${Math.round(x / HEAP)} ${Math.round(y / HEAP)}`;

/** The file's own arrangement where it has one, and otherwise from left to right. */
export const DETAIL_LAYOUT: Layout = { margin: 24, padding: 20, place };

function place(boxes: readonly Box[], links: readonly Link[]): void {
  const heaped = new Set(repeats(boxes, ({ position }) => position && squareOf(position)).map(([box]) => box));
  const placed = new Set(boxes.filter((box) => box.position && !heaped.has(box)));
  if (placed.size * 2 <= boxes.filter((box) => !isMissing(box)).length) {
    for (const box of boxes) box.position = undefined;
    if (!keepPrevious(boxes, links, GAP, "x")) layOutAcross(boxes, links);
    return;
  }
  keepPositions([...placed], links, GAP);

  // One new node must not rearrange the rest: those without a place of their own go underneath.
  for (const box of boxes.filter(isMissing).slice(0, MAX_BESIDE)) {
    const beside = besideNeighbour(box, links, placed, GAP, "x");
    if (beside) putNear(box, beside, placed, GAP);
  }
  const { height } = moveTo([...placed], { x: 0, y: 0 });
  const rest = boxes.filter((box) => !placed.has(box));
  layOutAcross(rest, links);
  moveTo(rest, { x: 0, y: height + 2 * GAP.y });
}
