import type { Point } from "../../graph/model";
import { groupBy, repeats } from "../../util/collections";
import { layOut } from "./auto-layout";
import type { Box, Wire } from "./boxes";
import { GAP, moveTo, type Size } from "./geometry";
import { keepPositions } from "./own-positions";

type Link = readonly [source: Box, target: Box];

const CONTAINER_PADDING = 24;

/** Placing a missing node beside its neighbour looks at every card, so it is done for a few only. */
const MAX_BESIDE = 100;

const isMissing = (box: Box): boolean => box.role === "missing";

/** Gives the boxes of one graph their places, from `origin` on, and containers their sizes. */
export function arrange(boxes: readonly Box[], wires: readonly Wire[], origin: Point): Size {
  const childrenOf = groupBy(boxes, (box) => box.parent ?? null);
  const siblings = wires.map(({ source, target }) => asSiblings(source.box, target.box));
  const linksIn = groupBy(siblings, ([source]) => source.parent ?? null);
  const outerFirst = boxes.toSorted((a, b) => a.depth - b.depth);

  for (const container of outerFirst.toReversed()) {
    const children = childrenOf.get(container);
    if (!children) continue;
    arrangeSiblings(children, linksIn.get(container) ?? []);
    const inside = moveTo(children, { x: CONTAINER_PADDING, y: container.height + CONTAINER_PADDING });
    container.width = Math.max(container.width, inside.width + 2 * CONTAINER_PADDING);
    container.height += inside.height + 2 * CONTAINER_PADDING;
  }
  const outermost = childrenOf.get(null) ?? [];
  arrangeSiblings(outermost, linksIn.get(null) ?? []);
  const size = moveTo(outermost, origin);
  for (const box of outerFirst) {
    box.x += box.parent?.x ?? 0;
    box.y += box.parent?.y ?? 0;
  }
  return size;
}

/** A wire that crosses the side of a container counts as a wire to that container. */
function asSiblings(source: Box, target: Box): Link {
  while (source.parent !== target.parent) {
    if (source.depth > target.depth) source = source.parent!;
    else target = target.parent!;
  }
  return [source, target];
}

function arrangeSiblings(boxes: readonly Box[], links: readonly Link[]): void {
  const stacked = new Set(
    repeats(boxes, ({ position }) => position && `${position.x} ${position.y}`).map(([box]) => box),
  );
  const placed = new Set(boxes.filter((box) => box.position && !stacked.has(box)));
  const isMostlyPlaced = placed.size * 2 > boxes.filter((box) => !isMissing(box)).length;
  if (!isMostlyPlaced || !keepPositions([...placed], links)) return layOut(boxes, links);

  // One new node must not rearrange the rest: those without a place of their own go underneath.
  const loose = links.filter(([source, target]) => isMissing(source) !== isMissing(target)).slice(0, MAX_BESIDE);
  for (const [source, target] of loose) {
    if (isMissing(target) && placed.has(source))
      putBeside(target, source.x + source.width + 1.5 * GAP.x, source.y, placed);
    if (isMissing(source) && placed.has(target))
      putBeside(source, target.x - source.width - 1.5 * GAP.x, target.y, placed);
  }
  const { height } = moveTo([...placed], { x: 0, y: 0 });
  const rest = boxes.filter((box) => !placed.has(box));
  layOut(rest, links);
  moveTo(rest, { x: 0, y: height + 2 * GAP.y });
}

/** Takes the first free place at or below a point. */
function putBeside(box: Box, x: number, y: number, placed: Set<Box>): void {
  if (placed.has(box)) return;
  const column = [...placed].filter((other) => other.x < x + box.width + GAP.y && x < other.x + other.width + GAP.y);
  for (const other of column.sort((a, b) => a.y - b.y)) {
    if (other.y < y + box.height + GAP.y) y = Math.max(y, other.y + other.height + GAP.y);
  }
  placed.add(Object.assign(box, { x, y }));
}
