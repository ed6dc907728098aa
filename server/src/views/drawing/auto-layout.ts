import { graphlib, layout } from "@dagrejs/dagre";
import { groupBy } from "../../util/collections";
import { GAP, packBlocks, type Rect } from "./geometry";

/** Dagre recurses along chains, and slows down sharply with size and density, so it gets a piece at a time. */
const PIECE_SIZE = 80;
const MAX_LINKS_PER_CARD = 6;

/** Above this many cards and links, dagre's search for the fewest crossings would hold up typing. */
const MAX_CAREFUL = 300;

/** Places cards from left to right along their links. */
export function layOut<T extends Rect>(cards: readonly T[], links: readonly (readonly [T, T])[]): void {
  const members = new Set(cards);
  const inner = links.filter(([source, target]) => source !== target && members.has(source) && members.has(target));
  const incoming = groupBy(inner, ([, target]) => target);
  const pieces = piecesOf(cards, inner);
  const hurried = cards.length + inner.length > MAX_CAREFUL;
  for (const piece of pieces) if (piece.length > 1) layOutPiece(piece, incoming, hurried);
  packBlocks(pieces.sort((a, b) => Math.sign(b.length - 1) - Math.sign(a.length - 1)));
}

/** The connected parts, with the large ones cut into runs of neighbours. */
function piecesOf<T>(cards: readonly T[], links: readonly (readonly [T, T])[]): T[][] {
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

function layOutPiece<T extends Rect>(piece: T[], incoming: Map<T, (readonly [T, T])[]>, hurried: boolean): void {
  const graph = new graphlib.Graph();
  graph.setGraph({ rankdir: "LR", nodesep: GAP.y + 6, edgesep: 12, ranksep: GAP.x + 24 });
  // Dagre keeps names in plain objects, so it never sees the file's ids.
  const names = new Map(piece.map((card, index) => [card, `n${index}`]));
  const centres = piece.map(({ width, height }) => ({ x: 0, y: 0, width, height }));
  piece.forEach((card, index) => graph.setNode(names.get(card)!, centres[index]));
  for (const [card, name] of names) {
    const sources = new Set(incoming.get(card)?.flatMap(([source]) => names.get(source) ?? []));
    for (const source of [...sources].slice(0, hurried ? 2 : MAX_LINKS_PER_CARD)) graph.setEdge(source, name, {});
  }
  layout(graph, { disableOptimalOrderHeuristic: hurried });
  piece.forEach((card, index) => {
    card.x = centres[index]!.x - card.width / 2;
    card.y = centres[index]!.y - card.height / 2;
  });
}
