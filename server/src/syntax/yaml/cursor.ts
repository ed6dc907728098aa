// Where the cursor is in text that may be half typed.
import type { JsonPath, PathStep } from "../path";
import { applyEdits, type Span } from "../text-edits";
import { BLANKS, breakBefore, isOneLine, lineEndAt, lineStartAt, skip } from "./lines";
import type { YamlNode } from "./node";
import { isClosed } from "./strings";
import type { YamlTree } from "./tree";
import { pathOf } from "./values";

/** What is being typed at the cursor. */
export interface Typing {
  container: JsonPath;
  /** The key or index of the value being written. Absent where a key is. */
  step?: PathStep;
  /** What is being written, which is empty if it is not begun. An unclosed string ends at the cursor. */
  token: Span;
  collection: YamlNode;
  /** The key or value, once it is begun, and the version of the document that it is a node of. */
  scalar?: { node: YamlNode; tree: YamlTree };
  /** For a key. */
  hasColon?: boolean;
  /** The text with the token made whole. */
  finished: string;
}

/** `read` gives another version of the document. */
export function typingAt(tree: YamlTree, offset: number, read: (text: string) => YamlTree): Typing | undefined {
  const { text } = tree;
  if (tree.parsed.comments.some(({ start, end }) => start < offset && offset <= end)) return undefined;
  const before = text.slice(lineStartAt(text, offset), offset);
  const { node } = tree.locate(lineStartAt(text, offset) + before.trimEnd().length, true);
  const { node: around } = tree.locate(offset, true);
  if (around?.parent && isInValue(text, around, offset)) return inValue(tree, around, offset, read);
  if (node?.kind === "empty" && node.slot === node.end && node.end < offset && /[:-] +$/.test(before))
    return { ...placeOf(node), token: { start: offset, end: offset }, finished: text };

  const key = around?.key;
  if (
    key &&
    (around.slot !== undefined || around.parent!.isFlow) &&
    isInside(text, key, offset) &&
    isOneLine(text, key)
  ) {
    const hasColon = around.slot !== undefined;
    return { ...placeOf(around), step: undefined, token: key, scalar: { node: key, tree }, hasColon, finished: text };
  }
  const brackets = tree.locate(offset).node;
  return brackets?.isFlow && offset > brackets.start
    ? inBrackets(text, brackets, offset)
    : atNewKey(text, offset, read);
}

function placeOf(node: YamlNode): Pick<Typing, "container" | "step" | "collection"> {
  const path = pathOf(node);
  return { container: path.slice(0, -1), step: path.at(-1), collection: node.parent! };
}

function isInside(text: string, node: YamlNode, offset: number): boolean {
  if (node.kind === "block") return offset > lineEndAt(text, node.start) && offset <= node.end;
  if (node.kind === "plain") return node.start <= offset && offset <= node.end;
  return node.isQuoted && node.start < offset && offset < node.end + Number(!isClosed(text, node));
}

/** A lone word below a key or a dash is read as its value, but is the start of a nested key. */
function isInValue(text: string, node: YamlNode, offset: number): boolean {
  const isLoneWord = node.kind === "plain" && /^\S+$/.test(text.slice(node.start, node.end));
  const isNested = isLoneWord && !node.parent!.isFlow && breakBefore(text, node.start) !== undefined;
  return isInside(text, node, offset) && !isNested;
}

function inValue(tree: YamlTree, node: YamlNode, offset: number, read: (text: string) => YamlTree): Typing | undefined {
  const { text } = tree;
  if (!node.isQuoted || isClosed(text, node))
    return { ...placeOf(node), token: node, scalar: { node, tree }, finished: text };
  const finished = read(applyEdits(text, [{ start: offset, end: offset, text: text[node.start]! }]));
  const closed = finished.locate(node.start).node;
  if (!closed?.parent || closed.start !== node.start) return undefined;
  const token = { start: node.start, end: offset };
  return { ...placeOf(closed), token, scalar: { node: closed, tree: finished }, finished: finished.text };
}

function inBrackets(text: string, collection: YamlNode, offset: number): Typing | undefined {
  const done = collection.children.filter(({ end }) => end <= offset);
  const gap = text.slice(done.at(-1)?.end ?? collection.start + 1, offset);
  if (done.length > 0 && !gap.includes(",")) return undefined;
  const step = collection.kind === "list" ? done.length : undefined;
  return { container: pathOf(collection), step, collection, token: { start: offset, end: offset }, finished: text };
}

/** Only indentation says which map a line belongs to, so the key is written out and the parser is asked. */
function atNewKey(text: string, offset: number, read: (text: string) => YamlTree): Typing | undefined {
  const [, word] = /^ *([\w.$]*)$/.exec(text.slice(lineStartAt(text, offset), offset)) ?? [];
  const end = skip(text, offset, /[\w.$]*/y);
  if (word === undefined || !/^[#\r\n]?$/.test(text.charAt(skip(text, end, BLANKS)))) return undefined;
  const token = { start: offset - word.length, end };
  const finished = read(applyEdits(text, [{ start: end, end, text: token.start === end ? "_: ~" : ": ~" }]));
  const { node } = finished.locate(token.start);
  if (node?.key?.start !== token.start || finished.errors.some(({ start }) => start === token.start)) return undefined;
  const scalar = token.start === end ? undefined : { node: node.key, tree: finished };
  return { ...placeOf(node), step: undefined, token, scalar, finished: finished.text };
}
