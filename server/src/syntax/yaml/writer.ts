import { Copy, Excerpt, type NewValue, RawNumber } from "../changes";
import { folded } from "./folding";
import { spaces } from "./lines";
import { entriesOf } from "./outcome";
import { type Addition, byKey } from "./plan";
import type { Reader } from "./readers";
import { type Context, spellNumber, spellString } from "./scalars";
import type { Style } from "./style";

/** Where a value goes. */
export interface Spot {
  /** The column of the block collection around it, or -1. */
  indent: number;
  /** The kind of that collection. The root has none. */
  within?: "map" | "list";
  /** Collections are written in brackets, on one line. */
  isFlow?: boolean;
}

/** A value's text. A block collection begins at `column`, and so do the later lines of its entries. */
export interface Written {
  text: string;
  column?: number;
}

/** Gives the text of a copy, or else its value. */
export type Copier = (copy: Copy | Excerpt, spot: Spot) => Written | { value: NewValue };

/** Writes new values in a file's style. */
export class Writer {
  constructor(
    readonly reader: Reader,
    readonly style: Style,
    private readonly copier?: Copier,
  ) {}

  contextAt({ indent, isFlow }: Spot, isKey = false): Context {
    return { reader: this.reader, style: this.style, indent, isFlow, isKey };
  }

  newLine(column: number): string {
    return this.style.lineBreak + spaces(column);
  }

  empty(kind: "map" | "list"): string {
    return kind === "map" ? this.style.emptyMap : this.style.emptyList;
  }

  /** The column of the entries of a block collection at a spot. */
  columnAt({ indent, within }: Spot, kind: "map" | "list"): number {
    const { itemStep, mapStep, listStep } = this.style;
    return !within ? 0 : indent + (within === "list" ? itemStep : kind === "map" ? mapStep : listStep);
  }

  value(value: NewValue, spot: Spot): Written {
    if (value instanceof Copy || value instanceof Excerpt) {
      const copy = this.copier!(value, spot);
      return "value" in copy ? this.value(copy.value, spot) : copy;
    }
    const collection = entriesOf(value);
    if (!collection) return { text: this.scalar(value, spot) };
    const { kind, entries } = collection;
    if (entries.length === 0) return { text: this.empty(kind) };
    const additions = entries.map(([key, each]) => ({ key: kind === "map" ? key : undefined, value: each }));
    if (kind === "map" && this.style.sortsKeys) additions.sort(byKey);
    if (spot.isFlow) {
      const inside = additions.map((each) => this.flowEntry(each, spot.indent)).join(", ");
      return { text: kind === "list" ? `[${inside}]` : `{${this.style.padding}${inside}${this.style.padding}}` };
    }
    const column = this.columnAt(spot, kind);
    return { text: additions.map((each) => this.blockEntry(each, column)).join(this.newLine(column)), column };
  }

  /** The space or line break between a colon or dash and its value. */
  gapBefore({ column }: Written, { within }: Spot): string {
    const { isCompact, itemStep } = this.style;
    if (within === "list" && isCompact) return spaces(itemStep - 1);
    return column === undefined ? " " : within ? this.newLine(column) : "";
  }

  /** A member or an item, from its key or dash on. */
  blockEntry({ key, value }: Addition, indent: number, isFlow = false): string {
    const spot: Spot = { indent, within: key === undefined ? "list" : "map", isFlow };
    const written = this.value(value, spot);
    const lead = (key === undefined ? "-" : `${this.key(key, { indent })}:`) + this.gapBefore(written, spot);
    return (
      lead +
      (typeof value === "string" ? folded(written.text, indent + lead.length, this.contextAt(spot)) : written.text)
    );
  }

  flowEntry({ key, value }: Addition, indent: number): string {
    const spot = { indent, isFlow: true };
    return (key === undefined ? "" : `${this.key(key, spot)}: `) + this.value(value, spot).text;
  }

  private key(key: string, spot: Spot): string {
    return spellString(key, this.contextAt(spot, true));
  }

  private scalar(value: NewValue, spot: Spot): string {
    if (typeof value === "string") return spellString(value, this.contextAt(spot));
    const isNumber = typeof value === "number" || typeof value === "bigint" || value instanceof RawNumber;
    return isNumber ? spellNumber(value, this.reader) : JSON.stringify(value);
  }
}
