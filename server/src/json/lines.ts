import { contentStart, isLineBreak } from "./characters";
import type { Span } from "./edits";

/** Counted from 1. Columns are UTF-16 code units, and a byte order mark takes none. */
export interface Position {
  line: number;
  column: number;
}

export interface Range {
  start: Position;
  end: Position;
}

export class LineIndex {
  private readonly starts: number[];

  constructor(private readonly text: string) {
    this.starts = [contentStart(text)];
    const lines = /\r(?!\n)/.test(text) ? text.replace(/\r(?!\n)/g, "\n") : text;
    for (let at = lines.indexOf("\n"); at !== -1; at = lines.indexOf("\n", at + 1)) this.starts.push(at + 1);
  }

  positionAt(offset: number): Position {
    let low = 0;
    let high = this.starts.length - 1;
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (this.starts[middle]! <= offset) low = middle;
      else high = middle - 1;
    }
    return { line: low + 1, column: Math.max(offset - this.starts[low]!, 0) + 1 };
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
