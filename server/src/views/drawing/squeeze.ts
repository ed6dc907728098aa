// Dagre has no limit on width, and spends much of it on keeping wires straight.
import type { Point } from "../../graph/model";
import { groupBy } from "../../util/collections";
import { moveTo, type Rect } from "./geometry";

export interface Widths {
  /** Exceeded only to keep a row whole. */
  wanted: number;
  /** A row that is longer is folded. */
  most: number;
}

/** Narrows a layout that runs from top to bottom. Its rows stay, and so does the order in each. */
export function squeeze(cards: readonly Rect[], gap: Point, { wanted, most }: Widths): void {
  const natural = moveTo(cards, { x: 0, y: 0 }).width;
  const lengthOf = (row: readonly Rect[]): number => row.reduce((sum, { width }) => sum + width + gap.x, -gap.x);
  const middleOf = ({ y, height }: Rect): number => Math.round(y + height / 2);
  const ranks = groupBy(
    cards.toSorted((a, b) => middleOf(a) - middleOf(b) || a.x - b.x),
    middleOf,
  );
  const rows = [...ranks.values()].flatMap((rank) => fold(rank, (row) => lengthOf(row) <= most));
  const width = Math.max(Math.min(natural, wanted), ...rows.map(lengthOf));

  let y = 0;
  for (const row of rows) {
    let left = 0;
    for (const [index, card] of row.entries()) {
      const share = natural > card.width ? card.x / (natural - card.width) : 0.5;
      card.x = Math.min(Math.max(share * (width - card.width), left), width - lengthOf(row.slice(index)));
      card.y = y;
      left = card.x + card.width + gap.x;
    }
    y += Math.max(...row.map(({ height }) => height)) + gap.y;
  }
}

/** Deals the cards in turn to as few rows as will hold them, so that each stays near its own part of the picture. */
function fold(rank: readonly Rect[], fits: (row: readonly Rect[]) => boolean): Rect[][] {
  for (let count = 1; ; count++) {
    const rows = Array.from({ length: count }, (_, row) => rank.filter((_, index) => index % count === row));
    if (rows.every((row) => row.length === 1 || fits(row))) return rows;
  }
}
