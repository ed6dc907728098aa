// Gives every box its place: siblings by a layout, containers around their children, and graphs one under another.
import type { Point } from "../../graph/model";
import { groupBy } from "../../util/collections";
import type { Box, Link, Part } from "./boxes";
import { moveTo, type Rect, type Size } from "./geometry";

export interface Layout {
  /** Around the picture, and between its graphs. */
  margin: number;
  /** Inside a container or a subgraph's frame. */
  padding: number;
  /** Places siblings relative to each other. `inset` is the width that margins and containers take around them. */
  place(siblings: readonly Box[], links: readonly Link[], inset: number): void;
}

export interface Frame extends Rect {
  title: string;
}

const FRAME = { heading: 24, leastWidth: 320 };

export function arrange(parts: readonly Part[], layout: Layout): Size & { frames: Frame[] } {
  const { margin } = layout;
  const whole = { width: 0, height: margin, frames: [] as Frame[] };
  for (const part of parts) {
    const [padding, heading] = part.frame === undefined ? [0, 0] : [layout.padding, FRAME.heading];
    const inside = arrangeGraph(part, layout, { x: margin + padding, y: whole.height + padding + heading });
    const hasHeading = part.frame !== undefined || part.boxes.length === 0;
    const width = Math.max(inside.width + 2 * padding, hasHeading ? FRAME.leastWidth : 0);
    const height = inside.height + 2 * padding + heading;
    if (part.frame !== undefined) whole.frames.push({ title: part.frame, x: margin, y: whole.height, width, height });
    whole.width = Math.max(whole.width, width + 2 * margin);
    whole.height += height + margin;
  }
  return parts.length > 0 ? whole : { ...whole, width: FRAME.leastWidth, height: 2 * margin };
}

function arrangeGraph({ boxes, wires }: Part, layout: Layout, origin: Point): Size {
  const { padding } = layout;
  const childrenOf = groupBy(boxes, (box) => box.parent ?? null);
  const siblings = wires.map(({ source, target }) => asSiblings(source.box, target.box));
  const linksIn = groupBy(siblings, ([source]) => source.parent ?? null);
  const outerFirst = boxes.toSorted((a, b) => a.depth - b.depth);

  for (const container of outerFirst.toReversed()) {
    const children = childrenOf.get(container);
    if (!children) continue;
    layout.place(children, linksIn.get(container) ?? [], 2 * (origin.x + (container.depth + 1) * padding));
    const inside = moveTo(children, { x: padding, y: container.height + padding });
    container.width = Math.max(container.width, inside.width + 2 * padding);
    container.height += inside.height + 2 * padding;
  }
  const outermost = childrenOf.get(null) ?? [];
  layout.place(outermost, linksIn.get(null) ?? [], 2 * origin.x);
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
