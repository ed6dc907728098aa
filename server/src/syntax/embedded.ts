// Documents that hold JSON inside strings, as an API gives a stored flow. Paths lead on into those strings.
import { lastAtOrBefore } from "./bisect";
import type { Change } from "./changes";
import type { DuplicateKey, Finder, ParseError, SourceDocument, Token } from "./document";
import { printChanges } from "./json/printer";
import { type JsonSource, parseJson } from "./json/source";
import { escapeString, sourceWidth } from "./json/strings";
import { MAX_VALUES } from "./limits";
import type { JsonPath, Place } from "./path";
import { applyEdits, type Span, type TextEdit } from "./text-edits";
import type { JsonValue, MaybeJson } from "./value";

/** Gives the paths of the strings that hold a JSON object. */
export type EmbeddedFinder = (value: MaybeJson) => JsonPath[];

/** The document with those strings read as well. One that has none comes back as it is. */
export function withEmbedded(document: SourceDocument, find: EmbeddedFinder, earlier?: JsonSource): SourceDocument {
  const paths = document.errors.length > 0 ? [] : find(document.value);
  return paths.length === 0 ? document : new EmbeddingDocument(document, paths, find, earlier);
}

/** One string, and the way between its source and its content. */
class Literal {
  readonly content: string;
  /** Where `content` lies in the unwrapped text. */
  at = 0;
  /** The start of the content, and each point after an escape: an index into the content, and an offset in the file. */
  private readonly marks: { index: number; offset: number }[];

  constructor(
    text: string,
    readonly span: Span,
    readonly decoded: string,
  ) {
    this.content = decoded.trim();
    let [index, offset] = [decoded.trimStart().length - decoded.length, span.start + 1];
    this.marks = [{ index, offset }];
    for (; offset < span.end - 1; index++) {
      const width = sourceWidth(text, offset);
      offset += width;
      if (width > 1) this.marks.push({ index: index + 1, offset });
    }
  }

  offsetOf(index: number): number {
    const mark =
      this.marks[
        Math.max(
          lastAtOrBefore(this.marks, (each) => each.index <= index),
          0,
        )
      ]!;
    return mark.offset + index - mark.index;
  }

  indexOf(offset: number): number {
    const at = Math.max(
      lastAtOrBefore(this.marks, (each) => each.offset <= offset),
      0,
    );
    const [mark, next] = [this.marks[at]!, this.marks[at + 1]];
    const index = Math.min(mark.index + offset - mark.offset, (next?.index ?? Infinity) - 1);
    return Math.min(Math.max(index, 0), this.content.length);
  }
}

/** It works on a second text, in which each string is replaced by its content, and translates offsets and edits. */
class EmbeddingDocument implements SourceDocument {
  readonly syntax = "json";
  readonly text: string;
  readonly value: MaybeJson;
  readonly errors: ParseError[] = [];
  private readonly literals: Literal[] = [];
  private readonly unwrapped: JsonSource;

  constructor(
    private readonly outer: SourceDocument,
    paths: readonly JsonPath[],
    private readonly find: EmbeddedFinder,
    earlier?: JsonSource,
  ) {
    this.text = outer.text;
    const all = paths.map((path) => new Literal(outer.text, outer.spanOf(path), outer.valueAt(path) as string));
    let shift = 0;
    for (const literal of all.sort((a, b) => a.span.start - b.span.start)) {
      const error = errorIn(literal);
      if (error) {
        this.errors.push(error);
        continue;
      }
      literal.at = literal.span.start + shift;
      shift += literal.content.length - (literal.span.end - literal.span.start);
      this.literals.push(literal);
    }
    const text = applyEdits(
      outer.text,
      this.literals.map(({ span, content }) => ({ ...span, text: content })),
    );
    this.unwrapped = earlier?.withText(text) ?? parseJson(text, { maxValues: MAX_VALUES });
    this.value = this.unwrapped.value;
  }

  get nonFinite(): readonly Span[] {
    return this.outer.nonFinite;
  }

  get duplicateKeys(): readonly DuplicateKey[] {
    return this.unwrapped.duplicateKeys.map((each) => ({
      ...each,
      shadowed: this.inFile(each.shadowed),
      winner: this.inFile(each.winner),
    }));
  }

