import { drawnWordsIn, masked, secretsIn } from "../secrets";
import type { Span } from "../syntax/text-edits";
import { groupBy } from "../util/collections";
import { oncePer } from "../util/once";
import type { WorkflowFile } from "./dialect";
import { findSecrets, isPartlyUnread, spanOfSecret } from "./secrets";

/** A shorter secret would be found by chance: as another value, and inside other text. */
const MIN_COPY_LENGTH = 4;
const MIN_EMBEDDED_LENGTH = 8;
/** A short text between quotes, as a message or a file has it. */
const QUOTED_SHORT = new RegExp(`(?<=["'\`])[^"'\`\\n]{${MIN_COPY_LENGTH},${MIN_EMBEDDED_LENGTH - 1}}(?=["'\`])`, "g");

/** Finds given secrets wherever they turn up again. */
export class Copies {
  private readonly known: Set<string>;
  private readonly byStart: Map<string, string[]>;

  constructor(secrets: readonly string[]) {
    this.known = new Set(secrets.filter(({ length }) => length >= MIN_COPY_LENGTH));
    const embeddable = [...this.known].filter(({ length }) => length >= MIN_EMBEDDED_LENGTH);
    this.byStart = groupBy(embeddable, (secret) => secret.slice(0, MIN_EMBEDDED_LENGTH));
  }

  get isEmpty(): boolean {
    return this.known.size === 0;
  }

  has(text: string): boolean {
    return this.known.has(text);
  }

  /** With `mayBeCut`, the start of a secret counts too where an ellipsis follows it. */
  in(text: string, mayBeCut = false): Span[] {
    if (this.known.has(text)) return [{ start: 0, end: text.length }];
    const spans: Span[] = [];
    for (let start = 0; this.byStart.size > 0 && start + MIN_EMBEDDED_LENGTH <= text.length; start++) {
      const candidates = this.byStart.get(text.slice(start, start + MIN_EMBEDDED_LENGTH));
      const length = candidates?.reduce((most, each) => Math.max(most, lengthAt(text, start, each, mayBeCut)), 0);
      if (!length) continue;
      spans.push({ start, end: start + length });
      start += length - 1;
    }
    return spans;
  }
}

function lengthAt(text: string, start: number, secret: string, mayBeCut: boolean): number {
  let length = MIN_EMBEDDED_LENGTH;
  while (length < secret.length && text[start + length] === secret[length]) length++;
  return length === secret.length || (mayBeCut && text[start + length] === "…") ? length : 0;
}

/** Hides the secrets of some files wherever they turn up, so that one file cannot give away another's. */
export class Masker {
  protected readonly copies: Copies;

  constructor(private readonly files: readonly WorkflowFile[]) {
    const secrets = files.flatMap(findSecrets).filter(({ isDoubtful, text }) => !isDoubtful || /\d/.test(text));
    this.copies = new Copies(secrets.flatMap(({ text }) => [text, JSON.stringify(text).slice(1, -1)]));
  }

  get knowsAny(): boolean {
    return !this.copies.isEmpty;
  }

  /** Masks a value, a message or the whole text of one of the files. */
  mask<T extends string | undefined>(text: T): T;
  mask(text: string | undefined): string | undefined {
    return text === undefined ? undefined : masked(text, this.spansIn(text));
  }

  /** For what has been through `quote`, which masks all that a text gives away by itself. */
  maskCopies(text: string): string {
    return this.copies.isEmpty ? text : masked(text, this.copiesIn(text));
  }

  spansIn(text: string): Span[] {
    const file = this.files.find(({ document }) => document.text === text);
    if (!file) return [...secretsIn(text), ...this.copiesIn(text)];
    const own = findSecrets(file).map((secret) => spanOfSecret(file.document, secret));
    return [...own, ...(isPartlyUnread(file.document) ? drawnWordsIn(text) : []), ...this.copiesIn(text)];
  }

  private copiesIn(text: string): Span[] {
    if (this.copies.isEmpty) return [];
    const short = Array.from(text.matchAll(QUOTED_SHORT)).filter(([word]) => this.copies.has(word));
    return [
      ...this.copies.in(text, true),
      ...short.map(({ 0: word, index }) => ({ start: index, end: index + word.length })),
    ];
  }
}

export const maskerOf = oncePer((file: WorkflowFile) => new Masker([file]));
