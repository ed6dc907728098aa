import { lastAtOrBefore } from "../bisect";
import type { DuplicateKey, ParseError, Token } from "../document";
import { type JsonPath, type PathStep, type Place, toPlace } from "../path";
import type { Span } from "../text-edits";
import { type MaybeJson, valueAt } from "../value";
import type { YamlNode } from "./node";
import type { ParsedYaml } from "./parse";
import type { Reader } from "./readers";
import { contentOf, StringMap } from "./strings";
import { type Style, styleOf } from "./style";

/** Maps with more members than this keep an index of them. */
const INDEXED_SIZE = 32;

/** The way between paths and offsets in a YAML text. */
export class YamlTree {
  readonly syntax = "yaml";
  readonly text: string;
  readonly reader: Reader;
  readonly root: YamlNode | undefined;
  readonly errors: readonly ParseError[];
  readonly duplicateKeys: readonly DuplicateKey[];
  private readonly memberMaps = new Map<YamlNode, Map<string, YamlNode>>();
  private readonly stringMaps = new Map<YamlNode, StringMap>();
  private foundStyle: Style | undefined;

  constructor(readonly parsed: ParsedYaml) {
    ({ text: this.text, reader: this.reader, root: this.root } = parsed);
    ({ errors: this.errors, duplicateKeys: this.duplicateKeys } = parsed);
  }

  get style(): Style {
    return (this.foundStyle ??= styleOf(this.parsed));
  }

  get value(): MaybeJson {
    return this.root?.value;
  }

  valueAt(path: JsonPath): MaybeJson {
    return valueAt(this.value, path);
  }

  /** Of duplicate keys it is the last. */
  childOf(parent: YamlNode, step: PathStep): YamlNode | undefined {
    const { kind, children } = parent;
    if (kind !== "map") return typeof step === "number" ? children[step] : undefined;
    const key = String(step);
    if (children.length <= INDEXED_SIZE) return children.findLast(({ name }) => name === key);
    if (!this.memberMaps.has(parent)) this.memberMaps.set(parent, new Map(children.map((each) => [each.name, each])));
    return this.memberMaps.get(parent)!.get(key);
  }

  /** What is written at a path. There is nothing beyond an alias. */
  nodeAt(path: JsonPath): YamlNode | undefined {
    return path.reduce((node, step) => node && this.childOf(node, step), this.root);
  }

  /** The same, through aliases and merged maps. */
  originAt(path: JsonPath): YamlNode | undefined {
    const find = (node: YamlNode | undefined, step: PathStep): YamlNode | undefined => {
      const parent = node?.target ?? node;
      const own = parent && this.childOf(parent, step);
      const merged = own || !parent ? undefined : this.childOf(parent, "<<");
      return (
        own ??
        (merged?.kind === "list" ? merged.children : merged && [merged])?.map((each) => find(each, step)).find(Boolean)
      );
    };
    const node = path.reduce(find, this.root);
    return node?.target ?? node;
  }

  sourceOf({ start, end }: Span): string {
    return this.text.slice(start, end);
  }

  sourceAt(path: JsonPath): string | undefined {
    const node = this.originAt(path);
    return node && this.sourceOf(node);
  }

  stringMapOf(node: YamlNode): StringMap {
    if (!this.stringMaps.has(node)) this.stringMaps.set(node, new StringMap(this.text, node, this.reader));
    return this.stringMaps.get(node)!;
  }

  spanOf(at: JsonPath | Place): Span {
    const { path, part, start, end } = toPlace(at);
    let node = this.root;
    if (!node) return { start: 0, end: 0 };
    for (const step of path) {
      const child: YamlNode | undefined = this.childOf(node, step);
      if (!child) return this.headOf(node);
      node = child;
    }
    if (part === "member") return { start: node.key ? node.head : node.start, end: node.end };
    const token = (part === "key" ? node.key : undefined) ?? node;
    if (start !== undefined && isText(token)) return this.stringMapOf(token).spanOf(start, end ?? start);
    return part ? { start: token.start, end: token.end } : this.headOf(node);
  }

  nameSpanOf(at: Place): Span {
    const node = at.start === undefined && at.part !== "member" ? this.nodeAt(at.path) : undefined;
    const token = (at.part === "key" ? node?.key : undefined) ?? node;
    if (token?.kind === "block") return this.stringMapOf(token).spanOf(0, (token.value as string).length);
    return token && isText(token) ? contentOf(this.text, token) : this.spanOf(at);
  }

  /** The innermost member or item that holds `offset`. With `isInclusive`, one that ends there holds it too. */
  locate(offset: number, isInclusive = false): { path: JsonPath; node: YamlNode | undefined } {
    const path: PathStep[] = [];
    let node = this.root;
    while (node) {
      const index = lastAtOrBefore(node.children, ({ head }) => head <= offset);
      const child = node.children[index];
      if (!child || offset >= child.end + Number(isInclusive)) break;
      path.push(node.kind === "map" ? child.name : index);
      node = child;
    }
    return { path, node };
  }

  pathAt(offset: number): JsonPath {
    return this.locate(offset).path;
  }

  placesOf(spans: readonly Span[]): Place[] {
    return spans.map(({ start, end }) => {
      const { path, node } = this.locate(start);
      if (!node || !isText(node) || start < this.stringMapOf(node).spanOf(0, 0).start) return { path };
      return { path, start: this.stringMapOf(node).indexAt(start), end: this.stringMapOf(node).indexAt(end) };
    });
  }

  tokenAt(offset: number): Token | undefined {
    const [here, left] = [this.locate(offset), this.locate(offset, true)];
    const { path, node } = left.node?.isCollection ? here : left;
    if (!node) return undefined;
    const inKey = node.key !== undefined && offset < (node.isBlockCollection ? node.slot! : node.start);
    const token = inKey ? node.key! : node;
    const index = isText(token) ? this.stringMapOf(token).indexAt(offset) : undefined;
    return { path, inKey, span: { start: token.start, end: token.end }, index };
  }

  /** Enough of a value to point at, without underlining a screenful. */
  private headOf(node: YamlNode): Span {
    const { start, end } = (node.isCollection || node.kind === "empty" ? node.key : undefined) ?? node;
    if (start === end) return { start: node.head, end };
    if (node.key || !node.isCollection) return { start, end };
    const [line = ""] = this.text.slice(start, Math.min(end, start + MARKED_LENGTH)).split(/[\r\n]/, 1);
    return { start, end: start + line.length };
  }
}

/** Of a collection with no key, so much of the first line is marked. */
const MARKED_LENGTH = 120;

export function isText(node: YamlNode): boolean {
  return typeof node.value === "string" && node.kind !== "alias" && node.kind !== "empty";
}
