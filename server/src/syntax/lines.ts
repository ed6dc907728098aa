import { lastAtOrBefore } from "./bisect";
import type { Span } from "./text-edits";

/** Counted from 1. Columns are UTF-16 code units, and a byte order mark takes none. */
export interface Position {
  line: number;
  column: number;
}

export interface Range {
  start: Position;
  end: Position;
}

/** The offset at which a text's content begins: after the byte order mark, if there is one. */
export function contentStart(text: string): number {
  return text.charCodeAt(0) === 0xfeff ? 1 : 0;
}

/** It reads only as far as it is asked about. */
export class LineIndex {
  private readonly starts: number[];
  /** The text with a line feed at the end of every line. */
  private readonly feeds: string;
  private isComplete = false;

  constructor(private readonly text: string) {
    this.starts = [contentStart(text)];
    this.feeds = text.includes("\r") ? text.replace(/\r(?!\n)/g, "\n") : text;
  }

  positionAt(offset: number): Position {
    const { starts } = this;
    for (let start = starts.at(-1)!; !this.isComplete && start <= offset;) {
      start = this.feeds.indexOf("\n", start) + 1;
      this.isComplete = start === 0;
      if (!this.isComplete) starts.push(start);
    }
    const index = Math.max(
      lastAtOrBefore(starts, (start) => start <= offset),
      0,
    );
    return { line: index + 1, column: Math.max(offset - starts[index]!, 0) + 1 };
  }

  rangeOf({ start, end }: Span): Range {
    return { start: this.positionAt(start), end: this.positionAt(end) };
  }

  /** The line that holds an offset, without its line break. */
  lineAround(offset: number): Span {
    const { line } = this.positionAt(offset);
    const start = this.starts[line - 1]!;
    let end = this.starts[line] ?? this.text.length;
    while (end > start && "\r\n".includes(this.text[end - 1]!)) end--;
    return { start, end };
  }
}
