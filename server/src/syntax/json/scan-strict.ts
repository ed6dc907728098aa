import { contentStart } from "../lines";
import {
  BACKSLASH,
  CLOSE_BRACE,
  CLOSE_BRACKET,
  COLON,
  COMMA,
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
export function scanStrict(text: string, maxValues = Infinity): Tape {
  const tape = new TapeBuilder(text.length, maxValues);
  scanAll(text, tape);
  return tape.finish(text.length);
}

/** V8 slows a loop down for as long as it is optimising it, so the loops here are kept too small for that to last. */
function scanAll(text: string, tape: TapeBuilder): void {
  for (let offset = contentStart(text); offset < text.length;) offset = scanMember(text, offset, tape);
}

/** Reads a closing bracket, or a value's first token with its key, and gives the offset after it. */
function scanMember(text: string, offset: number, tape: TapeBuilder): number {
  let key = NONE;
  let start = nextToken(text, offset);
  if (start === text.length) return start;
  let code = text.charCodeAt(start);
  if (code === QUOTE) {
    const end = stringEnd(text, start);
    const next = nextToken(text, end);
    if (next === text.length || text.charCodeAt(next) !== COLON) {
      tape.add(NONE, start, end);
      return next;
    }
    key = start;
    start = nextToken(text, next + 1);
    code = text.charCodeAt(start);
  }
  if (code === SLASH) return text.length;
  if (code === CLOSE_BRACE || code === CLOSE_BRACKET) {
    tape.close(start + 1);
    return start + 1;
  }
  if (code === OPEN_BRACE || code === OPEN_BRACKET) {
    tape.open(key, start);
    return start + 1;
  }
  const end = code === QUOTE ? stringEnd(text, start) : literalEnd(text, start);
  tape.add(key, start, end);
  return end;
}

/** Commas say nothing in a text that is known to be sound. */
function nextToken(text: string, offset: number): number {
  for (; offset < text.length; offset++) {
    const code = text.charCodeAt(offset);
    if (code > SPACE && code !== COMMA) break;
  }
  return offset;
}

function literalEnd(text: string, start: number): number {
  let end = start + 1;
  while (continuesLiteral(text.charCodeAt(end))) end++;
  return end;
}

function continuesLiteral(code: number): boolean {
  return code > SPACE && code !== COMMA && code !== CLOSE_BRACE && code !== CLOSE_BRACKET;
}

function stringEnd(text: string, start: number): number {
  for (let quote = text.indexOf('"', start + 1); quote !== -1; quote = text.indexOf('"', quote + 1)) {
    let before = quote - 1;
    while (text.charCodeAt(before) === BACKSLASH) before--;
    if ((quote - before) % 2 === 1) return quote + 1;
  }
  return text.length;
}
