import { contentStart, isLineBreak } from "./json/characters";
import type { Span } from "./text-edits";
import { doubled } from "./json/tape";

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

/** It reads only as far as it is asked about. */
export class LineIndex {
  private starts: Int32Array;
  private count = 1;
  private lastLine = 0;
  /** The text, with a line feed ending every line. Dropped once all of it is read. */
  private unread: string | undefined;

  constructor(private readonly text: string) {
    this.unread = text.includes("\r") ? text.replace(/\r(?!\n)/g, "\n") : text;
    this.starts = new Int32Array(1024);
    this.starts[0] = contentStart(text);
  }

  positionAt(offset: number): Position {
    while (this.starts[this.count - 1]! <= offset && this.readLine());
    const { starts, lastLine, count } = this;
    const ahead = Math.min(lastLine + NEARBY_LINES, count - 1);
    let low = starts[lastLine]! <= offset ? lastLine : 0;
    let high = starts[ahead]! > offset ? ahead : count - 1;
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

  /** The line that holds an offset, without its line break. */
  lineAround(offset: number): Span {
    const { line } = this.positionAt(offset);
    const start = this.starts[line - 1]!;
    let end = line < this.count ? this.starts[line]! : this.text.length;
    while (end > start && isLineBreak(this.text.charCodeAt(end - 1))) end--;
    return { start, end };
  }

  private readLine(): boolean {
    const end = this.unread?.indexOf("\n", this.starts[this.count - 1]) ?? -1;
    if (end === -1) {
      this.unread = undefined;
      return false;
    }
    if (this.count === this.starts.length) this.starts = doubled(this.starts);
    this.starts[this.count++] = end + 1;
    return true;
  }
}
