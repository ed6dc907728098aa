import type { Item } from "../messages";
import type { Drawing, PictureNode } from "./drawing";
import { type Viewport, ZOOM_STEP } from "./viewport";

type Direction = readonly [x: number, y: number];

const ARROWS = new Map<string, Direction>([
  ["ArrowLeft", [-1, 0]],
  ["ArrowRight", [1, 0]],
  ["ArrowUp", [0, -1]],
  ["ArrowDown", [0, 1]],
]);

const PAN_STEP = 80;

export function handleKeys(
  view: HTMLElement,
  viewport: Viewport,
  drawing: Drawing,
  reveal: (item: Item, keepFocus: boolean) => void,
): void {
  const goTo = (index: number): void => {
    const node = drawing.nodes[index];
    if (!node) return;
    drawing.highlight({ kind: "node", index });
    drawing.focus({ kind: "node", index });
    viewport.bringIntoView(node.box);
  };
  const currentIndex = (): number => (drawing.current?.kind === "node" ? drawing.current.index : -1);
  const actions = new Map<string, () => void>([
    ["Enter", () => drawing.current && reveal(drawing.current, false)],
    [" ", () => drawing.current && reveal(drawing.current, true)],
    ["Escape", () => drawing.highlight(undefined)],
    ["Home", () => goTo(0)],
    ["End", () => goTo(drawing.nodes.length - 1)],
    ["PageDown", () => goTo(currentIndex() + 1)],
    ["PageUp", () => goTo(currentIndex() - 1)],
    ["+", () => viewport.zoom(ZOOM_STEP)],
    ["=", () => viewport.zoom(ZOOM_STEP)],
    ["-", () => viewport.zoom(1 / ZOOM_STEP)],
    ["0", () => viewport.fit()],
  ]);

  view.addEventListener("keydown", (event) => {
    const arrow = ARROWS.get(event.key);
    const action = actions.get(event.key);
    if (event.ctrlKey || event.metaKey || event.altKey || !(arrow ?? action)) return;
    event.preventDefault();
    if (!arrow) action?.();
    else if (event.shiftKey) viewport.pan(-arrow[0] * PAN_STEP, -arrow[1] * PAN_STEP);
    else goTo(drawing.currentNode ? nearest(drawing.nodes, drawing.currentNode, arrow) : 0);
  });
}

/** The index of the nearest node in a direction, favouring those straight ahead, or -1. */
function nearest(nodes: readonly PictureNode[], from: PictureNode, [x, y]: Direction): number {
  let best = { index: -1, cost: Infinity };
  nodes.forEach(({ box }, index) => {
    const [dx, dy] = [box.x - from.box.x, box.y - from.box.y];
    const ahead = dx * x + dy * y;
    const aside = Math.abs(dx * y + dy * x);
    const cost = ahead + 2 * aside;
    if (ahead > aside / 4 && cost < best.cost) best = { index, cost };
  });
  return best.index;
}
