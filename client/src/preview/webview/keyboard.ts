import { type Camera, ZOOM_STEP } from "./camera";
import type { Drawing } from "./drawing";
import type { Direction, Selection } from "./selection";

const ARROWS: Record<string, Direction> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

const PAN_STEP = 80;

export function handleKeys(
  view: HTMLElement,
  drawing: Drawing,
  camera: Camera,
  selection: Selection,
  fit: () => void,
): void {
  const actions = new Map<string, (isShifted: boolean) => void>([
    ["Enter", () => selection.reveal(false)],
    [" ", () => selection.reveal(true)],
    ["Escape", () => selection.set(undefined)],
    ["Home", () => selection.goToNode(0)],
    ["End", () => selection.goToNode(drawing.boxes.length - 1)],
    ["PageDown", () => selection.stepThroughNodes(1)],
    ["PageUp", () => selection.stepThroughNodes(-1)],
    ["w", (isShifted) => selection.stepThroughWires(isShifted ? -1 : 1)],
    ["f", (isShifted) => selection.stepThroughFindings(isShifted ? -1 : 1)],
    ["c", (isShifted) => selection.stepThroughChanges(isShifted ? -1 : 1)],
    ["d", () => camera.switchLevel()],
    ["+", () => camera.zoom(ZOOM_STEP)],
    ["=", () => camera.zoom(ZOOM_STEP)],
    ["-", () => camera.zoom(1 / ZOOM_STEP)],
    ["1", () => camera.zoomToSelection()],
    ["0", fit],
  ]);
  for (const [key, [x, y]] of Object.entries(ARROWS)) {
    actions.set(key, (isShifted) => (isShifted ? camera.pan(-x * PAN_STEP, -y * PAN_STEP) : selection.move([x, y])));
  }

  view.addEventListener("keydown", (event) => {
    const action = actions.get(event.key) ?? actions.get(event.key.toLowerCase());
    if (event.ctrlKey || event.metaKey || event.altKey || !action) return;
    event.preventDefault();
    action(event.shiftKey);
  });
}
