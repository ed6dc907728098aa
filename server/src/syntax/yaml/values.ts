import type { DuplicateKey } from "../document";
import { FlowsiftError } from "../error";
import { MAX_DEPTH, tooDeep } from "../limits";
import type { JsonPath } from "../path";
import { isObject, type JsonObject, type JsonValue, setMember } from "../value";
import type { Faults } from "./messages";
import type { YamlNode } from "./node";
import type { Reader } from "./readers";
import { decode, isClosed } from "./strings";

/** Aliases may add this many characters to a file. A few lines of them could otherwise stand for gigabytes. */
const MAX_EXPANSION = 2_000_000;

/** What each of YAML's own tags may stand on. */
const TAGGED_KINDS: Record<string, string | undefined> = {
  ...{ str: "scalar", int: "scalar", float: "scalar", bool: "scalar", null: "scalar", binary: "scalar" },
  ...{ timestamp: "scalar", map: "map", set: "map", seq: "list", omap: "list", pairs: "list" },
};

export function isMergeKey({ key, name }: YamlNode): boolean {
  return name === "<<" && key?.kind === "plain";
}

export function pathOf(node: YamlNode): JsonPath {
  const { parent } = node;
  return parent ? [...pathOf(parent), parent.kind === "map" ? node.name : parent.children.indexOf(node)] : [];
}

/** Gives each node the value that the application's library would. */
export class Evaluator {
  readonly duplicateKeys: DuplicateKey[] = [];
  isLinked = false;
  private readonly anchors = new Map<string, { node: YamlNode; length: number; height: number }>();
  private expansion = 0;
  private deepest = 0;

  constructor(
    private readonly text: string,
    private readonly reader: Reader,
    private readonly faults: Faults,
  ) {}

  evaluate(node: YamlNode, depth = 0): JsonValue {
    const { expansion, deepest } = this;
    this.deepest = depth;
    if (node.kind === "alias") node.value = this.alias(node, depth);
    else if (node.kind === "list") node.value = node.children.map((item) => this.evaluate(item, depth + 1));
    else node.value = node.kind === "map" ? this.map(node, depth) : this.scalar(node);

    const { anchor, tag } = node.properties ?? {};
    if (tag !== undefined) this.applyTag(node, tag);
    if (anchor !== undefined) {
      this.isLinked = true;
      if (this.reader.name === "pyyaml" && (this.anchors.has(anchor) || !/^[\w-]+$/.test(anchor)))
        this.faults.add(this.anchors.has(anchor) ? "repeatedAnchor" : "properties", node.properties!);
      const length = node.end - node.start + this.expansion - expansion;
      this.anchors.set(anchor, { node, length, height: this.deepest - depth });
    }
    this.deepest = Math.max(this.deepest, deepest);
    return node.value;
  }

  private alias(node: YamlNode, depth: number): JsonValue {
    this.isLinked = true;
    const anchor = this.anchors.get(this.text.slice(node.start + 1, node.end));
    if (!anchor) return (this.faults.add("unknownAlias", node), null);
    if ((this.deepest = depth + anchor.height) > MAX_DEPTH) throw tooDeep();
    if ((this.expansion += anchor.length) > MAX_EXPANSION) {
      const limit = `${MAX_EXPANSION / 1e6} million characters`;
      throw new FlowsiftError("too-large", `The file's aliases stand for more than the limit of ${limit}.`);
    }
    node.target = anchor.node;
    return anchor.node.value;
  }

  private scalar(node: YamlNode, isKey = false): JsonValue {
    const { text, reader, faults } = this;
    if (node.kind === "empty") return null;
    const decoded = decode(text, node, reader, faults);
    if (node.kind !== "plain") {
      if (node.kind !== "block" && !isClosed(text, node)) faults.add("unclosedQuote", node);
      return decoded;
    }
    if (reader.name === "pyyaml") this.checkForPython(node, isKey);
    const value = node.properties?.tag === undefined ? reader.resolve(decoded) : decoded;
    if (value === undefined && !(isKey && /^[<=]/.test(decoded))) faults.add("unreadable", node);
    return value === undefined ? decoded : value;
  }

