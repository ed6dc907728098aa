import type { NewValue } from "../changes";
import type { TextEdit } from "../text-edits";
import { indentBefore, isLineBreak, skipTriviaOnLine } from "./characters";
import type { ParsedJson } from "./parsed-json";
import { commaAfter } from "./removal";
import { type Writer, writeValue } from "./stringify";
import { type Entry, NONE } from "./tape";

export interface Addition {
  /** Absent for an array item. */
  key?: string;
  value: NewValue;
}

function writeAdditions(
  writer: Writer,
  additions: readonly Addition[],
  indent: string | undefined,
  separator: string,
): string {
  const write = ({ key, value }: Addition): string =>
    (key === undefined ? "" : JSON.stringify(key) + writer.style.colon) + writeValue(writer, value, indent);
  return additions.map(write).join(`,${separator}`);
}

/** New array items stay on one line each where their neighbour does. */
function valueIndent(json: ParsedJson, neighbour: Entry, indent: string | undefined): string | undefined {
  const { tape } = json;
  const isRow = tape.keyStart(neighbour) === NONE && tape.after(neighbour) > neighbour + 1;
  return isRow && !/[\r\n]/.test(json.sourceOf(neighbour)) ? undefined : indent;
}

export function insertBefore(json: ParsedJson, writer: Writer, next: Entry, additions: Addition[]): TextEdit {
  const start = json.tape.memberStart(next);
  const indent = indentBefore(json.text, start);
  const separator = indent === undefined ? writer.style.space : writer.style.lineBreak + indent;
  const text = writeAdditions(writer, additions, valueIndent(json, next, indent), separator);
  return { start, end: start, text: `${text},${separator}` };
}

/** Adds children at the end of a container, such that removing them again restores every byte. */
export function insertLast(
  json: ParsedJson,
  writer: Writer,
  container: Entry,
  additions: Addition[],
  removed: ReadonlySet<Entry>,
): TextEdit[] {
  const { text, tape } = json;
  const children = json.childrenOf(container);
  const last = children.at(-1);
  if (last === undefined) return [fillEmpty(json, writer, container, additions)];

  const trailingComma = commaAfter(json, last);
  const end = trailingComma === NONE ? tape.end(last) : trailingComma + 1;
  const lineEnd = skipTriviaOnLine(text, end);
  const indents = children.map((child) => indentBefore(text, tape.memberStart(child)));
  const indent = isLineBreak(text.charCodeAt(lineEnd)) ? indents.findLast((each) => each !== undefined) : undefined;
  const separator = indent === undefined ? writer.style.space : writer.style.lineBreak + indent;
  const lead = indent === undefined && children.every((child) => removed.has(child)) ? "" : separator;
  const body = writeAdditions(writer, additions, valueIndent(json, last, indent), separator);
  const inline = removed.has(last) ? tape.end(container) - 1 : end;
  const at = indent === undefined ? inline : lineEnd;

  const edits = [{ start: at, end: at, text: lead + body + (trailingComma === NONE ? "" : ",") }];
  return trailingComma === NONE && !removed.has(last) ? [{ start: end, end, text: "," }, ...edits] : edits;
}

function fillEmpty(json: ParsedJson, writer: Writer, container: Entry, additions: Addition[]): TextEdit {
  const { text, tape } = json;
  const { style } = writer;
  const start = tape.start(container) + 1;
  const closer = tape.end(container) - 1;
  const closerIndent = indentBefore(text, closer);
  if (closerIndent !== undefined && text.slice(start, closer).trim() !== "") {
    // It holds only comments, and they stay first.
    const breakEnd = closer - closerIndent.length;
    const at = breakEnd - (text.endsWith("\r\n", breakEnd) ? 2 : 1);
    const lineStart = style.lineBreak + closerIndent + style.indent;
    return {
      start: at,
      end: at,
      text: lineStart + writeAdditions(writer, additions, closerIndent + style.indent, lineStart),
    };
  }
  const isTight = closer === start;
  const outer = container === 0 ? "" : indentBefore(text, tape.memberStart(container));
  if (!isTight || outer === undefined) {
    return { start, end: start, text: writeAdditions(writer, additions, undefined, style.space) };
  }
  const lineStart = style.lineBreak + outer + style.indent;
  const body = writeAdditions(writer, additions, outer + style.indent, lineStart);
  return { start, end: start, text: lineStart + body + style.lineBreak + outer };
}
