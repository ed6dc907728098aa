import type { CST } from "yaml";
import { BLANKS, isOneLine, lineStartAt, skip } from "./lines";
import type { Faults } from "./messages";
import { type Properties, YamlNode } from "./node";
import type { Reader } from "./readers";
import { trimBlockScalar } from "./strings";

type Signs = readonly CST.SourceToken[];

const KINDS = {
  scalar: "plain",
  "single-quoted-scalar": "single",
  "double-quoted-scalar": "double",
  alias: "alias",
} as const;

const endOf = ({ offset, source }: { offset: number; source: string }): number => offset + source.length;

/** Turns the package's syntax tree into nodes, which are a fraction of its size and have no values yet. */
export class Builder {
  constructor(
    private readonly text: string,
    private readonly reader: Reader,
    private readonly faults: Faults,
  ) {}

  root({ start, value }: CST.Document): YamlNode | undefined {
    return value && this.node(value, start, 0, -1);
  }

  /** `signs` are the tokens before it. With no token it is empty, and lies at `fallback`. */
  private node(token: CST.Token | null | undefined, signs: Signs, fallback: number, indent: number): YamlNode {
    const properties = propertiesIn(signs);
    const at = properties?.end ?? fallback;
    const node = (token && this.content(token, indent)) ?? new YamlNode("empty", at, at);
    node.properties = properties;
    return node;
  }

  private content(token: CST.Token, indent: number): YamlNode | undefined {
    switch (token.type) {
      case "scalar":
      case "single-quoted-scalar":
      case "double-quoted-scalar":
      case "alias":
        return token.source === "" ? undefined : new YamlNode(KINDS[token.type], token.offset, endOf(token));
      case "block-scalar": {
        const node = new YamlNode("block", token.offset, endOf(token.props.at(-1) as CST.SourceToken));
        node.end += token.source.length;
        trimBlockScalar(this.text, node, indent, this.reader);
        return node;
      }
      case "block-map":
      case "block-seq":
        return this.block(token);
      case "flow-collection":
        return this.brackets(token, indent);
      default:
        return undefined;
    }
  }

  private block({ type, offset, indent, items }: CST.BlockMap | CST.BlockSequence): YamlNode {
    const collection = new YamlNode(type === "block-map" ? "map" : "list", offset, offset);
    collection.column = indent;
    for (const item of items) {
      const child = type === "block-map" ? this.member(item, indent) : this.item(item, indent);
      if (child) collection.adopt(child);
    }
    collection.start = collection.head = collection.children[0]?.head ?? offset;
    return collection;
  }

  private brackets({ start, items, end }: CST.FlowCollection, indent: number): YamlNode {
    const isList = start.source === "[";
    const collection = new YamlNode(isList ? "list" : "map", start.offset, endOf(start));
    collection.isFlow = true;
    for (const item of items) {
      const isPair = [...item.start, ...(item.sep ?? [])].some(({ type }) => /^(?:map-value|explicit-key)/.test(type));
      const member = isList && !isPair ? undefined : this.member(item, indent);
      const child = !isList ? member : member ? pairOf(member) : this.item(item, indent);
      if (child) collection.adopt(child);
    }
    if (end[0]?.source === (isList ? "]" : "}")) collection.end = endOf(end[0]);
    else this.faults.add(isList ? "unclosedList" : "unclosedMap", { start: start.offset, end: endOf(start) });
    return collection;
  }

  /** Nothing for an entry that holds only comments. */
  private item({ start, key, value = key ?? undefined }: CST.CollectionItem, indent: number): YamlNode | undefined {
    const dash = start.find(({ type }) => type === "seq-item-ind");
    if (!dash && !value && !propertiesIn(start)) return undefined;
    const item = this.node(value, start, dash ? endOf(dash) : 0, indent);
    item.head = dash?.offset ?? item.lead;
    item.slot = dash && endOf(dash);
    return item;
  }

  private member({ start, key, sep = [], value }: CST.CollectionItem, indent: number): YamlNode | undefined {
    const mark = start.find(({ type }) => type === "explicit-key-ind");
    const colon = sep.find(({ type }) => type === "map-value-ind");
    if (!key && !mark && !colon) return undefined;
    const name = this.node(key, start, mark ? endOf(mark) : (colon?.offset ?? 0), indent);
    if (mark && this.reader.name === "symfony") this.faults.add("explicitKey", { start: mark.offset, end: name.end });
    if (!mark && name.kind === "empty") this.faults.add("keyExpected", name);
    // A word with no colon is an error, and runs on into the key below it, which is still of use.
    if (!mark && colon && name.kind === "plain" && !isOneLine(this.text, name))
      name.start = skip(this.text, lineStartAt(this.text, name.end), BLANKS);
    const member = this.node(value, sep, colon ? endOf(colon) : name.end, indent);
    member.key = name;
    member.head = mark?.offset ?? name.lead;
    member.slot = colon && endOf(colon);
    return member;
  }
}

/** In square brackets, `key: value` stands for a map. */
function pairOf(member: YamlNode): YamlNode {
  const pair = new YamlNode("map", member.head, member.head);
  pair.isFlow = true;
  pair.adopt(member);
  return pair;
}

function propertiesIn(signs: Signs): Properties | undefined {
  let found: Properties | undefined;
  for (const sign of signs) {
    if (sign.type !== "anchor" && sign.type !== "tag") continue;
    const name = sign.type === "tag" ? sign.source : sign.source.slice(1);
    found = { start: sign.offset, ...found, end: endOf(sign), [sign.type]: name };
  }
  return found;
}
