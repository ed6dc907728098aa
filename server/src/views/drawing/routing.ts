// Leads wires around the cards in their way. One that passes under a card seems to end there.
import type { Point } from "../../graph/model";
import { crosses, distance, type Rect, rectOf } from "./geometry";

/** Where a wire leaves or meets a card, and the unit vector that points away from the card there. */
export interface Terminal extends Point {
  away: Point;
  card: Rect;
}

/** The nearest that a wire comes to a card. */
const CLEARANCE = 4;

/** Wires from different ports round a corner side by side, as far as the narrowest gap between cards allows. */
const LANES = [9, 13, 17];

/** How far a wire runs straight at its ends: the longest of these for which there is room. */
const STUBS = [44, 28, 14, 6];

/** Only the cards this near to a wire are looked at. */
const REACH = 400;

/** A wire with more cards than this in its way goes straight. */
const MAX_OBSTACLES = 30;

/** The cards that may be tested for one picture, so that a huge one is still drawn at once. */
const MAX_TESTS = 5_000_000;

interface Waypoint extends Point {
  /** The ports whose wires already turn at this corner. */
  users: string[];
  cost: number;
  previous: Waypoint | undefined;
}

export class Router {
  private testsLeft = MAX_TESTS;
  private readonly cornerUsers = new Map<Rect, string[][]>();
  private readonly cards: readonly Rect[];

  constructor(cards: readonly Rect[]) {
    // Every wire looks at every card, which is many times quicker when all are objects of one shape.
    this.cards = cards.map(rectOf);
  }

  /** The turning points of a way around the cards, ends included. Nothing if `direct` is clear, or is all there is. */
  detour(from: Terminal, to: Terminal, direct: readonly Point[]): Point[] | undefined {
    if ((this.testsLeft -= this.cards.length) < 0) return undefined;
    const nearby = this.cards.filter((card) => isNear(card, from, to));
    let hit = nearby.filter((card) => enters(direct, card, isAt(card, from) || isAt(card, to) ? -1 : CLEARANCE));
    if (hit.length === 0) return undefined;

    // Few of the nearby cards matter, so the search takes them in only as it runs into them.
    const port = `${from.x} ${from.y}`;
    const [start, goal] = [stubOf(from, to, nearby), stubOf(to, from, nearby)];
    let obstacles: Rect[] = [];
    let way: Waypoint[] = [];
    while (hit.length > 0) {
      obstacles = obstacles.concat(hit);
      if (obstacles.length > MAX_OBSTACLES) return undefined;
      const corners = obstacles.flatMap((card) => this.cornersOf(card, port));
      const found = this.shortestWay(waypointAt(start), waypointAt(goal), corners, obstacles);
      if (!found) return undefined;
      hit = nearby.filter((card) => enters(found, card, CLEARANCE));
      way = found;
    }
    for (const { users } of way) if (!users.includes(port)) users.push(port);
    return [from, ...way, to];
  }

  private cornersOf(card: Rect, port: string): Waypoint[] {
    const { x, y, width, height } = card;
    if (!this.cornerUsers.has(card)) this.cornerUsers.set(card, [[], [], [], []]);
    return this.cornerUsers.get(card)!.map((users, corner) => {
      const lane = LANES[(users.includes(port) ? users.indexOf(port) : users.length) % LANES.length]!;
      const [isRight, isLow] = [corner % 2 === 1, corner > 1];
      return waypointAt({ x: isRight ? x + width + lane : x - lane, y: isLow ? y + height + lane : y - lane }, users);
    });
  }

  /** A* over the corners that can see each other. */
  private shortestWay(start: Waypoint, goal: Waypoint, corners: Waypoint[], cards: Rect[]): Waypoint[] | undefined {
    const unsettled = new Set([goal, ...corners]);
    start.cost = 0;
    for (let here: Waypoint | undefined = start; here !== goal;) {
      if (!here) return undefined;
      let best: Waypoint | undefined;
      let least = Infinity;
      for (const next of unsettled) {
        const cost = here.cost + distance(here, next);
        if (cost < next.cost && this.isClear(here, next, cards)) [next.cost, next.previous] = [cost, here];
        const estimate = next.cost + distance(next, goal);
        if (estimate < least) [best, least] = [next, estimate];
      }
      if (best) unsettled.delete(best);
      here = best;
    }
    const way: Waypoint[] = [];
    for (let step: Waypoint | undefined = goal; step; step = step.previous) way.unshift(step);
    return way;
  }

  private isClear(a: Point, b: Point, cards: readonly Rect[]): boolean {
    this.testsLeft -= cards.length;
    return !cards.some((card) => crosses(a, b, card, CLEARANCE));
  }
}

function waypointAt({ x, y }: Point, users: string[] = []): Waypoint {
  return { x, y, users, cost: Infinity, previous: undefined };
}

function isAt(card: Rect, end: Terminal): boolean {
  return card.x === end.card.x && card.y === end.card.y;
}

function enters(line: readonly Point[], card: Rect, margin: number): boolean {
  for (let index = 1; index < line.length; index++)
    if (crosses(line[index - 1]!, line[index]!, card, margin)) return true;
  return false;
}

function isNear({ x, y, width, height }: Rect, a: Point, b: Point): boolean {
  const isAcross = x < Math.max(a.x, b.x) + REACH && x + width > Math.min(a.x, b.x) - REACH;
  return isAcross && y < Math.max(a.y, b.y) + REACH && y + height > Math.min(a.y, b.y) - REACH;
}

function stubOf(end: Terminal, other: Point, cards: readonly Rect[]): Point {
  const ahead = (length: number): Point => ({ x: end.x + end.away.x * length, y: end.y + end.away.y * length });
  const run = (other.x - end.x) * end.away.x + (other.y - end.y) * end.away.y;
  const fits = (length: number): boolean =>
    length <= Math.max(run / 4, 14) &&
    !cards.some((card) => !isAt(card, end) && crosses(end, ahead(length * 1.5), card, CLEARANCE));
  return ahead(STUBS.find(fits) ?? STUBS.at(-1)!);
}