  valueAt = (path: JsonPath): MaybeJson => this.unwrapped.valueAt(path);
  sourceAt = (path: JsonPath): string | undefined => this.unwrapped.sourceAt(path);
  keysAt = (path: JsonPath): string[] => this.unwrapped.keysAt(path);
  comments = (): Span[] => this.outer.comments();
  mayHaveKey = (key: string): boolean => this.unwrapped.mayHaveKey(key);
  search = <T extends Span>(find: Finder<T>): readonly T[] =>
    this.unwrapped.search(find).map((each) => this.inFile(each));
  spanOf = (at: JsonPath | Place): Span => this.inFile(this.unwrapped.spanOf(at));
  nameSpanOf = (at: Place): Span => this.inFile(this.unwrapped.nameSpanOf(at));
  pathAt = (offset: number): JsonPath => this.unwrapped.pathAt(this.unwrappedOffset(offset));
  enforceDepthLimit = (): void => this.unwrapped.enforceDepthLimit();
  textFor = (value: JsonValue): string => this.outer.textFor(value);
  index = (): void => this.unwrapped.index();
  // Nobody types into an escaped line, so there is nothing to complete.
  cursorAt = (): undefined => undefined;
  beginAt = (): undefined => undefined;

  placesOf(spans: readonly Span[]): Place[] {
    return this.unwrapped.placesOf(
      spans.map(({ start, end }) => ({ start: this.unwrappedOffset(start), end: this.unwrappedOffset(end) })),
    );
  }

  tokenAt(offset: number): Token | undefined {
    const token = this.unwrapped.tokenAt(this.unwrappedOffset(offset));
    return token && { ...token, span: this.inFile(token.span) };
  }

  print(changes: readonly Change[]): TextEdit[] {
    // What a program wrote into the string is seldom laid out like the file around it.
    const inner = changes[0] && this.literalAround(this.unwrapped.spanOf(changes[0].path));
    return printChanges(this.unwrapped, changes, inner && parseJson(inner.content)).map((edit) => ({
      ...this.inFile(edit),
      text: this.literalAround(edit) ? escapeString(edit.text) : edit.text,
    }));
  }

  withText(text: string): SourceDocument {
    return text === this.text ? this : withEmbedded(this.outer.withText(text), this.find, this.unwrapped);
  }

  private literalAround({ start, end }: Span): Literal | undefined {
    const literal = this.literals[lastAtOrBefore(this.literals, ({ at }) => at <= start)];
    const limit = literal ? literal.at + literal.content.length : 0;
    return literal && start < limit && literal.at < end && end <= limit ? literal : undefined;
  }

  private inFile<T extends Span>(span: T): T {
    const around = this.literalAround(span);
    const offsetOf = (offset: number): number => {
      const literal = around ?? this.literals[lastAtOrBefore(this.literals, ({ at }) => at < offset)];
      if (!literal) return offset;
      const beyond = offset - literal.at - literal.content.length;
      return around || beyond < 0 ? literal.offsetOf(offset - literal.at) : literal.span.end + beyond;
    };
    return { ...span, start: offsetOf(span.start), end: offsetOf(span.end) };
  }

  private unwrappedOffset(offset: number): number {
    const literal = this.literals[lastAtOrBefore(this.literals, ({ span }) => span.start <= offset)];
    if (!literal) return offset;
    const beyond = offset - literal.span.end;
    return literal.at + (beyond < 0 ? literal.indexOf(offset) : literal.content.length + beyond);
  }
}

/** The application parses the string strictly, so even a comment in it is an error. */
function errorIn(literal: Literal): ParseError | undefined {
  try {
    JSON.parse(literal.decoded);
    return undefined;
  } catch {
    const {
      start = 0,
      end = 1,
      message = "It may hold no comment, NaN or Infinity.",
    } = parseJson(literal.content).errors[0] ?? {};
    return {
      start: literal.offsetOf(start),
      end: literal.offsetOf(end),
      message: `The JSON inside this string is not valid. ${message}`,
    };
  }
}
