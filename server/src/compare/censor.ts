import type { WorkflowFile } from "../contract/dialect";
import { secretValues } from "../contract/secrets";
import { findKeys, MASK } from "../secrets/key-shapes";
import type { SourceDocument } from "../syntax/document";
import { PathMap } from "../syntax/path";
import type { Span } from "../syntax/text-edits";
import { groupBy } from "../util/collections";
import type { ComparedValue } from "./compared-value";

/** A shorter secret would be found by chance: as another value, and inside other text. */
const MIN_COPY_LENGTH = 4;
const MIN_EMBEDDED_LENGTH = 8;

/** Hides the secrets of both files wherever they turn up, so that one file cannot give away the other's. */
export class Censor {
  private readonly places = new Map<SourceDocument, PathMap<true>>();
  private readonly spans = new Map<string, Span[]>();
  private readonly known = new Set<string>();
  private readonly byStart: Map<string, string[]>;

  constructor(files: readonly WorkflowFile[]) {
    for (const file of files) {
      const { document } = file;
      const secrets = secretValues(file);
      this.places.set(document, new PathMap(secrets.map(({ at }) => [at.path, true])));
      this.spans.set(
        document.text,
        secrets.map(({ span }) => span),
      );
      for (const { at } of secrets) {
        const value = document.valueAt(at.path);
        if (typeof value === "string") this.known.add(value).add(JSON.stringify(value).slice(1, -1));
      }
    }
    const embeddable = [...this.known].filter((secret) => secret.length >= MIN_EMBEDDED_LENGTH);
    this.byStart = groupBy(embeddable, (secret) => secret.slice(0, MIN_EMBEDDED_LENGTH));
  }

  /** Whether the whole value is a secret. */
  isSecret(compared: ComparedValue): boolean {
    const { value, document } = compared;
    if (typeof value === "string" && value.length >= MIN_COPY_LENGTH && this.known.has(value)) return true;
    return value !== undefined && this.places.get(document)?.get(compared.path) === true;
  }

  /** Masks a value or a whole file. Every line stays a line, so that a diff of the real text can show the masked one. */
  mask<T extends string | undefined>(text: T): T;
  mask(text: string | undefined): string | undefined {
    if (text === undefined) return undefined;
    const spans = [...(this.spans.get(text) ?? []), ...this.copiesIn(text), ...findKeys(text)];
    let [masked, done] = ["", 0];
    for (const { start, end } of spans.sort((a, b) => a.start - b.start)) {
      if (end <= done) continue;
      const from = Math.max(start, done);
      masked += text.slice(done, from) + text.slice(from, end).replace(/[^\n]+/g, MASK);
      done = end;
    }
    return masked + text.slice(done);
  }

  private *copiesIn(text: string): Generator<Span> {
    if (this.byStart.size === 0) return;
    for (let start = 0; start + MIN_EMBEDDED_LENGTH <= text.length; start++) {
      const candidates = this.byStart.get(text.slice(start, start + MIN_EMBEDDED_LENGTH));
      if (!candidates) continue;
      const length = candidates.reduce(
        (most, each) => Math.max(most, text.startsWith(each, start) ? each.length : 0),
        0,
      );
      if (length === 0) continue;
      yield { start, end: start + length };
      start += length - 1;
    }
  }
}
