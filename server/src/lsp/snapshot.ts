import type { Location, Position, Range } from "vscode-languageserver";
import type { TextDocument } from "vscode-languageserver-textdocument";
import type { WorkflowFile } from "../dialects/dialect";
import { issuesToShow, type Shown } from "../ide/findings";
import { contentStart } from "../json/characters";
import type { Span } from "../json/edits";
import { LineIndex } from "../json/lines";

/** One version of an open workflow, read under one configuration. */
export class Snapshot {
  readonly uri: string;
  readonly version: number;
  private readonly lines: LineIndex | undefined;
  private found: Shown | undefined;

  constructor(
    private readonly document: TextDocument,
    readonly file: WorkflowFile,
    private readonly hiddenRules: readonly string[],
    isFirst: boolean,
  ) {
    // The document finds all its lines at once, which delays the first diagnostics. It counts a BOM as a column.
    const { text } = file.json;
    this.lines = isFirst && contentStart(text) === 0 ? new LineIndex(text) : undefined;
    this.uri = document.uri;
    this.version = document.version;
  }

  /** The document changes in place, so after an `await` offsets mean something only while this holds. */
  get isCurrent(): boolean {
    return this.document.version === this.version;
  }

  get shown(): Shown {
    return (this.found ??= issuesToShow(this.file, this.hiddenRules));
  }

  offsetAt(position: Position): number {
    return this.document.offsetAt(position);
  }

  positionAt(offset: number): Position {
    if (!this.lines) return this.document.positionAt(offset);
    const { line, column } = this.lines.positionAt(offset);
    return { line: line - 1, character: column - 1 };
  }

  spanOf({ start, end }: Range): Span {
    return { start: this.offsetAt(start), end: this.offsetAt(end) };
  }

  rangeOf({ start, end }: Span): Range {
    return { start: this.positionAt(start), end: this.positionAt(end) };
  }

  locationOf(span: Span): Location {
    return { uri: this.uri, range: this.rangeOf(span) };
  }
}
