import type { WorkflowFile } from "../../contract/dialect";
import { maskerOf } from "../../contract/masker";
import { isPartlyUnread } from "../../contract/secrets";
import { MASK } from "../../secrets";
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
  private hidden: Uint8Array | undefined;

  constructor(
    private readonly file: WorkflowFile,
    private readonly lines: LineIndex,
  ) {}

  at({ start, end }: Span): Excerpt | undefined {
    const { document } = this.file;
    const { text } = document;
    // Text that was lost to a syntax error or a repeated key may hold a secret that the model never saw.
    const around = isPartlyUnread(document) ? text.slice(Math.max(start - NEARBY, 0), start + NEARBY) : "";
    if (SECRET_WORDS.test(around)) return undefined;

    const line = this.lines.lineAround(start);
    const from = Math.max(line.start, start - BEFORE);
    const to = Math.max(start, Math.min(line.end, start + AFTER));
    const hidden = (this.hidden ??= hiddenOffsets(this.file));
    const show = (first: number, last: number): string => {
      let shown = "";
      for (let at = first; at < last; at++) {
        if (!hidden[at]) shown += text[at] === "\t" ? "  " : text[at];
        else if (at === first || !hidden[at - 1]) shown += MASK;
      }
      return printable(shown);
    };
    return {
      before: from > line.start ? `…${show(from, start)}` : show(from, start).trimStart(),
      marked: show(start, Math.min(end, to)),
      after: show(Math.min(end, to), to) + (to < line.end ? "…" : ""),
    };
  }
}

/** Marks each offset that belongs to a secret, or to a copy of one. The quotes around a value stay. */
function hiddenOffsets(file: WorkflowFile): Uint8Array {
  const { text } = file.document;
  const hidden = new Uint8Array(text.length);
  for (const { start, end } of maskerOf(file).spansIn(text)) {
    const isQuoted = /["']/.test(text[start] ?? "") && text[end - 1] === text[start];
    hidden.fill(1, start + Number(isQuoted), end - Number(isQuoted));
  }
  return hidden;
}
