import { createScanner, printParseErrorCode, visit } from "jsonc-parser";
import type { ParseError } from "../document";
import { contentStart } from "../lines";
import type { Span } from "../text-edits";
import { type JsonObject, type JsonValue, type MaybeJson, setMember } from "../value";
import { mend } from "./mend";
import { describeSyntaxError } from "./syntax-messages";
import { NONE, type Tape, TapeBuilder } from "./tape";

export interface Parsed {
  /** After a syntax error, whatever could be recovered. */
  value: MaybeJson;
  /** Built on first use when the text is strict JSON. */
  tape?: Tape;
  errors: readonly ParseError[];
  /** Present when it is known to be strict JSON. */
  isStrict?: true;
  /** The text ended inside a container, or its brackets are otherwise out of balance. */
  unclosed?: boolean;
  /** Bare `NaN` and `Infinity`, which Python writes and only some applications read. */
  nonFinite: readonly Span[];
}

export interface ParseOptions {
  allowTrailingCommas?: boolean;
  maxValues?: number;
}

/** One error can upset everything after it, and a file that is not JSON at all would yield millions. */
const MAX_ERRORS = 20;

/** Number literals of the same length, so that offsets hold. */
const STAND_INS = new Map([
  ["NaN", "0.0"],
  ["Infinity", "1e999999"],
]);

/** Reads JSON with comments, and recovers what it can from anything else. */
export function parseTolerant(text: string, options: ParseOptions = {}): Parsed {
  const { masked, nonFinite } = maskNonFinite(contentStart(text) ? ` ${text.slice(1)}` : text);
  const asWritten = read(text, masked, options);
  if (asWritten.errors.length === 0) return { ...asWritten, nonFinite };
  const { mended, isSelfContained } = mend(masked);
  const { value, tape, unclosed } = mended === masked ? asWritten : read(text, mended, options);
  const endsAlike = isSelfContained && !asWritten.unclosed && asWritten.tape.end(0) === tape.end(0);
  return { value, tape, errors: asWritten.errors, unclosed: unclosed || !endsAlike, nonFinite };
}

/** Parses `masked`, which stands in for `text` and has the same offsets. */
function read(
  text: string,
  masked: string,
  { allowTrailingCommas = false, maxValues }: ParseOptions,
): Required<Omit<Parsed, "nonFinite" | "isStrict">> {
  const tape = new TapeBuilder(text.length, maxValues);
  const errors: ParseError[] = [];
  const open: (JsonObject | JsonValue[])[] = [];
  let root: MaybeJson;
  let key = "";
  let keyStart = NONE;
  let lastComma = NONE;
  let unclosed = false;

  /** Attaches a value to its container and returns where its key is. */
  const attach = (value: JsonValue): number => {
    const parent = open.at(-1);
    if (!parent) root = value;
    else if (Array.isArray(parent)) parent.push(value);
    else setMember(parent, key, value);
    lastComma = NONE;
    return parent && !Array.isArray(parent) ? keyStart : NONE;
  };
  const begin = (container: JsonObject | JsonValue[], offset: number): void => {
    tape.open(attach(container), offset);
    open.push(container);
  };
  const end = (offset: number, length: number): void => {
    tape.close(offset + length);
    open.pop();
    unclosed ||= length === 0;
    lastComma = NONE;
  };

  visit(
    masked,
    {
      onObjectBegin: (offset) => begin({}, offset),
      onArrayBegin: (offset) => begin([], offset),
      onObjectEnd: end,
      onArrayEnd: end,
      onObjectProperty(name, offset) {
        key = name;
        keyStart = offset;
        lastComma = NONE;
      },
      onLiteralValue(value: JsonValue, offset, length) {
        tape.add(attach(text[offset] === "N" ? NaN : value), offset, offset + length);
      },
      onSeparator(character, offset) {
        lastComma = character === "," ? offset : NONE;
      },
      onError(code, offset, length) {
        const previous = errors.at(-1);
        if (errors.length === MAX_ERRORS) return;
        const error = describeSyntaxError(text, printParseErrorCode(code), offset, length, lastComma);
        if (!previous || error.start > previous.start) errors.push(error);
      },
    },
    { disallowComments: false, allowTrailingComma: allowTrailingCommas, allowEmptyContent: false },
  );
  return { value: root, tape: tape.finish(text.length), errors, unclosed };
}

function maskNonFinite(text: string): { masked: string; nonFinite: Span[] } {
  const nonFinite: Span[] = [];
  if (!/NaN|Infinity/.test(text)) return { masked: text, nonFinite };
  const scanner = createScanner(text, true);
  let masked = "";
  while (scanner.getPosition() < text.length) {
    scanner.scan();
    const span = { start: scanner.getTokenOffset(), end: scanner.getPosition() };
    const standIn = STAND_INS.get(text.slice(span.start, span.end));
    if (standIn === undefined) continue;
    masked += text.slice(masked.length, span.start) + standIn;
    nonFinite.push(span);
  }
  return { masked: masked + text.slice(masked.length), nonFinite };
}

/** Decodes the string literal that opens at `start`, even a malformed one. */
export function decodeString(text: string, start: number): string {
  const scanner = createScanner(text);
  scanner.setPosition(start);
  scanner.scan();
  return scanner.getTokenValue();
}
