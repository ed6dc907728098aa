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
import type { JsonDocument } from "./document";
import type { Span, TextEdit } from "./edits";
import { type Entry, NONE } from "./tape";

/** The offset of the comma that follows an entry, or NONE. */
export function commaAfter({ text, tape }: JsonDocument, entry: Entry): number {
  const offset = skipTrivia(text, tape.end(entry));
  return text.charCodeAt(offset) === COMMA ? offset : NONE;
}

/**
 * Takes children out of a container, with one comma each and the white space that they leave behind. Comments stay.
 * With `appending`, more children will follow, so the last one that is kept holds on to its comma.
 */
export function removeChildren(
  json: JsonDocument,
  container: Entry,
  removed: ReadonlySet<Entry>,
  appending: boolean,
  edits: TextEdit[],
): void {
  const { text, tape } = json;
  const children = json.childrenOf(container);
  const stretches = doomedStretches(json, children, removed, appending);
  if (removed.size === children.length && !appending) {
    const inside = { start: tape.start(container) + 1, end: tape.end(container) - 1 };
    // Space before the closer alone was there before anything was inserted, so it is not ours to take.
    if (stretches[0]!.start > inside.start && onlySpaceRemains(text, inside, stretches)) {
      edits.push({ ...inside, text: "" });
      return;
    }
  }
  let previousEnd = 0;
  for (const stretch of stretches) {
    const { start, end } = withSpace(text, stretch, tape.end(container) - 1);
    edits.push({ start: Math.max(start, previousEnd), end, text: "" });
    previousEnd = end;
  }
}

/** The members and commas that go, joined where only blanks part them. */
function doomedStretches(
  json: JsonDocument,
  children: readonly Entry[],
  removed: ReadonlySet<Entry>,
  appending: boolean,
): Span[] {
  const { text, tape } = json;
  const stretches: Span[] = [];
  const doom = (start: number, end: number): void => {
    const last = stretches[stretches.length - 1];
    if (last && skipBlanks(text, last.end) === start) last.end = end;
    else stretches.push({ start, end });
  };
  const firstKept = children.findIndex((child) => !removed.has(child));
  const lastKept = children.findLastIndex((child) => !removed.has(child));
  const endsWithComma = appending || commaAfter(json, children.at(-1)!) !== NONE;
  const commasLead = !endsWithComma && indentBefore(text, commaAfter(json, children[0]!)) !== undefined;

  children.forEach((child, index) => {
    const goes = removed.has(child);
    if (goes) doom(tape.memberStart(child), tape.end(child));
    const commaGoes = commasLead
      ? index < firstKept || removed.has(children[index + 1]!)
      : goes || (index === lastKept && !endsWithComma);
    const comma = commaGoes ? commaAfter(json, child) : NONE;
    if (comma !== NONE) doom(comma, comma + 1);
  });
  return stretches;
}

function onlySpaceRemains(text: string, inside: Span, stretches: readonly Span[]): boolean {
  const gapEnds = [...stretches.map((stretch) => stretch.start), inside.end];
  return gapEnds.every((end, index) => text.slice(stretches[index - 1]?.end ?? inside.start, end).trim() === "");
}

/** Widens a stretch over the white space that would be left dangling: its whole line, if it has one to itself. */
function withSpace(text: string, { start, end }: Span, closer: number): Span {
  const before = skipBlanksBack(text, start);
  const after = skipBlanks(text, end);
  const startsLine = isLineBreak(text.charCodeAt(before - 1));
  const endsLine = isLineBreak(text.charCodeAt(after));
  if (startsLine && endsLine) {
    const isPair = text.charCodeAt(before - 1) === LINE_FEED && text.charCodeAt(before - 2) === CARRIAGE_RETURN;
    return { start: before - (isPair ? 2 : 1), end: after };
  }
  if (!startsLine && (endsLine || after === closer)) return { start: before, end };
  const followsMember = !startsLine && text.charCodeAt(start) === COMMA;
  const partsOpenerFromComment = isOpener(text.charCodeAt(start - 1)) && text.charCodeAt(after) === SLASH;
  return followsMember || partsOpenerFromComment ? { start, end } : { start, end: after };
}
