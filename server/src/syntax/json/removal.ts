import type { Span, TextEdit } from "../text-edits";
import {
  CARRIAGE_RETURN,
  COMMA,
  indentBefore,
  isLineBreak,
  isOpener,
  LINE_FEED,
  skipBlanks,
  skipBlanksBack,
  skipTrivia,
  SLASH,
} from "./characters";
import type { ParsedJson } from "./parsed-json";
import { type Entry, NONE } from "./tape";

/** The offset of the comma that follows an entry, or NONE. */
export function commaAfter({ text, tape }: ParsedJson, entry: Entry): number {
  const end = tape.end(entry);
  const offset = text.charCodeAt(end) === COMMA ? end : skipTrivia(text, end);
  return text.charCodeAt(offset) === COMMA ? offset : NONE;
}

/**
 * Takes a container's `removed` children out, with one comma each and the white space that they leave behind. Comments
 * stay. With `appending`, more children will follow, so the last one that is kept holds on to its comma.
 */
export function removeChildren(
  json: ParsedJson,
  container: Entry,
  removed: ReadonlySet<Entry>,
  appending: boolean,
  edits: TextEdit[],
): void {
  const { text, tape } = json;
  const after = tape.after(container);
  let firstKept = NONE;
  let lastKept = NONE;
  let last = NONE;
  for (let child = container + 1; child < after; child = tape.after(child)) {
    last = child;
    if (removed.has(child)) continue;
    if (firstKept === NONE) firstKept = child;
    lastKept = child;
  }
  const endsWithComma = appending || commaAfter(json, last) !== NONE;
  const commasLead = !endsWithComma && indentBefore(text, commaAfter(json, container + 1)) !== undefined;

  const stretches: TextEdit[] = [];
  for (let child = container + 1; child < after; child = tape.after(child)) {
    const goes = removed.has(child);
    if (goes) extend(text, stretches, tape.memberStart(child), tape.end(child));
    const commaGoes = commasLead
      ? child < firstKept || (child !== last && removed.has(tape.after(child)))
      : goes || (child === lastKept && !endsWithComma);
    const comma = commaGoes ? commaAfter(json, child) : NONE;
    if (comma !== NONE) extend(text, stretches, comma, comma + 1);
  }

  const inside = { start: tape.start(container) + 1, end: tape.end(container) - 1, text: "" };
  // Space before the closer alone was there before anything was inserted, so it is not ours to take.
  const isEmptied = lastKept === NONE && !appending && stretches[0]!.start > inside.start;
  if (isEmptied && onlySpaceRemains(text, inside, stretches)) return void edits.push(inside);
  let previous: TextEdit | undefined;
  for (let index = 0; index < stretches.length; index++) {
    const stretch = stretches[index]!;
    widen(text, stretch, inside.end);
    if (previous && stretch.start <= previous.end) previous.end = stretch.end;
    else edits.push((previous = stretch));
  }
}

/** Adds a member or a comma to what goes, joining it to the last where only blanks part them. */
function extend(text: string, stretches: TextEdit[], start: number, end: number): void {
  const last = stretches.length > 0 ? stretches[stretches.length - 1] : undefined;
  if (last && skipBlanks(text, last.end) === start) last.end = end;
  else stretches.push({ start, end, text: "" });
}

function onlySpaceRemains(text: string, inside: Span, stretches: readonly Span[]): boolean {
  const gapEnds = [...stretches.map((stretch) => stretch.start), inside.end];
  return gapEnds.every((end, index) => text.slice(stretches[index - 1]?.end ?? inside.start, end).trim() === "");
}

/** Widens a stretch over the white space that would be left dangling: its whole line, if it has one to itself. */
function widen(text: string, stretch: Span, closer: number): void {
  const { start, end } = stretch;
  const before = skipBlanksBack(text, start);
  const after = skipBlanks(text, end);
  const startsLine = isLineBreak(text.charCodeAt(before - 1));
  const endsLine = isLineBreak(text.charCodeAt(after));
  if (startsLine && endsLine) {
    const isPair = text.charCodeAt(before - 1) === LINE_FEED && text.charCodeAt(before - 2) === CARRIAGE_RETURN;
    stretch.start = before - (isPair ? 2 : 1);
    stretch.end = after;
  } else if (!startsLine && (endsLine || after === closer)) {
    stretch.start = before;
  } else {
    const followsMember = !startsLine && text.charCodeAt(start) === COMMA;
    const partsOpenerFromComment = isOpener(text.charCodeAt(start - 1)) && text.charCodeAt(after) === SLASH;
    if (!followsMember && !partsOpenerFromComment) stretch.end = after;
  }
}
