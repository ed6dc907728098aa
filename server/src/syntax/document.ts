// All that the rest of the program knows of a file's syntax.
import type { Change } from "./changes";
import type { JsonPath, PathStep, Place } from "./path";
import type { Span, TextEdit } from "./text-edits";
import type { JsonValue, MaybeJson } from "./value";

/** A text and its plain value. Never mutate the value: versions of a document share it. */
export interface SourceDocument {
  /** For wording, and for naming files. Nothing else outside this folder should depend on it. */
  readonly syntax: "json" | "yaml";
  readonly text: string;
  /** After a syntax error, whatever could be recovered. */
  readonly value: MaybeJson;
  readonly errors: readonly ParseError[];
  /** Bare `NaN` and `Infinity`, which Python writes and only some applications read. */
  readonly nonFinite: readonly Span[];
  readonly duplicateKeys: readonly DuplicateKey[];

  valueAt(path: JsonPath): MaybeJson;
  /** The value as it is spelt in the text, which is the only exact form of a 64-bit integer. */
  sourceAt(path: JsonPath): string | undefined;
  /** The keys of an object in the order of the text, which a parsed object does not keep for those that are numbers. */
  keysAt(path: JsonPath): string[];
  comments(): Span[];
  /** False only if no object has this key, which is quicker to tell than by a walk. */
  mayHaveKey(key: string): boolean;
  /** What a finder finds in the raw text. The result is kept, and carried over to edited versions of the text. */
  search<T extends Span>(find: Finder<T>): readonly T[];

  /** The text at a place. A path that leads nowhere gives the head of its nearest ancestor. */
  spanOf(at: JsonPath | Place): Span;
  /** The same without quotes. */
  nameSpanOf(at: Place): Span;
  /** The innermost member or item that holds an offset. */
  pathAt(offset: number): JsonPath;
  /** For spans in order: the stretch of a string that each is, or else only the value around it. */
  placesOf(spans: readonly Span[]): Place[];
  /** The key or value at an offset, or the one that ends there. Between them, the container. */
  tokenAt(offset: number): Token | undefined;
  /** Nothing where neither a key nor a value can be written, such as in a comment or right after a value. */
  cursorAt(offset: number): Cursor | undefined;
  /** How to write the whole document, if at most a word of it has been typed, at `offset`. */
  beginAt(offset: number, value: JsonValue): Insertion | undefined;
  /** A new document in the same syntax. */
  textFor(value: JsonValue): string;

  /** Turns a batch of changes into sorted, disjoint text edits. The document must be free of syntax errors. */
  print(changes: readonly Change[]): TextEdit[];
  /** A later version of the document, which shares the values that are untouched. */
  withText(text: string): SourceDocument;

  /** Throws if the nesting is over the limit. Call it before walking the value recursively. */
  enforceDepthLimit(): void;
  /** Works out now what spans need, which can still meet a limit. Otherwise that waits for the first. */
  index(): void;
}

export interface ParseError extends Span {
  message: string;
}

export interface DuplicateKey {
  path: JsonPath;
  /** The key of the member that readers ignore. */
  shadowed: Span;
  /** The key of the member that they use: the last. */
  winner: Span;
  /** Whether every value under this key is spelt alike. */
  identical: boolean;
}

/** Gives spans in order. What it finds must not hold a bracket or a brace, or depend on anything beyond one. */
export type Finder<T extends Span = Span> = (text: string) => readonly T[];

/** A key or a value that is already written. */
export interface Token {
  path: JsonPath;
  inKey: boolean;
  span: Span;
  /** In a string, how many decoded characters precede the offset. */
  index?: number;
}

/** A place where a key or a value is being written, in text that may be half typed. */
export interface Cursor {
  container: JsonPath;
  /** The key or index of the value being written. Absent where a key is. */
  step?: PathStep;
  /** What is being written, which is empty if it is not begun. */
  span: Span;
  /** In a string: all of its decoded text, and the parts before and after the cursor. A bare one may still become any value. */
  string?: { text: string; before: string; after: string; isBare?: boolean };
  /** The document with that finished, so that it does not garble what follows. Offsets up to the cursor hold in both. */
  finishedText(): string;
  /** These two give nothing if what they would replace is not on one line. */
  writeKey(key: string): Insertion | undefined;
  writeValue(value: JsonValue): Insertion | undefined;
  /** A whole item or member, with a tab stop in each empty string. */
  writeSnippet(value: JsonValue): Insertion;
  /** Writes over the decoded characters from `start` to `end` of the string, or to its end. */
  writeInString(text: string, start: number, end?: number): Insertion;
}

/** Text for an editor to put in. */
export interface Insertion {
  /** `text` replaces it. It lies on one line, around the cursor. */
  span: Span;
  text: string;
  /** `text` with tab stops. */
  snippet?: string;
  /** What the text already in `span` is matched against, when that is not the label. */
  filter?: string;
}
