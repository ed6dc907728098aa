// Decoding scalars, and the way between an index in the decoded text and an offset in the file.
import { lastAtOrBefore } from "../bisect";
import type { Span } from "../text-edits";
import type { Faults } from "./messages";
import type { YamlNode } from "./node";
import type { Reader } from "./readers";

/** Is given each stretch of the source in turn, with what it stands for. */
type Sink = (start: number, end: number, decoded: string) => void;

const ESCAPES: Readonly<Record<string, string | undefined>> = {
  ...{ 0: "\0", a: "\x07", b: "\b", t: "\t", n: "\n", v: "\v", f: "\f", r: "\r", e: "\x1b" },
  ...{ N: "\x85", _: "\xa0", L: "\u2028", P: "\u2029", '"': '"', "\\": "\\", "/": "/", " ": " ", "\t": "\t" },
};

const patterns = new Map<string, RegExp>();

/** Matches what does not stand for itself. A run of spaces matches whole, so that it is scanned only once. */
function specialsOf(kind: string, { lineBreak }: Reader): RegExp {
  const breaks = String.raw`(?:(?:${lineBreak})[ \t]*)+`;
  const escape = String.raw`|\\(?:${breaks}|x[\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8}|.?)`;
  const source = String.raw`[ \t]*${breaks}|[ \t]{2,}${kind === "double" ? escape : kind === "single" ? "|''?" : ""}`;
  return patterns.get(source) ?? patterns.set(source, new RegExp(source, "g")).get(source)!;
}

/** Line and paragraph separators stay as they are, and every other break is a line feed. */
function breaksIn(source: string): string {
  return source.replace(/[ \t\\]/g, "").replace(/\r\n?|\x85/g, "\n");
}

/** Nothing for an invalid escape. */
function meaningOf(special: string): string | undefined {
  if (special.startsWith("'")) return "'";
  const breaks = /[\r\n\x85\u2028\u2029]/.test(special) ? breaksIn(special) : "";
  if (!special.startsWith("\\")) return breaks === "\n" ? " " : breaks ? breaks.replace(/^\n/, "") : special;
  if (breaks) return breaks.slice(1);
  if (special.length <= 2) return ESCAPES[special.slice(1)];
  const code = parseInt(special.slice(2), 16);
  return code > 0x10ffff ? undefined : String.fromCodePoint(code);
}

export function isClosed(text: string, { kind, start, end }: YamlNode): boolean {
  const quote = text[start]!;
  if (end - start < 2 || text[end - 1] !== quote) return false;
  let before = end - 2;
  while (before > start && text[before] === (kind === "single" ? quote : "\\")) before--;
  return (end - before) % 2 === 0;
}

/** What lies between the quotes of a scalar, or the whole of one that has none. */
export function contentOf(text: string, node: YamlNode): Span {
  const { isQuoted } = node;
  return { start: node.start + Number(isQuoted), end: node.end - Number(isQuoted && isClosed(text, node)) };
}

