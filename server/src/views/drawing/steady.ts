// A fresh automatic layout can differ wholly after the smallest edit, so a redrawing starts from the last one.
import type { Point } from "../../graph/model";
import type { Box, Link } from "./boxes";
import { putNear } from "./geometry";

/** Where a box was drawn. */
export interface Remembered extends Point {
  key: string;
}

/** More new or removed nodes than this were not typed, and deserve a fresh layout. */
const MAX_TYPED = 3;

export function remember(boxes: readonly Box[]): Remembered[] {
  return boxes.map(({ key, x, y }) => ({ key, x, y }));
}

/** Whether the boxes are those of the last picture, give or take what one can type in a moment. */
export function isAlmostSame(boxes: readonly Box[], remembered: readonly Remembered[]): boolean {
  const keys = new Set(remembered.map(({ key }) => key));
  const added = boxes.filter(({ key, role }) => role !== "missing" && !keys.has(key)).length;
  return added <= MAX_TYPED && remembered.length - boxes.length <= MAX_TYPED;
}

/** Where each box was last time. A node whose id is being typed is known by its place in the list. */
export function recall(boxes: readonly Box[], remembered: readonly Remembered[] = []): (Point | undefined)[] {
  const byKey = new Map(remembered.map((each) => [each.key, each]));
  const keys = new Set(boxes.map(({ key }) => key));
  return boxes.map(({ key }, index) => {
    const inPlace = remembered[index];
    if (inPlace?.key === key) return inPlace;
    return byKey.get(key) ?? (inPlace && !keys.has(inPlace.key) ? inPlace : undefined);
  });
}

/** Leaves siblings where they were, and fits new ones in beside their neighbours. False: too much has changed. */
export function keepPrevious(boxes: readonly Box[], links: readonly Link[], gap: Point, flow: keyof Point): boolean {
  const real = boxes.filter(({ role }) => role !== "missing");
  const added = real.filter(({ previous }) => !previous).length;
  if (added * 2 >= real.length) return false;

  const placed = new Set<Box>();
  const known = boxes.filter(({ previous }) => previous).sort((a, b) => a.previous!.y - b.previous!.y);
  for (const box of known) putNear(box, box.previous!, placed, gap);
  for (const box of boxes) {
    if (placed.has(box)) continue;
    putNear(box, besideNeighbour(box, links, placed, gap, flow) ?? known[0]!, placed, gap);
  }
  return true;
}

/** The point after a placed box that leads to this one, or before one that it leads to. */
export function besideNeighbour(
  box: Box,
  links: readonly Link[],
  placed: ReadonlySet<Box>,
  gap: Point,
  flow: keyof Point,
): Point | undefined {
  const extent = flow === "x" ? "width" : "height";
  for (const [source, target] of links) {
    if (target === box && placed.has(source))
      return { x: source.x, y: source.y, [flow]: source[flow] + source[extent] + gap[flow] };
    if (source === box && placed.has(target))
      return { x: target.x, y: target.y, [flow]: target[flow] - box[extent] - gap[flow] };
  }
  return undefined;
}
