import type { WorkflowFile } from "../../contract/dialect";
import { findSecrets } from "../../contract/secrets";
import { MASK } from "../../secrets/key-shapes";
import type { LineIndex } from "../../syntax/lines";
import type { Span } from "../../syntax/text-edits";
import { printable } from "../../text/wording";

/** A minified file is one line, so only this much is shown on either side of the start of a finding. */
const BEFORE = 60;
const AFTER = 100;

/** How far from its value the name of a secret input may be. */
const NEARBY = 1000;
const SECRET_WORDS = /passw|passphrase|secret|private|api.?key|token"/i;

export interface Excerpt {
  before: string;
  marked: string;
  after: string;
}

/** Cuts the lines that findings are on out of a file, with no secret showing. */
export class Excerpts {
  private readonly secrets: string[];

  constructor(
    private readonly file: WorkflowFile,
    private readonly lines: LineIndex,
  ) {
    const sources = findSecrets(file).map(({ span }) =>
      file.document.text.slice(span.start, span.end).replace(/^"|"$/g, ""),
    );
    this.secrets = [...new Set(sources)].filter(Boolean);
  }

  at({ start, end }: Span): Excerpt | undefined {
    const { text, errors, duplicateKeys } = this.file.document;
    // Text that was lost to a syntax error or a repeated key may hold a secret that the model never saw.
    const isPartlyUnread = errors.length > 0 || duplicateKeys.length > 0;
    if (isPartlyUnread && SECRET_WORDS.test(text.slice(Math.max(start - NEARBY, 0), start + NEARBY))) return undefined;

    const line = this.lines.lineAround(start);
    const from = Math.max(line.start, start - BEFORE);
    const to = Math.max(start, Math.min(line.end, start + AFTER));
    const hidden = this.secretsWithin(from, to);
    const show = (first: number, last: number): string => {
      let shown = "";
      for (let at = first; at < last; at++) {
        if (!hidden.has(at)) shown += text[at] === "\t" ? "  " : text[at];
        else if (at === first || !hidden.has(at - 1)) shown += MASK;
      }
      return printable(shown);
    };
    return {
      before: from > line.start ? `…${show(from, start)}` : show(from, start).trimStart(),
      marked: show(start, Math.min(end, to)),
      after: show(Math.min(end, to), to) + (to < line.end ? "…" : ""),
    };
  }

  /** The offsets in a stretch that belong to a secret, or to a copy of one anywhere else. */
  private secretsWithin(from: number, to: number): Set<number> {
    const hidden = new Set<number>();
    for (const secret of this.secrets) {
      const base = Math.max(from - secret.length, 0);
      const around = this.file.document.text.slice(base, to + secret.length);
      for (let found = around.indexOf(secret); found !== -1; found = around.indexOf(secret, found + secret.length)) {
        const last = Math.min(base + found + secret.length, to);
        for (let at = Math.max(base + found, from); at < last; at++) hidden.add(at);
      }
    }
    return hidden;
  }
}
