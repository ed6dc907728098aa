// Spelling scalars so that the application reads them back as they were meant.
import { RawNumber } from "../changes";
import { spaces } from "./lines";
import type { ScalarKind } from "./node";
import { isPythonDate, type Reader, READERS } from "./readers";
import type { Style } from "./style";

/** Where a scalar goes. */
export interface Context {
  reader: Reader;
  style: Style;
  /** The column of the block collection around it. */
  indent: number;
  isFlow?: boolean;
  isKey?: boolean;
}

/** The column at which a scalar's second and later lines are written. */
export function continuationColumn({ indent, style }: Context): number {
  return Math.max(indent, 0) + style.mapStep;
}

export function spellNumber(number: number | bigint | RawNumber, reader: Reader): string {
  if (number instanceof RawNumber)
    return typeof reader.resolve(number.source) === "number"
      ? number.source
      : spellNumber(Number(number.source), reader);
  if (typeof number === "bigint") return String(number);
  if (!Number.isFinite(number)) return Number.isNaN(number) ? ".nan" : number > 0 ? ".inf" : "-.inf";
  // To PyYAML, an exponent with no point before it is text. To Symfony, so is an integer beyond 64 bits.
  const source = Math.abs(number) >= 2 ** 63 ? number.toExponential() : String(number);
  return source.replace(/^(-?\d+)e/, "$1.0e");
}

/** What only an escape in double quotes can hold. Line feeds and tabs are judged apart. */
// eslint-disable-next-line no-control-regex
const NEEDS_ESCAPE = /[\0-\x08\v-\x1f\x7f-\xa0\u2028\u2029\ufeff\ufffe\uffff\p{Cs}]/u;
const ESCAPED = new RegExp(String.raw`["\\\t\n]|${NEEDS_ESCAPE.source}`, "gu");
const SHORT_ESCAPES: Record<string, string | undefined> = { '"': '"', "\\": "\\", "\n": "n", "\r": "r", "\t": "t" };

function escape(character: string): string {
  const code = character.charCodeAt(0).toString(16).toUpperCase();
  // Symfony takes `\x85` as one byte.
  return `\\${SHORT_ESCAPES[character] ?? `u${code.padStart(4, "0")}`}`;
}

/** A stretch of text as it is written inside a scalar whose later lines begin at `column`. */
export function encode(text: string, kind: ScalarKind | "folded", column: number, { lineBreak }: Style): string {
  if (kind === "double") return text.replace(ESCAPED, escape);
  const quoted = kind === "single" ? text.replaceAll("'", "''") : text;
  // Outside a literal block, the first line break of a run stands for nothing.
  return quoted.replace(/\n+/g, (run) => lineBreak.repeat(run.length + Number(kind !== "block")) + spaces(column));
}

/** Whether either application, or a standard reader, takes a bare word for something other than text. */
function isTyped(text: string): boolean {
  const isRetyped = (reader: Reader): boolean => reader.resolve(text) !== text;
  return !Number.isNaN(Number(text)) || isPythonDate(text) || Object.values(READERS).some(isRetyped);
}

function canBePlain(text: string, { isFlow }: Context): boolean {
  const isStructure = /^[\s,[\]{}#&*!|>'"%@`]|^[-?:](?:\s|$)|^(?:---|\.\.\.)|:(?:\s|$)|\s#|\s$|[\t\n]/.test(text);
  return !isStructure && !(isFlow && /[,[\]{}?:]/.test(text)) && !NEEDS_ESCAPE.test(text) && !isTyped(text);
}

function canBe(kind: ScalarKind, text: string, context: Context): boolean {
  if (kind === "plain") return canBePlain(text, context);
  if (kind === "double") return true;
  if (NEEDS_ESCAPE.test(text)) return false;
  const mayBreak = !context.isFlow && !context.isKey;
  // A block that begins with a space needs a number in its header, which Symfony miscounts inside a list.
  if (kind === "block") return mayBreak && /^\n*\S/.test(text) && !/\n[ \t]+\n*$/.test(text);
  // Symfony does not read folded quotes as the standard does.
  const mayFold = mayBreak && context.reader.name === "pyyaml" && !/ \n|\n /.test(text);
  return !text.includes("\t") && (mayFold || !text.includes("\n"));
}

/** The kinds that the file's own writer would try, in order. */
function usualKinds(text: string, { style, reader, isKey }: Context): ScalarKind[] {
  if (text.includes("\n")) return [style.usesBlocks ? "block" : style.quote];
  const isSymfony = reader.name === "symfony";
  const count = (pattern: RegExp): number => text.match(pattern)?.length ?? 0;
  const quote = isSymfony && count(/'/g) > count(/["\\]/g) ? "double" : style.quote;
  const isQuoted = isKey ? style.quotesKeys : style.quotesValues;
  return isQuoted || (isSymfony && /[\s'":{}[\],&*#?]|^[-<=]|^[yn]$/i.test(text)) ? [quote] : ["plain", quote];
}

/** A string in the `preferred` kind if that can hold it, and otherwise as the file's own writer would spell it. */
export function spellString(text: string, context: Context, preferred?: ScalarKind): string {
  const { style } = context;
  const kinds = [...(preferred ? [preferred] : []), ...usualKinds(text, context)];
  const kind = kinds.find((each) => canBe(each, text, context)) ?? "double";
  const column = continuationColumn(context);
  if (kind !== "block") {
    const quote = kind === "plain" ? "" : kind === "single" ? "'" : '"';
    return quote + encode(text, kind, column, style) + quote;
  }
  const chomping = text.endsWith("\n\n") ? "+" : text.endsWith("\n") ? "" : "-";
  const lines = text.replace(/\n$/, "").split("\n");
  const body = lines.map((line) => style.lineBreak + (line && spaces(column) + line)).join("");
  return `|${chomping}${body}`;
}
