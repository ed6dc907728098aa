import { contentStart, isLineBreak } from "./characters";
import type { Span } from "./edits";
import { doubled } from "./tape";

/** Counted from 1. Columns are UTF-16 code units, and a byte order mark takes none. */
export interface Position {
  line: number;
  column: number;
}

export interface Range {
  start: Position;
  end: Position;
}

/** Findings come in file order, so the next is usually within this many lines of the last. */
const NEARBY_LINES = 16;

export class LineIndex {
  private readonly starts: Int32Array;
  private lastLine = 0;

  constructor(private readonly text: string) {
    const lines = text.includes("\r") ? text.replace(/\r(?!\n)/g, "\n") : text;
    let starts = new Int32Array(Math.floor(text.length / 20) + 16);
    let count = 1;
    starts[0] = contentStart(text);
    for (let at = lines.indexOf("\n"); at !== -1; at = lines.indexOf("\n", at + 1)) {
      if (count === starts.length) starts = doubled(starts);
      starts[count++] = at + 1;
    }
    this.starts = starts.subarray(0, count);
  }

  positionAt(offset: number): Position {
    const { starts, lastLine } = this;
    const ahead = Math.min(lastLine + NEARBY_LINES, starts.length - 1);
    let low = starts[lastLine]! <= offset ? lastLine : 0;
    let high = starts[ahead]! > offset ? ahead : starts.length - 1;
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (starts[middle]! <= offset) low = middle;
      else high = middle - 1;
    }
    this.lastLine = low;
    return { line: low + 1, column: Math.max(offset - starts[low]!, 0) + 1 };
  }

  rangeOf({ start, end }: Span): Range {
    return { start: this.positionAt(start), end: this.positionAt(end) };
  }

  /** A line without its line break. */
  spanOfLine(line: number): Span {
    const start = this.starts[line - 1] ?? this.text.length;
    let end = this.starts[line] ?? this.text.length;
    while (end > start && isLineBreak(this.text.charCodeAt(end - 1))) end--;
    return { start, end };
  }
}
