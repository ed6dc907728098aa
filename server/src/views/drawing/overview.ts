// The graph as titles alone, laid out so that they can be read in the room that there is.
import type { Point } from "../../graph/model";
import { arrange, type Layout } from "./arrange";
import { layOutDown } from "./auto-layout";
import type { Box, Part, WireEnd } from "./boxes";
import { LEAST_SCALE } from "./card";
import type { Size } from "./geometry";
import { keepPositions } from "./own-positions";
import type { Scene } from "./scene";
import { keepPrevious, recall, type Remembered } from "./steady";
import { LEAST_TITLE_HEIGHT, titleCardOf } from "./title-card";

export interface PreviousOverview {
  runsDown: boolean;
  boxes: Remembered[];
}

const SPACING = { margin: 14, padding: 10 };
const GAP_ACROSS: Point = { x: 30, y: 20 };
const GAP_DOWN: Point = { x: 20, y: 26 };

/** Height to spare goes between the rows, up to this, where it makes the wires easier to follow. */
const MAX_ROW_GAP = 48;

/** No layout fits more than this many on a screen, so they may as well keep their arrangement. */
const MAX_TURNED = 200;

/** Keeps the arrangement of the details if that fits. Most workflows are wide and half a window is tall, though. */
export function overviewOf(details: Scene, room: Size, previous?: PreviousOverview): Scene {
  if (previous) return layOutTitles(details, previous.runsDown ? downLayout(room) : ACROSS_LAYOUT, previous.boxes);
  const across = layOutTitles(details, ACROSS_LAYOUT);
  if (shareInView(across, room) === 1 || details.boxes.length > MAX_TURNED) return across;
  const down = layOutTitles(details, downLayout(room));
  if (shareInView(down, room) < shareInView(across, room)) return across;
  if (down.height >= room.height) return down;
  const rowGap = GAP_DOWN.y + Math.floor((LEAST_TITLE_HEIGHT + GAP_DOWN.y) * (room.height / down.height - 1));
  return layOutTitles(details, downLayout(room, Math.min(rowGap, MAX_ROW_GAP)));
}

/** At the least readable scale. Width counts twice, because scrolling sideways is the more trouble. */
function shareInView({ width, height }: Size, room: Size): number {
  const share = (length: number, available: number): number => Math.min(available / LEAST_SCALE.overview / length, 1);
  return share(width, room.width) ** 2 * share(height, room.height);
}

function layOutTitles(details: Scene, layout: Layout, remembered?: readonly Remembered[]): Scene {
  const runsDown = layout !== ACROSS_LAYOUT;
  const recalled = recall(details.boxes, remembered);
  const containers = new Set(details.boxes.map(({ parent }) => parent));
  const boxes = details.boxes.map((box): Box => {
    const card = titleCardOf(box, containers.has(box));
    // An edit to a position must show where the file's arrangement is kept.
    const previous = runsDown || !box.position ? recalled[box.index] : undefined;
    return { ...box, card, width: card.width, height: card.height, position: box, ownSize: box, previous };
  });
  for (const box of boxes) box.parent &&= boxes[box.parent.index];
  const endOf = ({ box, description }: WireEnd): WireEnd => ({ box: boxes[box.index]!, description });
  const parts = details.parts.map((part): Part => ({
    ...part,
    boxes: part.boxes.map(({ index }) => boxes[index]!),
    wires: part.wires.map((wire) => ({ ...wire, source: endOf(wire.source), target: endOf(wire.target) })),
  }));
  const size = arrange(parts, layout);
  return { ...details, ...size, level: "overview", runsDown, parts, boxes, wires: parts.flatMap(({ wires }) => wires) };
}

const ACROSS_LAYOUT: Layout = {
  ...SPACING,
  place(boxes, links) {
    if (!keepPrevious(boxes, links, GAP_ACROSS, "x")) keepPositions(boxes, links, GAP_ACROSS);
  },
};

function downLayout({ width }: Size, rowGap = GAP_DOWN.y): Layout {
  return {
    ...SPACING,
    place(boxes, links, inset) {
      const widths = { wanted: width - inset, most: Math.floor(width / LEAST_SCALE.overview) - inset };
      if (!keepPrevious(boxes, links, GAP_DOWN, "y")) layOutDown(boxes, links, { ...GAP_DOWN, y: rowGap }, widths);
    },
  };
}
