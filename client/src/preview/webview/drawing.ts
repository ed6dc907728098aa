import type { Picture } from "../../../../server/src/lsp/protocol";
import type { Item } from "../messages";

export type PictureNode = Picture["nodes"][number];

/** The picture on the page, and what is highlighted in it. */
export class Drawing {
  nodes: readonly PictureNode[] = [];
  current: Item | undefined;
  private edges: Picture["edges"] = [];
  private svg = "";
  private readonly elements: Record<Item["kind"], SVGElement[]> = { node: [], edge: [] };
  private lit: Element[] = [];

  constructor(private readonly sheet: HTMLElement) {}

  get currentNode(): PictureNode | undefined {
    return this.current?.kind === "node" ? this.nodes[this.current.index] : undefined;
  }

  show({ svg, nodes, edges }: Picture): void {
    this.nodes = nodes;
    this.edges = edges;
    if (svg === this.svg) return;
    this.svg = svg;
    const focused = document.hasFocus() ? this.itemOf(document.activeElement) : undefined;
    this.sheet.replaceChildren(new DOMParser().parseFromString(svg, "image/svg+xml").documentElement);
    for (const kind of ["node", "edge"] as const) {
      this.elements[kind] = [];
      for (const element of this.sheet.querySelectorAll<SVGElement>(`.${kind}`)) {
        this.elements[kind][Number(element.getAttribute(`data-${kind}`))] = element;
      }
    }
    for (const element of this.elements.node) {
      element.setAttribute("tabindex", "-1");
      element.setAttribute("role", "button");
    }
    if (focused) this.focus(focused);
  }

  itemOf(target: EventTarget | null): Item | undefined {
    const element = target instanceof Element ? target.closest("[data-node], [data-edge]") : null;
    if (!element) return undefined;
    const kind = element.hasAttribute("data-node") ? "node" : "edge";
    return { kind, index: Number(element.getAttribute(`data-${kind}`)) };
  }

  focus({ kind, index }: Item): void {
    this.elements[kind][index]?.focus({ preventScroll: true });
  }

  /** Marks an item and everything downstream of it. */
  highlight(item: Item | undefined): void {
    for (const element of this.lit) element.classList.remove("current", "downstream");
    const current = item && this.elements[item.kind][item.index];
    this.current = current && item;
    this.sheet.classList.toggle("tracing", current !== undefined);
    this.lit = [];
    if (!item || !current) return;

    const reached = this.reachedFrom(item.kind === "node" ? item.index : this.edges[item.index]!.target);
    const nodes = this.elements.node.filter((_, index) => reached.has(index));
    const edges = this.elements.edge.filter((_, index) => reached.has(this.edges[index]!.source));
    this.lit = [current, ...nodes, ...edges];
    for (const element of this.lit) element.classList.add(element === current ? "current" : "downstream");
  }

  /** Follows wires, and goes from a container to what is in it. */
  private reachedFrom(start: number): Set<number> {
    const next = this.nodes.map((): number[] => []);
    for (const { source, target } of this.edges) next[source]!.push(target);
    this.nodes.forEach(({ parent }, index) => parent !== undefined && next[parent]!.push(index));
    const reached = new Set([start]);
    for (const index of reached) for (const target of next[index]!) reached.add(target);
    return reached;
  }
}
