import type { Picture } from "../../../../server/src/lsp/protocol";
import type { Box, FromWebview, Item } from "../messages";
import type { Camera } from "./camera";
import { writeCaption } from "./caption";
import { changedItems, writeChanges } from "./changes";
import type { Drawing } from "./drawing";

export type Direction = readonly [x: number, y: number];
type Severity = Picture["messages"][number]["severity"];

/** The node, wire or finding that the user is at, and the ways to move from it. */
export class Selection {
  /** The finding that was stepped to. */
  private message: number | undefined;
  /** The node whose wires are being stepped through. */
  private hub: number | undefined;

  constructor(
    private readonly drawing: Drawing,
    private readonly camera: Camera,
    private readonly caption: HTMLElement,
    private readonly changesPane: HTMLElement,
    private readonly send: (message: FromWebview) => void,
  ) {}

  set(item: Item | undefined, message?: number): void {
    this.drawing.highlight(item);
    this.message = message;
    if (item?.kind !== "edge") this.hub = item?.index;
    writeCaption(this.caption, this.drawing.picture, this.drawing.current, message);
    writeChanges(this.changesPane, this.drawing.picture, this.drawing.current);
  }

  /** Only entering another item moves the picture, so that typing inside one never does. */
  followCursor(item: Item | undefined): void {
    const { current } = this.drawing;
    if (item?.kind === current?.kind && item?.index === current?.index) return;
    this.set(item);
    if (item?.kind === "node") this.camera.bringSelectionIntoView(this.caption.offsetHeight);
  }

  reveal(keepFocus: boolean): void {
    const item = this.message === undefined ? this.drawing.current : { kind: "message" as const, index: this.message };
    if (item) this.send({ type: "reveal", item, keepFocus });
  }

  goToNode(index: number): void {
    if (this.drawing.boxes[index]) this.goTo({ kind: "node", index });
  }

  stepThroughNodes(step: number): void {
    this.goToNode((this.drawing.currentNode ?? this.hub ?? -1) + step);
  }

  /** From a wire, back is its source and forward its target. */
  move(direction: Direction): void {
    const { picture, current, boxes } = this.drawing;
    if (!picture || !current) return this.goToNode(0);
    if (current.kind === "node") return this.goToNode(nearest(boxes, boxes[current.index]!, direction));
    const { source, target } = picture.edges[current.index]!;
    this.goToNode(direction[0] + direction[1] > 0 ? target : source);
  }

  /** Goes round the wires of the node that it started from, those that leave it first. Without one, round all. */
  stepThroughWires(step: number): void {
    const { picture, current } = this.drawing;
    const edges = picture?.edges ?? [];
    const wire = current?.kind === "edge" ? current.index : undefined;
    const at = (end: "source" | "target"): number[] =>
      edges.flatMap((edge, index) => (edge[end] === this.hub ? index : []));
    const own = [...new Set([...at("source"), ...at("target")])];
    const isAtHub = this.hub !== undefined && (wire === undefined || own.includes(wire));
    const index = nextAround(isAtHub ? own : [...edges.keys()], wire, step);
    if (index !== undefined) this.goTo({ kind: "edge", index });
  }

  stepThroughFindings(step: number, severity?: Severity): void {
    const messages = this.drawing.picture?.messages ?? [];
    const wanted = messages.flatMap((each, index) => (each.severity === (severity ?? each.severity) ? index : []));
    const index = nextAround(wanted, this.message, step);
    if (index !== undefined) this.goTo(messages[index]!.owner, index);
  }

  stepThroughChanges(step: number): void {
    const { picture, current } = this.drawing;
    const items = changedItems(picture);
    const place = items.findIndex(({ kind, index }) => kind === current?.kind && index === current.index);
    const next = nextAround([...items.keys()], place, step);
    if (next !== undefined) this.goTo(items[next]);
  }

  private goTo(item: Item | undefined, message?: number): void {
    this.set(item, message);
    if (item) this.drawing.focus(item);
    this.camera.bringSelectionIntoView(this.caption.offsetHeight);
  }
}

function nextAround(ring: readonly number[], current: number | undefined, step: number): number | undefined {
  const place = current === undefined ? -1 : ring.indexOf(current);
  return ring.at(place < 0 ? Math.min(step, 0) : (place + step) % ring.length);
}

/** The index of the nearest box in a direction, favouring those straight ahead, or -1. */
function nearest(boxes: readonly Box[], from: Box, [x, y]: Direction): number {
  let best = { index: -1, cost: Infinity };
  boxes.forEach((box, index) => {
    const [dx, dy] = [box.x - from.x, box.y - from.y];
    const ahead = dx * x + dy * y;
    const aside = Math.abs(dx * y + dy * x);
    const cost = ahead + 2 * aside;
    if (ahead > aside / 4 && cost < best.cost) best = { index, cost };
  });
  return best.index;
}
