// A node of the overview: its title, and nothing else.
import type { Box } from "./boxes";
import { BOLD, type Card, FONT } from "./card";
import { fit, widthOf, wrap } from "./measure";

export const TITLE_LINE_HEIGHT = 14;
export const TITLE_PADDING = 6;
export const LEAST_TITLE_HEIGHT = 2 * TITLE_LINE_HEIGHT + TITLE_PADDING;

/** One width for all, so that a title can be typed without moving its neighbours. */
const WIDTH = 110;
const MAX_LINES = 4;
const MEASURE = FONT.overview * BOLD;

/** What the applications call a note that its author has not named. */
const UNNAMED_NOTE = /^(?:sticky|markdown)? ?note$/i;

export function titleCardOf(box: Box, holdsOthers: boolean): Card {
  const name = nameOf(box);
  const width = holdsOthers ? Math.min(widthOf(name, MEASURE) + 2 * TITLE_PADDING, 2 * WIDTH) : WIDTH;
  const needed = Math.max(titleLines(name, width).length, 1) * TITLE_LINE_HEIGHT + TITLE_PADDING;
  const height = holdsOthers ? needed : Math.max(needed, LEAST_TITLE_HEIGHT);
  return { name, title: name, type: "", rows: [], headerHeight: height, width, height };
}

function nameOf({ role, card: { name, rows } }: Box): string {
  if (role !== "note" || !UNNAMED_NOTE.test(name)) return name;
  const opening = rows.map(({ text }) => text).join(" ");
  return fit(opening.replace(/^[#* ]+/, ""), MEASURE, 1.4 * WIDTH) || name;
}

export function titleLines(name: string, width: number): string[] {
  return wrap(name, MEASURE, width - 2 * TITLE_PADDING, MAX_LINES);
}