function walkFlowScalar(text: string, node: YamlNode, reader: Reader, sink: Sink, faults?: Faults): void {
  const { start, end } = contentOf(text, node);
  const source = text.slice(start, end);
  let done = 0;
  if (/[\r\n\x85\u2028\u2029\\']/.test(source)) {
    for (const { 0: special, index } of source.matchAll(specialsOf(node.kind, reader))) {
      const meaning = meaningOf(special);
      sink(start + done, start + index, source.slice(done, index));
      done = index + special.length;
      if (meaning === undefined) faults?.add("escape", { start: start + index, end: start + done });
      sink(start + index, start + done, meaning ?? special);
    }
  }
  sink(start + done, end, source.slice(done));
}

interface Line extends Span {
  spaces: number;
  isBlank: boolean;
}

/** The header of a block scalar, and the lines below it. */
function linesOf(text: string, { start, end }: Span, reader: Reader): { header: string; lines: Line[] } {
  const [first = "", ...rest] = text.slice(start, end).split(new RegExp(`(${reader.lineBreak})`));
  const lines: Line[] = [];
  for (let [index, offset] = [0, start + first.length]; index < rest.length; index += 2) {
    const line = rest[index + 1]!;
    const spaces = /^ */.exec(line)![0].length;
    offset += rest[index]!.length;
    lines.push({ start: offset, end: (offset += line.length), spaces, isBlank: spaces === line.length });
  }
  return { header: /^\S*/.exec(first)![0], lines };
}

/** Finds the column of a block scalar's lines, and ends its span with the last that adds to its value. */
export function trimBlockScalar(text: string, node: YamlNode, indent: number, reader: Reader): void {
  const { header, lines } = linesOf(text, node, reader);
  const first = lines.findIndex(({ isBlank }) => !isBlank);
  const leading = first === -1 ? lines : lines.slice(0, first + 1);
  const step = /\d/.exec(header)?.[0];
  node.column = step
    ? Math.max(indent, 0) + Number(step)
    : leading.reduce((most, { spaces }) => Math.max(most, spaces), Math.max(indent + 1, 1));
  // What follows the last line break is not a line, unless the file ends in it.
  const last = lines.findLast(
    ({ start, end }) => end - start > node.column || (header.includes("+") && end < node.end),
  );
  node.end = last?.end ?? node.start + header.length;
}

function walkBlockScalar(text: string, node: YamlNode, reader: Reader, sink: Sink): void {
  const { header, lines } = linesOf(text, node, reader);
  let previous: Span | undefined;
  const isIndented = ({ start }: Span): boolean => text[start] === " " || text[start] === "\t";
  for (const { start, end } of lines) {
    if (end - start <= node.column) continue;
    const line = { start: start + node.column, end };
    const from = previous?.end ?? lines[0]!.start;
    const breaks = breaksIn(text.slice(from, line.start));
    const folds = header.startsWith(">") && previous && !isIndented(previous) && !isIndented(line);
    sink(from, line.start, folds && breaks.startsWith("\n") ? breaks.slice(1) || " " : breaks);
    sink(line.start, end, text.slice(line.start, end));
    previous = line;
  }
  if (header.includes("-") || lines.length === 0 || (!previous && !header.includes("+"))) return;
  const from = previous?.end ?? lines[0]!.start;
  sink(from, node.end, breaksIn(text.slice(from, node.end)) + breaksIn(text.charAt(node.end)));
}

function walk(text: string, node: YamlNode, reader: Reader, sink: Sink, faults?: Faults): void {
  if (node.kind === "block") walkBlockScalar(text, node, reader, sink);
  else walkFlowScalar(text, node, reader, sink, faults);
}

export function decode(text: string, node: YamlNode, reader: Reader, faults?: Faults): string {
  const source = text.slice(node.start, node.end);
  if (node.kind === "plain" && !/[\r\n\x85\u2028\u2029]/.test(source)) return source;
  const pieces: string[] = [];
  walk(text, node, reader, (_start, _end, decoded) => pieces.push(decoded), faults);
  return pieces.join("");
}

/** Where each character of a scalar is written. */
export class StringMap {
  private readonly pieces: (Span & { index: number; length: number; isLiteral: boolean })[] = [];
  private readonly content: Span;

  constructor(text: string, node: YamlNode, reader: Reader) {
    this.content = contentOf(text, node);
    let index = 0;
    walk(text, node, reader, (start, end, decoded) => {
      const { length } = decoded;
      if (length > 0) this.pieces.push({ start, end, index, length, isLiteral: decoded === text.slice(start, end) });
      index += length;
    });
  }

  /** Where a stretch of the decoded text is written, without any escaped line break at either end. */
  spanOf(start: number, end: number): Span {
    const from = this.offsetOf(start, start);
    return { start: from, end: end > start ? this.offsetOf(end, end - 1) : from };
  }

  /** How many decoded characters lie before an offset. */
  indexAt(offset: number): number {
    const piece = this.pieces[lastAtOrBefore(this.pieces, ({ start }) => start < offset)];
    return piece ? piece.index + (piece.isLiteral ? Math.min(offset - piece.start, piece.length) : piece.length) : 0;
  }

  /** The offset of `index`, as a place in the piece that holds the character `within`. */
  private offsetOf(index: number, within: number): number {
    const piece = this.pieces[lastAtOrBefore(this.pieces, (each) => each.index <= within)];
    if (!piece) return this.content.end;
    if (index >= piece.index + piece.length) return piece.end;
    return piece.isLiteral ? piece.start + index - piece.index : index === within ? piece.start : piece.end;
  }
}
