import type { Change } from "../changes";
import type { Cursor, Insertion, SourceDocument, Token } from "../document";
import type { JsonPath, Place } from "../path";
import type { Span, TextEdit } from "../text-edits";
import type { JsonValue } from "../value";
import { tokenAt, typingAt } from "./cursor";
import type { ParseOptions } from "./parse-tolerant";
import { parse, ParsedJson } from "./parsed-json";
import { printChanges } from "./printer";
import { reparse } from "./reparse";
import { beginAt, cursorFor } from "./snippets";
import { stringify } from "./stringify";
import { decodedIndex } from "./strings";
import { keyFinder } from "./words";
import { commentsIn } from "./strict";

/** For what is always JSON, such as the configuration. */
export function parseJson(text: string, options: ParseOptions = {}): JsonSource {
  return new JsonSource(text, parse(text, options), options);
}

export class JsonSource extends ParsedJson implements SourceDocument {
  readonly syntax = "json";

  keysAt(path: JsonPath): string[] {
    return this.childrenOf(this.entryAt(path)).map((entry) => this.keyOf(entry));
  }

  comments(): Span[] {
    return this.isStrict ? [] : commentsIn(this.text);
  }

  mayHaveKey(key: string): boolean {
    return this.search(keyFinder(key)).length > 0;
  }

  nameSpanOf(at: Place): Span {
    const span = this.spanOf(at);
    if (at.start !== undefined || this.text[span.start] !== '"') return span;
    const isClosed = span.end - span.start > 1 && this.text[span.end - 1] === '"';
    return { start: span.start + 1, end: span.end - Number(isClosed) };
  }

  pathAt(offset: number): JsonPath {
    return this.locate(offset).path;
  }

  placesOf(spans: readonly Span[]): Place[] {
    // One string can hold thousands, so each is counted on from the last.
    let last = { offset: 0, index: 0 };
    const indexIn = (literal: number, offset: number): number => {
      const from = last.offset > literal && last.offset <= offset ? last : { offset: literal + 1, index: 0 };
      last = { offset, index: from.index + decodedIndex(this.text, from.offset - 1, offset) };
      return last.index;
    };
    return spans.map(({ start, end }) => {
      const { path, entries } = this.locate(start);
      const literal = this.tape.start(entries.at(-1) ?? 0);
      const isInString = typeof this.valueAt(path) === "string" && start > literal;
      return isInString ? { path, start: indexIn(literal, start), end: indexIn(literal, end) } : { path };
    });
  }

  tokenAt(offset: number): Token | undefined {
    return tokenAt(this, offset);
  }

  cursorAt(offset: number): Cursor | undefined {
    const typing = typingAt(this, offset);
    return typing && cursorFor(this, typing, offset);
  }

  beginAt(offset: number, value: JsonValue): Insertion | undefined {
    return beginAt(this.text, offset, value);
  }

  textFor(value: JsonValue): string {
    return stringify(value);
  }

  print(changes: readonly Change[]): TextEdit[] {
    return printChanges(this, changes);
  }

  withText(text: string): JsonSource {
    if (text === this.text) return this;
    const spliced = reparse(this, text);
    return spliced
      ? new JsonSource(text, spliced.parsed, this.options, spliced.inherited)
      : parseJson(text, this.options);
  }

  index(): void {
    void this.tape;
  }
}
