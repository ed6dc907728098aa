/** A stretch of text, in UTF-16 offsets. */
export interface Span {
  start: number;
  end: number;
}

export interface TextEdit extends Span {
  text: string;
}

export function moved<T extends Span>(spans: readonly T[], distance: number): T[] {
  return spans.map((span) => ({ ...span, start: span.start + distance, end: span.end + distance }));
}

/** Applies sorted, disjoint edits to `text`, or to the part of it that `within` spans. */
export function applyEdits(text: string, edits: readonly TextEdit[], within?: Span): string {
  const pieces: string[] = [];
  let offset = within?.start ?? 0;
  for (const edit of edits) {
    pieces.push(text.slice(offset, edit.start));
    if (edit.text) pieces.push(edit.text);
    offset = edit.end;
  }
  pieces.push(text.slice(offset, within?.end));
  return pieces.join("");
}

/** Sorts edits, joins those that touch and drops those inside another, in place. Of two equal ones the first wins. */
export function disjoint(edits: TextEdit[]): TextEdit[] {
  const reach = ({ start, end }: TextEdit): number => (start === end ? Number.MAX_SAFE_INTEGER : end);
  // At one offset, insertions come first, and then the longest.
  edits.sort((a, b) => a.start - b.start || reach(b) - reach(a));
  const kept: TextEdit[] = [];
  let last: TextEdit | undefined;
  for (const edit of edits) {
    if (!last || edit.start > last.end) {
      kept.push((last = edit));
    } else if (edit.start === last.end) {
      last.end = edit.end;
      last.text += edit.text;
    }
  }
  return kept;
}

/** Comparing slices is a native memory compare, much faster than a loop over characters. */
const STRIDES = [65536, 1024, 16, 1];

/** The one edit that turns `before` into `after` and keeps their common start and end. */
export function editBetween(before: string, after: string): TextEdit {
  const shorter = Math.min(before.length, after.length);
  const head = matchingLength(shorter, (from, to) => before.slice(from, to) === after.slice(from, to));
  const fromEnd = (text: string, from: number, to: number): string => text.slice(text.length - to, text.length - from);
  const tail = matchingLength(shorter - head, (from, to) => fromEnd(before, from, to) === fromEnd(after, from, to));
  return { start: head, end: before.length - tail, text: after.slice(head, after.length - tail) };
}

function matchingLength(limit: number, matches: (from: number, to: number) => boolean): number {
  let length = 0;
  for (const stride of STRIDES) {
    while (length + stride <= limit && matches(length, length + stride)) length += stride;
  }
  return length;
}
