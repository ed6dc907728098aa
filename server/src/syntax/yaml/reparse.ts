import { lastAtOrBefore } from "../bisect";
import { MAX_DEPTH, MAX_YAML_SIZE } from "../limits";
import { editBetween, moved, type Span } from "../text-edits";
import { breakBefore, lineStartAt, spaces } from "./lines";
import { YamlNode } from "./node";
import { parse, type ParsedYaml } from "./parse";

/** An entry that takes next to no time to parse. */
const SMALL = 16_384;

/** A member or item of a block collection, with the comments and blank lines up to whatever follows it. */
interface Stretch extends Span {
  entry: YamlNode;
}

/** Reads again only an entry around the change to a sound text. Nothing if the rest could be read differently too. */
export function reparse(previous: ParsedYaml, text: string): ParsedYaml | undefined {
  if (!previous.root || !isSelfContained(previous) || text.length > MAX_YAML_SIZE) return undefined;
  const growth = text.length - previous.text.length;
  const around = stretchesAround(previous, changeBetween(previous.text, text));
  // A whole list item, such as a node, is parsed again. Copies of the objects inside it would have other hidden
  // classes than parsed ones, and V8 would drop the rules' optimised code.
  const small = around.findIndex(({ entry, start, end }) => !entry.key && end - start <= SMALL);
  for (let depth = small === -1 ? around.length - 1 : small; depth >= 0; depth--) {
    const { entry, start, end } = around[depth]!;
    // Little is saved beyond this, and a failed attempt would double the cost.
    if (end + growth - start > Math.max(text.length / 4, SMALL)) break;
    const collection = entry.parent!;
    const fragment = parseEntries(spaces(collection.column) + text.slice(start, end + growth), collection, previous);
    if (!fragment?.root || depth + heightOf(fragment.root) > MAX_DEPTH) continue;

    const offset = start - collection.column;
    const root = rebuilt(
      entry,
      fragment.root.children.map((each) => each.moved(offset)),
      growth,
    );
    if (!root) continue;
    const comments = [
      ...previous.comments.filter((comment) => comment.end <= start),
      ...moved(fragment.comments, offset),
      ...moved(
        previous.comments.filter((comment) => comment.start >= end),
        growth,
      ),
    ];
    return { ...previous, text, root, comments, errors: moved(fragment.errors, offset) };
  }
  return undefined;
}

/** Anchors and repeated keys are rare, and not worth tracking through an edit. */
function isSelfContained({ isLinked, isUnclosed, duplicateKeys }: ParsedYaml): boolean {
  return !isLinked && !isUnclosed && duplicateKeys.length === 0;
}

/** What changed in `before`. A line that was added or removed counts from the end of the line above it. */
function changeBetween(before: string, after: string): Span {
  const { start, end: latest } = editBetween(before, after);
  const [growth, earliest] = [after.length - before.length, breakBefore(before, start) ?? start];
  let end = latest;
  while (Math.min(end, end + growth) > earliest && before[end - 1] === after[end + growth - 1]) end--;
  return { start: Math.min(start, end, end + growth), end };
}

/** From the outermost in. */
function stretchesAround({ text, root }: ParsedYaml, change: Span): Stretch[] {
  const around: Stretch[] = [];
  for (let node = root; node?.isBlockCollection;) {
    const index = lastAtOrBefore(node.children, ({ head }) => head < change.start);
    const [entry, next] = [node.children[index], node.children[index + 1]];
    const end = next ? lineStartAt(text, next.head) : (around.at(-1)?.end ?? text.length);
    if (!entry || (change.end >= end && end < text.length)) break;
    around.push({ entry, start: entry.head, end });
    node = entry;
  }
  return around;
}

/** Parses a text that should be entries of `collection`, unless a line of it could belong to one further out. */
function parseEntries(text: string, { kind, column }: YamlNode, { reader }: ParsedYaml): ParsedYaml | undefined {
  const isOutside = ([, indent, rest]: RegExpExecArray): boolean =>
    indent!.length < column || (indent!.length === column && (kind === "list") !== /^-\s*$/.test(rest!));
  if (/^(?:---|\.\.\.|%)|[\x85\u2028\u2029]/m.test(text) || [...text.matchAll(/^( *)([^\s#].?)/gm)].some(isOutside))
    return undefined;
  const parsed = parse(text, reader);
  const { root } = parsed;
  const fits = root?.kind === kind && root.isBlockCollection && root.column === column && !root.properties;
  return fits && root.children.length > 0 && isSelfContained(parsed) ? parsed : undefined;
}

/** The tree with `entries` in the place of `old`. Every value beside them is shared. Nothing if a key is repeated. */
function rebuilt(old: YamlNode, entries: YamlNode[], growth: number): YamlNode | undefined {
  const { parent } = old;
  if (!parent) return entries[0];
  const copy = new YamlNode(parent.kind, parent.start, parent.end);
  for (const child of parent.children) {
    for (const each of child === old ? entries : [child.moved(child.head < old.head ? 0 : growth)]) copy.adopt(each);
  }
  copy.withDetailsOf(parent, 0, copy.end);
  const { children } = copy;
  copy.value =
    parent.kind === "list"
      ? children.map(({ value }) => value)
      : Object.fromEntries(children.map(({ name, value }) => [name, value]));
  return Object.keys(copy.value).length === children.length ? rebuilt(parent, [copy], growth) : undefined;
}

function heightOf(node: YamlNode): number {
  return Number(node.isCollection) + node.children.reduce((height, child) => Math.max(height, heightOf(child)), 0);
}
