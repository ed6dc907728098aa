import {
  BACKSLASH,
  CLOSE_BRACE,
  CLOSE_BRACKET,
  COLON,
  COMMA,
  contentStart,
  OPEN_BRACE,
  OPEN_BRACKET,
  QUOTE,
  SLASH,
  SPACE,
} from "./characters";
import { NONE, type Tape, TapeBuilder } from "./tape";

/**
 * Indexes text that `JSON.parse` accepts, without validating it, several times faster than a real tokenizer.
 * On other text it ends, and enforces the nesting limit up to the first comment, but its tape means nothing.
 */
export function scanStrict(text: string): Tape {
  const tape = new TapeBuilder(text.length);
  scan(text, tape);
  return tape.finish();
}

/** Nothing follows the loop, so the code that is optimised in the middle of it is not thrown away at its end. */
function scan(text: string, tape: TapeBuilder): void {
  let key = NONE;
  let offset = contentStart(text);
  while (offset < text.length) {
    let code = text.charCodeAt(offset);
    while (code <= SPACE && offset + 1 < text.length) code = text.charCodeAt(++offset);
    const start = offset++;
    if (code <= SPACE || code === COMMA) continue;
    if (code === SLASH) break;
    if (code === CLOSE_BRACE || code === CLOSE_BRACKET) {
      tape.close(offset);
      continue;
    }
    if (code === OPEN_BRACE || code === OPEN_BRACKET) {
      tape.open(key, start);
    } else if (code === QUOTE) {
      const end = closingQuote(text, offset) + 1;
      for (offset = end; text.charCodeAt(offset) <= SPACE;) offset++;
      if (text.charCodeAt(offset) === COLON) {
        key = start;
        offset++;
        continue;
      }
      tape.add(key, start, end);
    } else {
      while (continuesLiteral(text.charCodeAt(offset))) offset++;
      tape.add(key, start, offset);
    }
    key = NONE;
  }
}

function continuesLiteral(code: number): boolean {
  return code > SPACE && code !== COMMA && code !== CLOSE_BRACE && code !== CLOSE_BRACKET;
}

function closingQuote(text: string, from: number): number {
  for (let quote = text.indexOf('"', from); quote !== -1; quote = text.indexOf('"', quote + 1)) {
    let before = quote - 1;
    while (text.charCodeAt(before) === BACKSLASH) before--;
    if ((quote - before) % 2 === 1) return quote;
  }
  return text.length;
}
