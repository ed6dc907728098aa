import { graphlib, layout } from "@dagrejs/dagre";
import type { Point } from "../../graph/model";
import { groupBy } from "../../util/collections";
import { WIDTH } from "./card";
import { GAP, packBlocks, type Rect } from "./geometry";
import { squeeze, type Widths } from "./squeeze";

type Links<T> = readonly (readonly [T, T])[];

interface Style {
  dagre: { rankdir: "LR" | "TB"; nodesep: number; edgesep: number; ranksep: number };
  /** The room that is kept for each card of a small graph, so that it can grow while its text is typed. */
  leastWidth: number;
}

const ACROSS: Style = {
  dagre: { rankdir: "LR", nodesep: GAP.y + 6, edgesep: 12, ranksep: GAP.x + 8 },
  leastWidth: WIDTH.most,
};

/** Dagre recurses along chains, and slows down sharply with size and density, so it gets a piece at a time. */
const PIECE_SIZE = 80;
const MAX_LINKS_PER_CARD = 6;

/** Above this many cards and links, dagre's search for the fewest crossings would hold up typing. */
const MAX_CAREFUL = 300;

/** Places cards from left to right along their links. */
export function layOutAcross<T extends Rect>(cards: readonly T[], links: Links<T>): void {
  packBlocks(layOutPieces(cards, links, ACROSS), GAP.x);
}

/** Places cards from top to bottom along their links, within a width. */
export function layOutDown<T extends Rect>(cards: readonly T[], links: Links<T>, gap: Point, widths: Widths): void {
  const dagre = { rankdir: "TB", nodesep: gap.x, edgesep: 8, ranksep: gap.y } as const;
  const pieces = layOutPieces(cards, links, { dagre, leastWidth: 0 });
  for (const piece of pieces) squeeze(piece, gap, widths);
  packBlocks(pieces, gap.x, widths.wanted);
}

/** Lays out each connected piece by itself. Cards without a link come last. */
function layOutPieces<T extends Rect>(cards: readonly T[], links: Links<T>, style: Style): T[][] {
  const members = new Set(cards);
  const inner = links.filter(([source, target]) => source !== target && members.has(source) && members.has(target));
  const incoming = groupBy(inner, ([, target]) => target);
  const pieces = piecesOf(cards, inner);
  const hurried = cards.length + inner.length > MAX_CAREFUL;
  for (const piece of pieces) if (piece.length > 1) layOutPiece(piece, incoming, style, hurried);
  return pieces.sort((a, b) => Math.sign(b.length - 1) - Math.sign(a.length - 1));
}

/** The connected parts, with the large ones cut into runs of neighbours. */
function piecesOf<T>(cards: readonly T[], links: Links<T>): T[][] {
  const neighbours = groupBy([...links, ...links.map(([a, b]) => [b, a] as const)], ([from]) => from);
  const unseen = new Set(cards);
  const pieces: T[][] = [];
  for (const start of unseen) {
    unseen.delete(start);
    const part = [start];
    for (const card of part)
      for (const [, next] of neighbours.get(card) ?? []) if (unseen.delete(next)) part.push(next);
    for (let from = 0; from < part.length; from += PIECE_SIZE) pieces.push(part.slice(from, from + PIECE_SIZE));
  }
  return pieces;
}

function layOutPiece<T extends Rect>(piece: T[], incoming: Map<T, Links<T>>, style: Style, hurried: boolean): void {
  const graph = new graphlib.Graph();
  graph.setGraph({ ...style.dagre });
  // Dagre keeps names in plain objects, so it never sees the file's ids.
  const names = new Map(piece.map((card, index) => [card, `n${index}`]));
  const leastWidth = hurried ? 0 : style.leastWidth;
  const centres = piece.map(({ width, height }) => ({ x: 0, y: 0, width: Math.max(width, leastWidth), height }));
  piece.forEach((card, index) => graph.setNode(names.get(card)!, centres[index]));
  for (const [card, name] of names) {
    const sources = new Set(incoming.get(card)?.flatMap(([source]) => names.get(source) ?? []));
    for (const source of [...sources].slice(0, hurried ? 2 : MAX_LINKS_PER_CARD)) graph.setEdge(source, name, {});
  }
  layout(graph, { disableOptimalOrderHeuristic: hurried });
  piece.forEach((card, index) => {
    card.x = centres[index]!.x - centres[index]!.width / 2;
    card.y = centres[index]!.y - card.height / 2;
  });
}
