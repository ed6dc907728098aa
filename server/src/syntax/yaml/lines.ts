// Lines and the space around values, which in YAML are structure.
import { contentStart } from "../lines";
import type { Span } from "../text-edits";

export const spaces = (count: number): string => " ".repeat(Math.max(count, 0));

/** The offset after whatever a sticky pattern matches at `offset`. */
export function skip(text: string, offset: number, pattern: RegExp): number {
  pattern.lastIndex = offset;
  return pattern.test(text) ? pattern.lastIndex : offset;
}

export const BLANKS = /[ \t]*/y;
export const WHITE_SPACE = /[ \t\r\n]*/y;
const REST_OF_LINE = /[^\r\n]*/y;

export function lineEndAt(text: string, offset: number): number {
  return skip(text, offset, REST_OF_LINE);
}

export function lineStartAt(text: string, offset: number): number {
  const first = contentStart(text);
  let start = offset;
  while (start > first && text[start - 1] !== "\n" && text[start - 1] !== "\r") start--;
  return start;
}

/** Where the line before ends, if only spaces lie between it and `offset`. */
export function breakBefore(text: string, offset: number): number | undefined {
  let start = offset;
  while (text[start - 1] === " ") start--;
  if (text.endsWith("\r\n", start)) return start - 2;
  return text[start - 1] === "\n" || text[start - 1] === "\r" ? start - 1 : undefined;
}

export function isOneLine(text: string, { start, end }: Span): boolean {
  return !/[\r\n]/.test(text.slice(start, end));
}

/** Moves every line but the first to the right, or to the left. */
export function shiftLines(source: string, distance: number, lineBreak: string): string {
  return source.replace(/(?:\r\n?|\n)( *)(?=([^\r\n])?)/g, (_, indent: string, next?: string) =>
    indent === "" && next === undefined ? lineBreak : lineBreak + spaces(indent.length + distance),
  );
}
