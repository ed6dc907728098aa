// Adding, removing and replacing the entries of collections that indentation holds together.
import type { TextEdit } from "../text-edits";
import { BLANKS, breakBefore, isOneLine, lineEndAt, lineStartAt, skip, spaces, WHITE_SPACE } from "./lines";
import type { YamlNode } from "./node";
import type { Addition } from "./plan";
import type { Reshaping } from "./reshaping";
import type { Spot, Writer, Written } from "./writer";

const insertion = (at: number, text: string): TextEdit => ({ start: at, end: at, text });
const removal = (start: number, end: number): TextEdit => ({ start, end, text: "" });

/** The comments between entries stay. */
export function reshapeBlock(text: string, writer: Writer, reshaping: Reshaping, avoidsBlocks: boolean): TextEdit[] {
  const { collection, removed, additions } = reshaping;
  const { children, column, kind } = collection;
  const newLine = writer.newLine(column);
  // New items are in brackets where their neighbours are.
  const inBrackets = kind === "list" && children.every((item) => item.isFlow && item.children.length > 0);
  const write = (group: readonly Addition[]): string =>
    group.map((each) => writer.blockEntry(each, column, inBrackets && each.value instanceof Object)).join(newLine);
  const [first, lastKept] = [children[0]!, children.findLast((child) => !removed.has(child))];
  const edits: TextEdit[] = [];
  for (const [next, group] of additions) {
    if (next) edits.push(insertion(next.head, write(group) + newLine));
    else if (lastKept) edits.push(insertion(lineEndAt(text, lastKept.end), newLine + write(group)));
  }

  // The first entry may share its line with a dash, so what comes after it moves up into its place.
  let movesUp = breakBefore(text, first.head) === undefined;
  let remaining = children;
  if (!lastKept) {
    // With no entries the value would be null, so the new ones, or `{}` or `[]`, must be written.
    const [group, empty] = [additions.get(undefined), writer.empty(kind as "map" | "list")];
    const sign = collection.properties?.end ?? collection.slot;
    const takesItsPlace = group !== undefined || movesUp || sign === undefined;
    edits.push(
      takesItsPlace
        ? { start: first.head, end: first.end, text: group ? write(group) : empty }
        : insertion(sign, ` ${empty}`),
    );
    [remaining, movesUp] = [children.slice(Number(takesItsPlace)), false];
  }
  for (const child of remaining) {
    const next = skip(text, child.end, WHITE_SPACE);
    if (!removed.has(child)) movesUp = false;
    else if (movesUp || text[skip(text, child.end, BLANKS)] === "#") edits.push(removal(child.head, next));
    else edits.push(...removeLines(text, child, writer.style.lineBreak, avoidsBlocks));
    movesUp &&= text[next] !== "#";
  }
  return edits;
}

/** With `avoidsBlocks` the blank lines below go too, and a comment there moves left, out of the reach of a block above. */
function removeLines(text: string, entry: YamlNode, lineBreak: string, avoidsBlocks: boolean): TextEdit[] {
  const end = lineEndAt(text, entry.end);
  const lines = removal(breakBefore(text, entry.head)!, end);
  if (!avoidsBlocks) return [lines];
  const next = skip(text, end, WHITE_SPACE);
  if (next === text.length) return [lines, { start: end, end: next, text: lineBreak }];
  const edits = [lines, removal(end, breakBefore(text, next) ?? end)];
  const start = lineStartAt(text, next);
  return text[next] === "#" && next - start > entry.indent
    ? [...edits, { start, end: next, text: spaces(entry.indent) }]
    : edits;
}

/** Puts a new value in the place of one that follows a colon or a dash. */
export function replaceInBlock(text: string, writer: Writer, node: YamlNode, written: Written, spot: Spot): TextEdit[] {
  const { lead, end } = node;
  const slot = node.slot!;
  const gap = writer.gapBefore(written, spot);
  const comments = text.slice(slot, lead).trimEnd();
  if (comments !== "") {
    // Symfony reads the header of a block only on the line of its key.
    const [header] = /^\|\S*/.exec(written.text) ?? [];
    if (header)
      return [
        insertion(slot, ` ${header}`),
        { start: slot + comments.length, end, text: written.text.slice(header.length) },
      ];
    const newLine = writer.newLine(written.column ?? spot.indent + writer.style.mapStep);
    return [{ start: slot + comments.length, end, text: newLine + written.text }];
  }
  const isOnLine = isOneLine(text, { start: slot, end: lead });
  if (isOnLine && written.column === undefined && lead > slot) return [{ start: lead, end, text: written.text }];
  // A comment after the old value stays on the line of the key.
  const isBelow = isOnLine && !gap.startsWith(" ") && !node.isBlockCollection;
  const below = insertion(lineEndAt(text, end), gap + written.text);
  return isBelow ? [removal(slot, end), below] : [{ start: slot, end, text: gap + written.text }];
}
