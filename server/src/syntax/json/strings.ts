import { BACKSLASH, isLineBreak, QUOTE } from "./characters";

/** The offset after the string literal that opens at `start`. An unclosed one ends with its line. */
export function stringEnd(text: string, start: number): number {
  for (let offset = start + 1; offset < text.length; offset++) {
    const code = text.charCodeAt(offset);
    if (code === QUOTE) return offset + 1;
    if (code === BACKSLASH) offset++;
    else if (isLineBreak(code)) return offset;
  }
  return text.length;
}

/** Whether the literal that opens at `start` is `value`, written without escapes. */
export function spellsPlainly(text: string, start: number, value: string): boolean {
  if (text.charCodeAt(start + 1 + value.length) !== QUOTE) return false;
  for (let index = 0; index < value.length; index++) {
    const code = text.charCodeAt(start + 1 + index);
    if (code !== value.charCodeAt(index) || code === BACKSLASH || code === QUOTE) return false;
  }
  return true;
}

/** How many characters of source the one decoded character at `offset` takes. */
export function sourceWidth(text: string, offset: number): number {
  if (text.charCodeAt(offset) !== BACKSLASH) return 1;
  return text[offset + 1] === "u" ? 6 : 2;
}

/** The offset `count` decoded characters after `offset`, inside a string literal. */
export function advanceInString(text: string, offset: number, count: number): number {
  for (; count > 0; count--) offset += sourceWidth(text, offset);
  return offset;
}

/** How many decoded characters of the literal that opens at `start` lie before `offset`. */
export function decodedIndex(text: string, start: number, offset: number): number {
  let index = 0;
  for (let at = start + 1; at < offset; at += sourceWidth(text, at)) index++;
  return index;
}

/** Text as it is written between the quotes of a string literal. */
export function escapeString(text: string): string {
  return JSON.stringify(text).slice(1, -1);
}
