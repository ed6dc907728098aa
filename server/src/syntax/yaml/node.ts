import type { Span } from "../text-edits";
import type { JsonValue } from "../value";

export type ScalarKind = "plain" | "single" | "double" | "block";

/** A value with its place in the text. Its span leaves out its anchor and tag, and the line break after it. */
export class YamlNode implements Span {
  value: JsonValue = null;
  parent: YamlNode | undefined;
  children: YamlNode[] = NO_CHILDREN;
  /** Of a member. Its `name` is the key as the plain value has it. */
  key: YamlNode | undefined;
  name = "";
  /** Where the member or item begins: at its key, its `?` or its dash. */
  head: number;
  /** After its colon or dash. The root, an item in brackets and a key with no colon have none. */
  slot: number | undefined;
  /** The column of the entries of a block collection, or of the lines of a block scalar. */
  column = 0;
  /** It is a collection in brackets, or a `key: value` that stands for one as an item in brackets. */
  isFlow = false;
  properties: Properties | undefined;
  /** What an alias stands for. */
  target: YamlNode | undefined;

  constructor(
    readonly kind: ScalarKind | "empty" | "alias" | "map" | "list",
    public start: number,
    public end: number,
  ) {
    this.head = start;
  }

  get isCollection(): boolean {
    return this.kind === "map" || this.kind === "list";
  }

  get isBlockCollection(): boolean {
    return this.isCollection && !this.isFlow;
  }

  /** It is the map that `key: value` stands for in `[key: value]`. */
  get isBracelessPair(): boolean {
    return this.isFlow && this.start === this.children[0]?.head;
  }

  get isQuoted(): boolean {
    return this.kind === "single" || this.kind === "double";
  }

  /** Where it begins, with its anchor and tag. */
  get lead(): number {
    return this.properties?.start ?? this.start;
  }

  /** The column of the nearest block collection around it, which its later lines must be to the right of. */
  get indent(): number {
    return !this.parent ? -1 : this.parent.isFlow ? this.parent.indent : this.parent.column;
  }

  /** A copy of it and all below it, `distance` further on in the text. */
  moved(distance: number): YamlNode {
    const copy = new YamlNode(this.kind, this.start + distance, this.end + distance);
    for (const child of this.children) copy.adopt(child.moved(distance));
    return copy.withDetailsOf(this, distance, this.end + distance);
  }

  /** Takes all from another node but its children. */
  withDetailsOf(other: YamlNode, distance: number, end: number): this {
    const { value, name, column, isFlow, head, slot, key, properties } = other;
    [this.value, this.name, this.column, this.isFlow] = [value, name, column, isFlow];
    this.end = end;
    this.head = head + distance;
    this.slot = slot === undefined ? undefined : slot + distance;
    this.key = key?.moved(distance);
    this.properties = properties && {
      ...properties,
      start: properties.start + distance,
      end: properties.end + distance,
    };
    return this;
  }

  adopt(child: YamlNode): void {
    if (this.children === NO_CHILDREN) this.children = [];
    this.children.push(child);
    child.parent = this;
    if (child.key) child.key.parent = this;
    this.end = child.end;
  }
}

const NO_CHILDREN: YamlNode[] = [];

export interface Properties extends Span {
  anchor?: string;
  tag?: string;
}

/** The first node that passes a test, from `node` down, keys included. */
export function findNode(node: YamlNode, passes: (node: YamlNode) => boolean): YamlNode | undefined {
  if (passes(node)) return node;
  if (node.key && passes(node.key)) return node.key;
  for (const child of node.children) {
    const found = findNode(child, passes);
    if (found) return found;
  }
  return undefined;
}
