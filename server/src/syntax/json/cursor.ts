// Where the cursor is in text that may be half typed.
import { createScanner } from "jsonc-parser";
import type { Token } from "../document";
import type { JsonPath, PathStep } from "../path";
import type { Span } from "../text-edits";
import { QUOTE } from "./characters";
import { decodeString } from "./parse-tolerant";
import type { ParsedJson } from "./parsed-json";
import { decodedIndex } from "./strings";
import type { Entry } from "./tape";

/** What is being typed at the cursor. */
export interface Typing {
  container: JsonPath;
  /** The key or index of the value being written. Absent where a key is. */
  step?: PathStep;
  /** The token being written, which is empty if it is not begun. An unclosed string ends at the cursor. */
  token: Span;
  quotes: "none" | "open" | "closed";
  /** The decoded text between the opening quote and the cursor. */
  before: string;
  /** The first character of the next token. */
  next: string;
}

export function tokenAt(json: ParsedJson, offset: number): Token | undefined {
  const here = json.locate(offset);
  const left = json.locate(offset - 1);
  const endsHere = left.entries.length > here.entries.length && !json.isContainerEntry(left.entries.at(-1)!);
  const { path, entries } = endsHere ? left : here;
  const entry = entries.at(-1);
  if (entry === undefined) return undefined;
  const key = json.keySpan(entry);
  const inKey = key !== undefined && offset < json.tape.start(entry);
  const span = inKey ? key : json.valueSpan(entry);
  const isString = json.text.charCodeAt(span.start) === QUOTE;
  return {
    path,
    inKey,
    span,
    index: isString ? decodedIndex(json.text, span.start, Math.min(offset, span.end - 1)) : undefined,
  };
}

export function typingAt(json: ParsedJson, offset: number): Typing | undefined {
  const { tape, text } = json;
  const around = containerAround(json, offset);
  if (!around) return undefined;
  const { entry, path: container } = around;
  const isObject = json.isObjectEntry(entry);
  const children = json.childrenOf(entry);
  const done = children.findLastIndex((child) => tape.end(child) < offset + Number(json.isContainerEntry(child)));

  let key: string | undefined;
  let state: "key" | "colon" | "value" | "comma" = done >= 0 ? "comma" : isObject ? "key" : "value";
  let token = tokenFrom(text, done >= 0 ? tape.end(children[done]!) : tape.start(entry) + 1);
  for (; token.start < offset || (token.start === offset && isWord(text, token)); token = tokenFrom(text, token.end)) {
    const first = text[token.start]!;
    if (first === "/" && offset <= token.end) return undefined;
    if (
      isWord(text, token) ? offset <= token.end : first === '"' && offset < token.end + Number(!isClosed(text, token))
    )
      break;
    if (first === ",") state = isObject ? "key" : "value";
    else if (first === ":") state = "value";
    else if (first === '"' && state !== "value") [key, state] = [decodeString(text, token.start), "colon"];
    else if (first !== "/") state = "comma";
  }

  const isBegun = token.start < offset || (token.start === offset && isWord(text, token));
  // After a missing comma, the user has plainly moved on only once they begin to type.
  if (state === "colon" || (state === "comma" && !isBegun) || (isObject && state === "value" && key === undefined))
    return undefined;
  const quotes = !isBegun || isWord(text, token) ? "none" : isClosed(text, token) ? "closed" : "open";
  const written = { start: isBegun ? token.start : offset, end: isBegun && quotes !== "open" ? token.end : offset };
  return {
    container,
    step: isObject ? (state === "value" ? key : undefined) : done + 1,
    token: written,
    quotes,
    before: quotes === "none" ? "" : decodeString(text.slice(written.start, offset), 0),
    next: nextCharacter(text, written.end),
  };
}

/** The text with the token at the cursor finished, so that an error there does not garble what follows it. */
export function withTokenFinished(text: string, { step, token, quotes, next }: Typing): string {
  const source = text.slice(token.start, token.end);
  const finished = quotes === "closed" ? source : quotes === "open" ? `${source}"` : '""';
  const rest = step === undefined && next === ":" ? "" : (step === undefined ? ":null" : "") + commaBefore(next);
  return text.slice(0, token.start) + finished + rest + text.slice(token.end);
}

/** The comma that a new member or item needs, if `next` begins another. */
export function commaBefore(next: string): string {
  return ",}]".includes(next) ? "" : ",";
}

function containerAround(json: ParsedJson, offset: number): { entry: Entry; path: JsonPath } | undefined {
  const { tape, text } = json;
  const { path, entries } = json.locate(offset - 1);
  const isUnclosed = (entry: Entry): boolean => text[tape.end(entry) - 1] !== (json.isObjectEntry(entry) ? "}" : "]");
  const depth = entries.findLastIndex(
    (entry) =>
      json.isContainerEntry(entry) && tape.start(entry) < offset && (offset < tape.end(entry) || isUnclosed(entry)),
  );
  return depth < 0 ? undefined : { entry: entries[depth]!, path: path.slice(0, depth) };
}

/** The next token or comment. At the end of the text it is empty. */
function tokenFrom(text: string, offset: number): Span {
  const scanner = createScanner(text);
  scanner.setPosition(offset);
  do scanner.scan();
  while (/\s/.test(text.charAt(scanner.getTokenOffset())));
  return { start: scanner.getTokenOffset(), end: scanner.getPosition() };
}

function nextCharacter(text: string, offset: number): string {
  let token = tokenFrom(text, offset);
  while (text[token.start] === "/") token = tokenFrom(text, token.end);
  return text.charAt(token.start);
}

function isWord(text: string, { start }: Span): boolean {
  return !'"{}[]:,/'.includes(text.charAt(start));
}

/** A string that lacks its closing quote runs to the end of its line, or to the opening quote of the next. */
function isClosed(text: string, { start, end }: Span): boolean {
  return end - start > 1 && text[end - 1] === '"' && /^[\s,:\]}/]?$/.test(text.charAt(end));
}
