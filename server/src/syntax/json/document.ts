import { type Census, countKeys, takeCensus } from "./census";
import { contentStart } from "./characters";
import { type DuplicateKey, findDuplicateKeys } from "./duplicate-keys";
import type { Span } from "../text-edits";
import { IndexedText } from "./indexed-text";
import type { Memo } from "./memo";
import { type Parsed, type ParseOptions, parseTolerant, type ParseError } from "./parse-tolerant";
import { type JsonPath, type Place, toPlace } from "../path";
import { scanStrict } from "./scan-strict";
import { NONE, type Tape } from "./tape";
import { type JsonValue, type MaybeJson, valueAt } from "../value";

/** Above this length, extreme nesting could exhaust the heap inside `JSON.parse`, so the limit is checked first. */
const SCAN_FIRST_LENGTH = 6 * 1024 * 1024;

const OPENING_LENGTH = 8192;

export function parseJson(text: string, options: ParseOptions = {}): JsonDocument {
  return new JsonDocument(text, parse(text, options), options);
}

export function parse(text: string, options: ParseOptions): Parsed {
  return parseStrict(text, options) ?? parseTolerant(text, options);
}

function parseStrict(text: string, { maxValues }: ParseOptions): Parsed | undefined {
  const tape = text.length > SCAN_FIRST_LENGTH ? scanStrict(text, { maxValues }) : undefined;
  try {
    return { value: JSON.parse(text.slice(contentStart(text))) as JsonValue, tape, errors: [], nonFinite: [] };
  } catch {
    return undefined;
  }
}

/** Gives spans in order. What it finds must not hold a bracket or a brace, or depend on anything beyond one. */
export type Finder<T extends Span = Span> = (text: string) => readonly T[];

/** What is already known of a document that was derived from another. */
export interface Inherited {
  duplicateKeys?: readonly DuplicateKey[];
  matches?: Map<Finder, readonly Span[]>;
  memo?: Memo;
}

/** A text and its plain value, indexed when first needed. Never mutate the value: versions share it. */
export class JsonDocument extends IndexedText {
  readonly value: MaybeJson;
  readonly errors: readonly ParseError[];
  readonly nonFinite: readonly Span[];
  /** The results of `search` so far. */
  readonly matches: Map<Finder, readonly Span[]>;
  /** Absent until a document is edited, so that a single reading pays nothing for it. */
  readonly memo: Memo | undefined;
  private builtTape: Tape | undefined;
  private opening: JsonDocument | undefined;
  private census: Census | undefined;
  private foundDuplicates: readonly DuplicateKey[] | undefined;

  constructor(
    readonly text: string,
    parsed: Parsed,
    readonly options: ParseOptions = {},
    inherited: Inherited = {},
  ) {
    super();
    this.value = parsed.value;
    this.errors = parsed.errors;
    this.nonFinite = parsed.nonFinite;
    this.builtTape = parsed.tape;
    this.foundDuplicates = inherited.duplicateKeys;
    this.memo = inherited.memo;
    this.matches = inherited.matches ?? new Map<Finder, readonly Span[]>();
  }

  get tape(): Tape {
    return (this.builtTape ??= scanStrict(this.text));
  }

  /** Throws if the nesting is over the limit. Call it before walking the value recursively. */
  enforceDepthLimit(): void {
    if (!this.builtTape) this.census ??= takeCensus(this.value);
  }

  get duplicateKeys(): readonly DuplicateKey[] {
    if (this.foundDuplicates) return this.foundDuplicates;
    const { members, items } = this.census ?? takeCensus(this.value);
    const hasNone = (!this.builtTape && countKeys(this.text) === members) || this.tape.length <= 1 + members + items;
    return (this.foundDuplicates = hasNone ? [] : findDuplicateKeys(this));
  }

  valueAt(path: JsonPath): MaybeJson {
    return valueAt(this.value, path);
  }

  /** What a finder finds in the raw text. The result is kept, and carried over to edited versions of the text. */
  search<T extends Span>(find: Finder<T>): readonly T[] {
    let spans = this.matches.get(find) as readonly T[] | undefined;
    if (!spans) this.matches.set(find, (spans = find(this.text)));
    return spans;
  }

  override spanOf(at: JsonPath | Place): Span {
    return (this.builtTape ? undefined : this.spanInOpening(toPlace(at))) ?? super.spanOf(at);
  }

  /** A report that shows only the first of a file's findings does not need the whole file indexed. */
  private spanInOpening(place: Place): Span | undefined {
    const { text, value, errors, nonFinite } = this;
    if (text.length <= OPENING_LENGTH || this.duplicateKeys.length > 0 || this.builtTape) return undefined;
    const parsed = (): Parsed => ({ value, errors, nonFinite, tape: scanStrict(text, { end: OPENING_LENGTH }) });
    const opening = (this.opening ??= new JsonDocument(text, parsed(), this.options, { duplicateKeys: [] }));
    const entry = opening.entryAt(place.path);
    return entry !== NONE && opening.tape.end(entry) < OPENING_LENGTH ? opening.spanOf(place) : undefined;
  }
}