  private checkForPython(node: YamlNode, isKey: boolean): void {
    const source = this.text.slice(node.start, node.end);
    const tab = node.start + source.indexOf("\t");
    if (tab >= node.start) this.faults.add("tab", { start: tab, end: tab + 1 });
    else if (node.parent?.isFlow && source.includes("?", Number(isKey))) this.faults.add("questionInFlow", node);
  }

  private applyTag(node: YamlNode, tag: string): void {
    const name = /^!(?:!|<tag:yaml\.org,2002:)(\w+)>?$/.exec(tag)?.[1];
    const fits = name === undefined ? tag === "!" : TAGGED_KINDS[name] === (node.isCollection ? node.kind : "scalar");
    if (!fits) return this.faults.add("tag", node.properties!);
    if (node.isCollection) return;
    const source = typeof node.value === "string" ? node.value : "";
    if (name === "str" || name === "binary" || name === "timestamp") return void (node.value = source);
    const value = name === "null" || source === "" ? null : this.reader.resolve(source);
    node.value = name === "float" && typeof value === "string" ? Number(value) : (value ?? null);
    const type = name === "bool" ? "boolean" : name === "int" || name === "float" ? "number" : typeof node.value;
    if (typeof node.value !== type) this.faults.add("tag", node.properties!);
  }

  private map(node: YamlNode, depth: number): JsonObject {
    const object: JsonObject = {};
    const own = new Map<string, YamlNode>();
    const shadowed: YamlNode[] = [];
    for (const member of node.children) {
      member.name = this.nameOf(member.key!, node, depth);
      const value = this.evaluate(member, depth + 1);
      if (isMergeKey(member)) {
        this.merge(object, member);
        continue;
      }
      if (own.has(member.name)) shadowed.push(own.get(member.name)!);
      own.set(member.name, member);
      setMember(object, member.name, value);
    }
    for (const member of shadowed) this.addDuplicate(member, own.get(member.name)!);
    return object;
  }

  private nameOf(key: YamlNode, map: YamlNode, depth: number): string {
    const isSimple = key.kind === "plain" && !key.properties;
    const value = isSimple ? (key.value = this.scalar(key, true)) : this.evaluate(key, depth + 1);
    if (typeof value === "string") return value;
    if (typeof value === "object" && value !== null) return (this.faults.add("collectionAsKey", key), "");
    if (this.reader.name === "symfony" && !Number.isInteger(value) && !map.isFlow) this.faults.add("keyType", key);
    const isRounded = typeof value === "number" && Math.abs(value) > Number.MAX_SAFE_INTEGER;
    return isRounded ? this.text.slice(key.start, key.end) : String(value);
  }

  private merge(object: JsonObject, member: YamlNode): void {
    this.isLinked = true;
    for (const source of [member.value].flat()) {
      if (!isObject(source)) return this.faults.add("merge", member.key!);
      for (const key of Object.keys(source)) if (!Object.hasOwn(object, key)) setMember(object, key, source[key]);
    }
  }

  private addDuplicate(shadowed: YamlNode, winner: YamlNode): void {
    // Symfony does not notice a repeat of a key whose value is null.
    if (this.reader.name === "symfony" && shadowed.value !== null) return this.faults.add("repeatedKey", winner.key!);
    const spanOf = ({ start, end }: YamlNode): DuplicateKey["winner"] => ({ start, end });
    const sourceOf = ({ start, end }: YamlNode): string => this.text.slice(start, end);
    this.duplicateKeys.push({
      path: pathOf(winner),
      shadowed: spanOf(shadowed.key!),
      winner: spanOf(winner.key!),
      identical: sourceOf(shadowed) === sourceOf(winner),
    });
  }
}
