import type { Point } from "../../graph/model";

export interface Size {
  width: number;
  height: number;
}

export type Rect = Point & Size;

/** The least room between two cards. Wires need more of it than rows do. */
export const GAP: Point = { x: 56, y: 24 };

export function rectOf({ x, y, width, height }: Rect): Rect {
  return { x, y, width, height };
}

export function distance(a: Point, b: Point): number {
  return Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2);
}

/** Whether the line from `a` to `b` enters a rectangle that is grown by `margin`. */
export function crosses(a: Point, b: Point, { x, y, width, height }: Rect, margin: number): boolean {
  // They are apart if an axis of the rectangle, or the line's normal, separates them.
  const halfWidth = width / 2 + margin;
  const halfHeight = height / 2 + margin;
  const dx = (b.x - a.x) / 2;
  const dy = (b.y - a.y) / 2;
  const apartX = a.x + dx - x - width / 2;
  const apartY = a.y + dy - y - height / 2;
  return (
    Math.abs(apartX) < halfWidth + Math.abs(dx) &&
    Math.abs(apartY) < halfHeight + Math.abs(dy) &&
    Math.abs(apartX * dy - apartY * dx) < halfWidth * Math.abs(dy) + halfHeight * Math.abs(dx)
  );
}

/** Moves the rectangles together so that their top left corner is at `origin`, and gives the room they take. */
export function moveTo(rects: readonly Rect[], origin: Point): Size {
  const left = rects.reduce((least, { x }) => Math.min(least, x), Infinity);
  const top = rects.reduce((least, { y }) => Math.min(least, y), Infinity);
  const size = { width: 0, height: 0 };
  for (const rect of rects) {
    const [x, y] = [Math.round(rect.x - left), Math.round(rect.y - top)];
    size.width = Math.max(size.width, x + rect.width);
    size.height = Math.max(size.height, y + rect.height);
    rect.x = origin.x + x;
    rect.y = origin.y + y;
  }
  return size;
}

/** Adds a rectangle to those that are placed, in the first free place at or below a point. */
export function putNear<T extends Rect>(rect: T, { x, y }: Point, placed: Set<T>, gap: Point): void {
  const column: Rect[] = [];
  const aside = Math.min(gap.x, gap.y) / 2;
  for (const other of placed) {
    if (other.x < x + rect.width + aside && x < other.x + other.width + aside) column.push(other);
  }
  // Half the gap will do, so that a card can grow a little without pushing the next.
  for (const other of column.sort((a, b) => a.y - b.y)) {
    const bottom = other.y + other.height;
    if (other.y < y + rect.height + gap.y / 2 && y < bottom + gap.y / 2) y = bottom + gap.y;
  }
  placed.add(Object.assign(rect, { x, y }));
}

const SCREEN_SHAPE = 16 / 10;

/** Sets blocks of rectangles in rows, like words. Without a `width`, the whole is about the shape of a screen. */
export function packBlocks(blocks: readonly (readonly Rect[])[], gap: number, width?: number): void {
  const sizes = blocks.map((block) => moveTo(block, { x: 0, y: 0 }));
  const area = sizes.reduce((sum, size) => sum + (size.width + gap) * (size.height + gap), 0);
  const limit = sizes.reduce((most, size) => Math.max(most, size.width), width ?? Math.sqrt(area * SCREEN_SHAPE));
  let next = { x: 0, y: 0 };
  let bottom = 0;
  sizes.forEach((size, index) => {
    if (next.x + size.width > limit) next = { x: 0, y: bottom + gap };
    moveTo(blocks[index]!, next);
    bottom = Math.max(bottom, next.y + size.height);
    next.x += size.width + gap;
  });
}
