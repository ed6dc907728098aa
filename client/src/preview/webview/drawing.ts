import type { Picture } from "../../../../server/src/lsp/protocol";
import type { Box, Item, Level } from "../messages";
import { boxesOf, sheetOf } from "./framing";

const GLIDE = { duration: 260, easing: "ease-out" };
const MAX_GLIDING = 300;

/** The picture on the page, and what is highlighted in it. */
export class Drawing {
  picture: Picture | undefined;
  /** Of the nodes, at the level that is showing. */
  boxes: readonly Box[] = [];
  current: Item | undefined;
  private level: Level = "details";
  private svg: string | undefined;
  private readonly elements: Record<Item["kind"], SVGElement[]> = { node: [], edge: [] };
  private lit: Element[] = [];

  constructor(private readonly sheet: HTMLElement) {}

  get currentNode(): number | undefined {
    return this.current?.kind === "node" ? this.current.index : undefined;
  }

  show(picture: Picture | undefined): void {
    this.picture = picture;
    this.render();
  }

  showLevel(level: Level): void {
    if (level === this.level) return;
    this.level = level;
    this.render();
  }

  /** The current node's box, or one around both ends of the current wire. */
  selectionIn(level: Level): Box | undefined {
    const { picture, current } = this;
    if (!picture || !current) return undefined;
    const boxes = boxesOf(picture, level);
    if (current.kind === "node") return boxes[current.index];
    const { source, target } = picture.edges[current.index]!;
    const [a, b] = [boxes[source]!, boxes[target]!];
    const [x, y] = [Math.min(a.x, b.x), Math.min(a.y, b.y)];
    return {
      x,
      y,
      width: Math.max(a.x + a.width, b.x + b.width) - x,
      height: Math.max(a.y + a.height, b.y + b.height) - y,
    };
  }

  /** Moves each node to its place from an offset, and shows the wires as they arrive. */
  glideFrom(offsets: readonly Pick<Box, "x" | "y">[]): void {
    if (offsets.length > MAX_GLIDING || window.matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    offsets.forEach(({ x, y }, index) =>
      this.elements.node[index]!.animate({ translate: [`${x}px ${y}px`, "0 0"] }, GLIDE),
    );
    for (const edge of this.elements.edge) edge.animate({ opacity: [0, 0, 1] }, GLIDE);
  }

  itemOf(target: EventTarget | null): Item | undefined {
    const element = target instanceof Element ? target.closest("[data-node], [data-edge]") : null;
    if (!element) return undefined;
    const kind = element.hasAttribute("data-node") ? "node" : "edge";
    return { kind, index: Number(element.getAttribute(`data-${kind}`)) };
  }

  focus({ kind, index }: Item): void {
    // The keys must go on working when the item is no more.
    (this.elements[kind][index] ?? this.sheet.parentElement)?.focus({ preventScroll: true });
  }

  /** Marks an item and everything downstream of it. */
  highlight(item: Item | undefined): void {
    for (const element of this.lit) element.classList.remove("current", "downstream");
    const current = item && this.elements[item.kind][item.index];
    this.current = current && item;
    this.sheet.classList.toggle("tracing", current !== undefined);
    this.lit = [];
    if (!item || !current) return;

    const reached = this.reachedFrom(item.kind === "node" ? item.index : this.picture!.edges[item.index]!.target);
    const nodes = this.elements.node.filter((_, index) => reached.has(index));
    const edges = this.elements.edge.filter((_, index) => reached.has(this.picture!.edges[index]!.source));
    this.lit = [current, ...nodes, ...edges];
    for (const element of this.lit) element.classList.add(element === current ? "current" : "downstream");
  }

  private render(): void {
    const { picture, level } = this;
    const svg = picture && sheetOf(picture, level).svg;
    this.boxes = picture ? boxesOf(picture, level) : [];
    if (svg === this.svg) return;
    this.svg = svg;
    const focused = document.hasFocus() ? this.itemOf(document.activeElement) : undefined;
    this.sheet.replaceChildren(svg ? new DOMParser().parseFromString(svg, "image/svg+xml").documentElement : "");
    for (const kind of ["node", "edge"] as const) {
      this.elements[kind] = [];
      for (const element of this.sheet.querySelectorAll<SVGElement>(`.${kind}`)) {
        this.elements[kind][Number(element.getAttribute(`data-${kind}`))] = element;
        element.setAttribute("tabindex", "-1");
        element.setAttribute("role", "button");
      }
    }
    this.highlight(this.current);
    if (focused) this.focus(focused);
  }

  /** Follows wires, and goes from a container to what is in it. */
  private reachedFrom(start: number): Set<number> {
    const { nodes, edges } = this.picture!;
    const next = nodes.map((): number[] => []);
    for (const { source, target } of edges) next[source]!.push(target);
    nodes.forEach(({ parent }, index) => parent !== undefined && next[parent]!.push(index));
    const reached = new Set([start]);
    for (const index of reached) for (const target of next[index]!) reached.add(target);
    return reached;
  }
}
