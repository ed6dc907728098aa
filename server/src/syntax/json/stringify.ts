import { Copy, Excerpt, type NewValue, RawNumber } from "../changes";
import { DEFAULT_STYLE, type Style } from "./style";

export interface Writer {
  style: Style;
  /** The text of a copy, for a line with this indentation. */
  copy(copy: Copy, indent: string | undefined): string;
}

/** Writes a value over several lines, the first of which has `indent`; with no indent, on one line. */
export function writeValue(writer: Writer, value: NewValue, indent: string | undefined): string {
  if (value instanceof RawNumber) return value.source;
  if (value instanceof Copy) return writer.copy(value, indent);
  if (value instanceof Excerpt) {
    const { document, path } = value;
    const source = document.syntax === "json" ? relaid(document.sourceAt(path)!, writer.style, indent) : undefined;
    return source ?? writeValue(writer, value.value(), indent);
  }
  if (typeof value === "bigint") return value.toString();
  if (typeof value !== "object" || value === null) return JSON.stringify(value);

  const { style } = writer;
  const inner = indent === undefined ? undefined : indent + style.indent;
  const [open, close] = isList(value) ? "[]" : "{}";
  const entries = isList(value)
    ? value.map((item) => writeValue(writer, item ?? null, inner))
    : Object.entries(value).flatMap(([key, member]) =>
        member === undefined ? [] : JSON.stringify(key) + style.colon + writeValue(writer, member, inner),
      );
  if (indent === undefined || entries.length === 0) return open + entries.join(`,${style.space}`) + close;
  const lineStart = style.lineBreak + inner;
  return open + lineStart + entries.join(`,${lineStart}`) + style.lineBreak + indent + close;
}

/** The source of a value with the indentation and line breaks of another place, unless it would look foreign there. */
function relaid(source: string, style: Style, indent: string | undefined): string | undefined {
  // A string cannot hold a raw line break, so every one is layout.
  const [first = "", ...rest] = source.split(/\r\n?|\n/);
  if (rest.length === 0) {
    const isMinified = /^[[{]/.test(first) && /[,:]/.test(first) && !/[,:] /.test(first);
    return isMinified && style.space !== "" ? undefined : first;
  }
  if (indent === undefined) return undefined;
  const indents = rest.map((line) => /^[ \t]*/.exec(line)![0].length);
  const outer = indents.at(-1)!;
  const level = (indents.find((length) => length > outer) ?? outer + 1) - outer;
  const lines = rest.map((line, index) => {
    const depth = Math.max(Math.round((indents[index]! - outer) / level), 0);
    return line.trim() === "" ? "" : indent + style.indent.repeat(depth) + line.slice(indents[index]);
  });
  return [first, ...lines].join(style.lineBreak);
}

function isList(value: NewValue): value is readonly NewValue[] {
  return Array.isArray(value);
}

const NO_DOCUMENT: Writer = {
  style: DEFAULT_STYLE,
  copy() {
    throw new Error("A copy can only be written into its own document.");
  },
};

/** A new document as strict JSON, with raw numbers and bigints kept exact. */
export function stringify(value: NewValue): string {
  return `${writeValue(NO_DOCUMENT, value, "")}\n`;
}
