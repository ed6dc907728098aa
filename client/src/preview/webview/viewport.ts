import type { PictureNode } from "./drawing";

type Box = PictureNode["box"];

export const ZOOM_STEP = 1.25;
const MAX_SCALE = 3;
const MAX_FITTED_SCALE = 1.15;

/** Below these, small text and then all text is unreadable, and leaving it out keeps large graphs quick. */
const FAR = 0.3;
const FARTHEST = 0.12;

/** A graph too large to make out as a whole opens at this scale instead. */
const CLOSE_UP = 0.6;
const MARGIN = 24;
const PAN_END_MS = 400;

/** Pan and zoom. They are set through the CSS object model, which the content security policy allows. */
export class Viewport {
  private x = 0;
  private y = 0;
  private scale = 1;
  private panTimer: number | undefined;
  private content: { width: number; height: number } | undefined;
  /** What to do again when the panel is resized, until the user chooses a view. */
  private framing: (() => void) | undefined;

  constructor(
    private readonly view: HTMLElement,
    private readonly sheet: HTMLElement,
  ) {
    window.addEventListener("resize", () => this.framing?.());
  }

  /** Only the first picture is framed: later ones leave the view alone. */
  setContent({ width, height }: { width: number; height: number }, start: Box | undefined): void {
    const isFirst = !this.content;
    this.content = { width, height };
    if (!isFirst) return;
    this.framing = () => (start && this.fittingScale() < FARTHEST ? this.closeUp(start) : this.frameAll());
    this.framing();
  }

  fit(): void {
    this.framing = () => this.frameAll();
    this.framing();
  }

  pan(dx: number, dy: number): void {
    this.framing = undefined;
    // As its own layer the picture moves without being repainted. It would blur if it stayed one while zooming.
    this.sheet.classList.add("panning");
    clearTimeout(this.panTimer);
    this.panTimer = window.setTimeout(() => this.sheet.classList.remove("panning"), PAN_END_MS);
    this.set(this.x + dx, this.y + dy, this.scale);
  }

  /** Keeps the point at `x`, `y` of the view where it is. */
  zoom(factor: number, x = this.view.clientWidth / 2, y = this.view.clientHeight / 2): void {
    const scale = Math.min(Math.max(this.scale * factor, Math.min(this.fittingScale(), FARTHEST)), MAX_SCALE);
    const ratio = scale / this.scale;
    this.framing = undefined;
    this.set(x - (x - this.x) * ratio, y - (y - this.y) * ratio, scale);
  }

  /** Pans as little as it can, and not at all for a box that is already in view. */
  bringIntoView(box: Box): void {
    const needed = (start: number, length: number, room: number): number => {
      if (start >= 0 && start + length <= room) return 0;
      return Math.max(Math.min(0, room - MARGIN - start - length), MARGIN - start);
    };
    const dx = needed(this.x + box.x * this.scale, box.width * this.scale, this.view.clientWidth);
    const dy = needed(this.y + box.y * this.scale, box.height * this.scale, this.view.clientHeight);
    if (this.view.clientWidth > 0 && (dx !== 0 || dy !== 0)) this.pan(dx, dy);
  }

  private fittingScale(): number {
    const { clientWidth, clientHeight } = this.view;
    if (!this.content || clientWidth === 0 || clientHeight === 0) return 1;
    return Math.min(clientWidth / this.content.width, clientHeight / this.content.height, MAX_FITTED_SCALE);
  }

  private frameAll(): void {
    if (!this.content) return;
    const scale = this.fittingScale();
    const { width, height } = this.content;
    this.set((this.view.clientWidth - width * scale) / 2, (this.view.clientHeight - height * scale) / 2, scale);
  }

  /** Centres a box, unless that would leave the top or the left of the view empty. */
  private closeUp({ x, y, width, height }: Box): void {
    const offset = (middle: number, room: number): number => Math.min(room / 2 - middle * CLOSE_UP, 0);
    this.set(offset(x + width / 2, this.view.clientWidth), offset(y + height / 2, this.view.clientHeight), CLOSE_UP);
  }

  private set(x: number, y: number, scale: number): void {
    [this.x, this.y, this.scale] = [x, y, scale];
    this.sheet.style.transform = `translate(${x}px, ${y}px) scale(${scale})`;
    this.sheet.classList.toggle("far", scale < FAR);
    this.sheet.classList.toggle("farthest", scale < FARTHEST);
  }
}
