import type { Picture } from "../../../server/src/lsp/protocol";
import type { Item, Revealable } from "./messages";

type Span = Picture["nodes"][number]["spans"][number];

interface TextChange {
  rangeOffset: number;
  rangeLength: number;
  text: string;
}

/** The way between a picture and the text, which stays right while the text is edited and the picture is not redrawn. */
export class TextMap {
  private readonly changes: { start: number; removed: number; inserted: number }[] = [];

  constructor(private readonly picture: Picture) {}

  record(changes: readonly TextChange[]): void {
    for (const { rangeOffset, rangeLength, text } of changes) {
      this.changes.push({ start: rangeOffset, removed: rangeLength, inserted: text.length });
    }
  }

  /** The innermost node or edge at an offset of today's text. */
  itemAt(offset: number): Item | undefined {
    const then = this.changes.reduceRight((at, each) => shift(at, each.start, each.inserted, each.removed), offset);
    let found: Item | undefined;
    let shortest = Infinity;
    for (const kind of ["node", "edge"] as const) {
      this.picture[`${kind}s`].forEach(({ spans }, index) => {
        for (const { start, end } of spans) {
          if (start <= then && then <= end && end - start < shortest)
            [found, shortest] = [{ kind, index }, end - start];
        }
      });
    }
    return found;
  }

  /** What to select for an item, in today's text. Nothing if that has been replaced, as by a change on disk. */
  spanOf({ kind, index }: Revealable): Span | undefined {
    let span = this.picture[`${kind}s`][index]?.reveal;
    for (const { start, removed, inserted } of this.changes) {
      if (!span) break;
      const touches = start < span.end && span.start < start + removed;
      const isInside = span.start < start && start + removed < span.end;
      const now = (offset: number): number => shift(offset, start, removed, inserted);
      span = touches && !isInside ? undefined : { start: now(span.start), end: now(span.end) };
    }
    return span;
  }
}

function shift(offset: number, start: number, removed: number, inserted: number): number {
  return offset < start + removed ? Math.min(offset, start + inserted) : offset + inserted - removed;
}
