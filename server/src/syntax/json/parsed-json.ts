import type { DuplicateKey, Finder, ParseError } from "../document";
import { contentStart } from "../lines";
import type { JsonPath } from "../path";
import type { Span } from "../text-edits";
import { type JsonValue, type MaybeJson, valueAt } from "../value";
import { type Census, takeCensus } from "./census";
import { findDuplicateKeys } from "./duplicate-keys";
import { type ChildIndex, IndexedText } from "./indexed-text";
import { type Parsed, type ParseOptions, parseTolerant } from "./parse-tolerant";
import { scanStrict } from "./scan-strict";
import type { Tape } from "./tape";

/** Above this length, extreme nesting could exhaust the heap inside `JSON.parse`, so the limit is checked first. */
const SCAN_FIRST_LENGTH = 6 * 1024 * 1024;

export function parse(text: string, options: ParseOptions): Parsed {
  return parseStrict(text, options) ?? parseTolerant(text, options);
}

function parseStrict(text: string, { maxValues }: ParseOptions): Parsed | undefined {
  const tape = text.length > SCAN_FIRST_LENGTH ? scanStrict(text, maxValues) : undefined;
  try {
    const value = JSON.parse(text.slice(contentStart(text))) as JsonValue;
    return { value, tape, errors: [], nonFinite: [], isStrict: true };
  } catch {
    return undefined;
  }
}

/** What is already known of a document that was derived from another. */
export interface Inherited {
  duplicateKeys?: readonly DuplicateKey[];
  matches?: Map<Finder, readonly Span[]>;
  children?: ChildIndex;
}

/** A text and its plain value, indexed when first needed. Never mutate the value: versions share it. */
export class ParsedJson extends IndexedText {
  readonly value: MaybeJson;
  readonly errors: readonly ParseError[];
  readonly nonFinite: readonly Span[];
  readonly isStrict: Parsed["isStrict"];
  /** The results of `search` so far. */
  readonly matches: Map<Finder, readonly Span[]>;
  private builtTape: Tape | undefined;
  private census: Census | undefined;
  private foundDuplicates: readonly DuplicateKey[] | undefined;

  constructor(
    readonly text: string,
    parsed: Parsed,
    readonly options: ParseOptions = {},
    inherited: Inherited = {},
  ) {
    super(inherited.children);
    this.value = parsed.value;
    this.errors = parsed.errors;
    this.nonFinite = parsed.nonFinite;
    this.isStrict = parsed.isStrict;
    this.builtTape = parsed.tape;
    this.foundDuplicates = inherited.duplicateKeys;
    this.matches = inherited.matches ?? new Map<Finder, readonly Span[]>();
  }

  get tape(): Tape {
    return (this.builtTape ??= scanStrict(this.text));
  }

  enforceDepthLimit(): void {
    if (!this.builtTape) this.census ??= takeCensus(this.value);
  }

  get duplicateKeys(): readonly DuplicateKey[] {
    if (this.foundDuplicates) return this.foundDuplicates;
    const { members, items } = this.census ?? takeCensus(this.value);
    const hasNone = this.tape.length <= 1 + members + items;
    return (this.foundDuplicates = hasNone ? [] : findDuplicateKeys(this));
  }

  valueAt(path: JsonPath): MaybeJson {
    return valueAt(this.value, path);
  }

  search<T extends Span>(find: Finder<T>): readonly T[] {
    let spans = this.matches.get(find) as readonly T[] | undefined;
    if (!spans) this.matches.set(find, (spans = find(this.text)));
    return spans;
  }
}
