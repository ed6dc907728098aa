import type { Location, Position, Range } from "vscode-languageserver";
import type { TextDocument } from "vscode-languageserver-textdocument";
import type { WorkflowFile } from "../contract/dialect";
import { findingsToShow, type Shown } from "../ide/findings";
import { type Forecast, forecastConversion } from "../operations/convert";
import type { Span } from "../syntax/text-edits";

/** One version of an open workflow, read under one configuration. */
export class Snapshot {
  readonly uri: string;
  readonly version: number;
  private found: Shown | undefined;
  private foreseen: Forecast | undefined;

  constructor(
    private readonly document: TextDocument,
    readonly file: WorkflowFile,
    private readonly hiddenRules: readonly string[],
  ) {
    this.uri = document.uri;
    this.version = document.version;
  }

  /** The document changes in place, so after an `await` offsets mean something only while this holds. */
  get isCurrent(): boolean {
    return this.document.version === this.version;
  }

  get shown(): Shown {
    return (this.found ??= findingsToShow(this.file, this.hiddenRules));
  }

  /** Throws where conversion would be refused. */
  get forecast(): Forecast {
    return (this.foreseen ??= forecastConversion(this.file));
  }

  offsetAt(position: Position): number {
    return this.document.offsetAt(position);
  }

  positionAt(offset: number): Position {
    return this.document.positionAt(offset);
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
