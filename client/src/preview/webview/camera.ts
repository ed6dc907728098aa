import type { Picture } from "../../../../server/src/lsp/protocol";
import type { Box, Level, Pose, Room } from "../messages";
import type { Drawing } from "./drawing";
import { boxesOf, fittingScale, openingLevel, readablePose, sheetOf, wholePose } from "./framing";

interface Point {
  x: number;
  y: number;
}

export const ZOOM_STEP = 1.25;
const MAX_SCALE = 3;

/** Zooming the overview past `from` turns it into the details, which under a pointer start at `to`. */
const INTO_DETAILS = { from: 1.2, to: 0.9 };

/** Below this no text can be read, and leaving it out keeps large graphs quick. */
const FAR = 0.25;
const MARGIN = 24;
const PAN_END_MS = 400;

const middleOf = ({ x, y, width, height }: Box): Point => ({ x: x + width / 2, y: y + height / 2 });

/** Pan, zoom and the level of detail. They are set through the CSS object model, which the page's policy allows. */
export class Camera {
  pose: Pose = { level: "details", x: 0, y: 0, scale: 1 };
  /** Until the user chooses a pose, the picture is framed again whenever it is laid out afresh. */
  private framing: "readable" | "whole" | undefined = "readable";
  private panTimer: number | undefined;

  constructor(
    private readonly view: HTMLElement,
    private readonly sheet: HTMLElement,
    private readonly drawing: Drawing,
    private readonly onMove: () => void,
  ) {}

  get room(): Room {
    // A hidden page has no size.
    return { width: this.view.clientWidth || 600, height: this.view.clientHeight || 600 };
  }

  get isChosen(): boolean {
    return this.framing === undefined;
  }

  /** For the next picture: the pose that was saved for it, or else none. */
  startFrom(pose?: Pose): void {
    this.framing = pose ? undefined : "readable";
    if (pose) this.set(pose);
  }

  /** Follows the drawing to a new picture. Nodes that have not moved in the graph do not move on the screen. */
  pictureChanged(before: Picture | undefined): void {
    const { picture } = this.drawing;
    const isFresh = !before || picture?.isFresh;
    if (this.framing && isFresh) return this.reframe();
    const { level, x, y, scale } = this.pose;
    const drift = before && picture ? driftBetween(before, picture, level) : { x: 0, y: 0 };
    this.set({ level, scale, x: x - drift.x * scale, y: y - drift.y * scale });
    // The file may be quite another than when the pose was chosen.
    if (isFresh && !this.drawing.boxes.some((box) => this.shows(box))) {
      this.startFrom();
      this.reframe();
    }
  }

  reframe(): void {
    const { picture, currentNode } = this.drawing;
    if (!picture || !this.framing) return;
    const level = openingLevel(picture, this.room);
    const frame = this.framing === "whole" ? wholePose : readablePose;
    this.set(frame(picture, level, this.room, currentNode));
  }

  fit(): void {
    this.framing = "whole";
    this.reframe();
  }

  pan(dx: number, dy: number): void {
    // As its own layer the picture moves without being repainted. It would blur if it stayed one while zooming.
    this.sheet.classList.add("panning");
    clearTimeout(this.panTimer);
    this.panTimer = window.setTimeout(() => this.sheet.classList.remove("panning"), PAN_END_MS);
    this.choose({ ...this.pose, x: this.pose.x + dx, y: this.pose.y + dy });
  }

  /** Keeps a point of the view where it is: by default the selection, or else the middle. */
  zoom(factor: number, pointer?: Point): void {
    const { picture } = this.drawing;
    if (!picture) return;
    const { level, scale } = this.pose;
    const sheet = sheetOf(picture, level);
    const wanted = scale * factor;
    if (level === "overview" ? factor > 1 && wanted > INTO_DETAILS.from : factor < 1 && wanted < sheet.leastScale) {
      return this.switchLevel(pointer);
    }
    const point = pointer ?? this.focalPoint();
    const { x, y } = this.pose;
    const least = Math.min(fittingScale(sheet, this.room), sheet.leastScale, scale);
    const ratio = Math.min(Math.max(wanted, least), MAX_SCALE) / scale;
    const around = { x: point.x - (point.x - x) * ratio, y: point.y - (point.y - y) * ratio };
    this.choose({ level, ...around, scale: scale * ratio });
  }

  /** The two levels are laid out differently, so what is kept is a node: the one pointed at, selected or in the middle. */
  switchLevel(pointer?: Point): void {
    const { picture, boxes, currentNode } = this.drawing;
    if (!picture) return;
    const level = this.pose.level === "details" ? "overview" : "details";
    const pointedAt = pointer && this.nodeNear(pointer, [...boxes.keys()]);
    if (pointedAt !== undefined && level === "details") {
      const point = middleOf(this.onScreen(boxes[pointedAt]!));
      return this.showDetail(picture.nodes[pointedAt]!.box, point, INTO_DETAILS.to);
    }
    const wired = picture.edges.flatMap(({ source, target }) => [source, target]);
    const node = pointedAt ?? currentNode ?? this.nodeNear(this.focalPoint(), wired);
    this.glideTo(readablePose(picture, level, this.room, node));
  }

