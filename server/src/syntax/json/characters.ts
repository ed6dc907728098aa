const TAB = 0x09;
export const LINE_FEED = 0x0a;
export const CARRIAGE_RETURN = 0x0d;
export const SPACE = 0x20;
export const QUOTE = 0x22;
const STAR = 0x2a;
export const COMMA = 0x2c;
export const SLASH = 0x2f;
export const COLON = 0x3a;
export const OPEN_BRACKET = 0x5b;
export const BACKSLASH = 0x5c;
export const CLOSE_BRACKET = 0x5d;
export const OPEN_BRACE = 0x7b;
export const CLOSE_BRACE = 0x7d;

export function isBlank(code: number): boolean {
  return code === SPACE || code === TAB;
}

export function isLineBreak(code: number): boolean {
  return code === LINE_FEED || code === CARRIAGE_RETURN;
}

export function isOpener(code: number): boolean {
  return code === OPEN_BRACE || code === OPEN_BRACKET;
}

export function skipBlanks(text: string, offset: number): number {
  while (isBlank(text.charCodeAt(offset))) offset++;
  return offset;
}

export function skipBlanksBack(text: string, offset: number): number {
  while (isBlank(text.charCodeAt(offset - 1))) offset--;
  return offset;
}

/** The end of the comment that starts at `offset`, or `offset` itself when none does. */
function skipComment(text: string, offset: number): number {
  if (text.charCodeAt(offset) !== SLASH) return offset;
  if (text.charCodeAt(offset + 1) === STAR) return text.indexOf("*/", offset + 2) + 2;
  while (offset < text.length && !isLineBreak(text.charCodeAt(offset))) offset++;
  return offset;
}

/** Skips blanks and comments up to a line break or the next token. The text must be free of syntax errors. */
export function skipTriviaOnLine(text: string, offset: number): number {
  for (;;) {
    const start = skipBlanks(text, offset);
    offset = skipComment(text, start);
    if (offset <= start) return start;
  }
}

export function skipTrivia(text: string, offset: number): number {
  offset = skipTriviaOnLine(text, offset);
  while (isLineBreak(text.charCodeAt(offset))) offset = skipTriviaOnLine(text, offset + 1);
  return offset;
}

/** The blanks before `offset` when nothing else precedes it on its line. */
export function indentBefore(text: string, offset: number): string | undefined {
  const start = skipBlanksBack(text, offset);
  return isLineBreak(text.charCodeAt(start - 1)) ? text.slice(start, offset) : undefined;
}