  /** Shows the selection in the middle, in full detail. */
  zoomToSelection(): void {
    const box = this.drawing.selectionIn("details");
    if (!box) return;
    const fitting = fittingScale({ width: box.width + 2 * MARGIN, height: box.height + 2 * MARGIN }, this.room);
    this.showDetail(box, middleOf({ x: 0, y: 0, ...this.room }), Math.max(fitting, this.drawing.picture!.leastScale));
  }

  /** Pans as little as it can, and not at all for a selection that is already in view. */
  bringSelectionIntoView(coveredBelow = 0): void {
    const box = this.drawing.selectionIn(this.pose.level);
    const { x, y } = box ? this.panNeeded(box, this.pose, coveredBelow) : { x: 0, y: 0 };
    if (this.view.clientWidth > 0 && (x !== 0 || y !== 0)) this.pan(x, y);
  }

  private focalPoint(): Point {
    const box = this.drawing.selectionIn(this.pose.level);
    if (!box) return middleOf({ x: 0, y: 0, ...this.room });
    this.bringSelectionIntoView();
    return middleOf(this.onScreen(box));
  }

  private nodeNear(point: Point, candidates: readonly number[]): number | undefined {
    let nearest: { index?: number; distance: number } = { distance: Infinity };
    for (const index of candidates) {
      const { x, y } = middleOf(this.onScreen(this.drawing.boxes[index]!));
      const distance = Math.hypot(x - point.x, y - point.y);
      if (distance < nearest.distance) nearest = { index, distance };
    }
    return nearest.index;
  }

  /** Puts the middle of a box of the details at a point of the view, or as near as keeps the box in view. */
  private showDetail(box: Box, point: Point, scale: number): void {
    const middle = middleOf(box);
    const pose: Pose = { level: "details", scale, x: point.x - middle.x * scale, y: point.y - middle.y * scale };
    const { x, y } = this.panNeeded(box, pose);
    this.glideTo({ ...pose, x: pose.x + x, y: pose.y + y });
  }

  private panNeeded(box: Box, pose: Pose, coveredBelow = 0): Point {
    const needed = (start: number, length: number, room: number): number => {
      if (start >= 0 && start + length <= room) return 0;
      return Math.max(Math.min(0, room - MARGIN - start - length), MARGIN - start);
    };
    const { x, y, width, height } = this.onScreen(box, pose);
    return { x: needed(x, width, this.room.width), y: needed(y, height, this.room.height - coveredBelow) };
  }

  private shows(box: Box): boolean {
    const { x, y, width, height } = this.onScreen(box);
    return x + width > 0 && y + height > 0 && x < this.room.width && y < this.room.height;
  }

  private onScreen(box: Box, { x, y, scale }: Pose = this.pose): Box {
    return { x: x + box.x * scale, y: y + box.y * scale, width: box.width * scale, height: box.height * scale };
  }

  /** Each node travels from where it was on the screen, so that the eye can follow it. */
  private glideTo(pose: Pose): void {
    const starts = this.drawing.boxes.map((box) => middleOf(this.onScreen(box)));
    this.choose(pose);
    this.drawing.glideFrom(
      this.drawing.boxes.map((box, index) => {
        const [start, end] = [starts[index]!, middleOf(this.onScreen(box))];
        return { x: (start.x - end.x) / pose.scale, y: (start.y - end.y) / pose.scale };
      }),
    );
  }

  private choose(pose: Pose): void {
    this.framing = undefined;
    this.set(pose);
  }

  private set(pose: Pose): void {
    this.pose = pose;
    this.drawing.showLevel(pose.level);
    this.sheet.style.transform = `translate(${pose.x}px, ${pose.y}px) scale(${pose.scale})`;
    this.sheet.classList.toggle("far", pose.scale < FAR);
    this.onMove();
  }
}

/** How far most nodes have moved on the sheet, as they do when a new one appears above or to the left of them. */
function driftBetween(before: Picture, after: Picture, level: Level): Point {
  const [oldBoxes, newBoxes] = [boxesOf(before, level), boxesOf(after, level)];
  const byKey = new Map(before.layout.details.map(({ key }, index) => [key, oldBoxes[index]!]));
  const median = (axis: keyof Point): number => {
    const moves = after.layout.details.flatMap(({ key }, index) => {
      const old = byKey.get(key);
      return old ? newBoxes[index]![axis] - old[axis] : [];
    });
    return moves.sort((a, b) => a - b)[moves.length >> 1] ?? 0;
  };
  return { x: median("x"), y: median("y") };
}
