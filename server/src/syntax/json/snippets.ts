// Writing what an editor suggests, at a cursor.
import type { Cursor, Insertion } from "../document";
import { escapeSnippet, loneWordAt } from "../typing";
import type { JsonValue } from "../value";
import { commaBefore, type Typing, withTokenFinished } from "./cursor";
import { decodeString } from "./parse-tolerant";
import type { ParsedJson } from "./parsed-json";
import { stringify } from "./stringify";
import { advanceInString, escapeString } from "./strings";
import { DEFAULT_STYLE, isMultiline, styleOf } from "./style";

export function cursorFor(json: ParsedJson, typing: Typing, offset: number): Cursor {
  const { container, step, token, quotes, before, next } = typing;
  const text = quotes === "closed" ? decodeString(json.text, token.start) : before;
  const offsetOf = (index: number): number => advanceInString(json.text, token.start + 1, index);
  return {
    container,
    step,
    span: token,
    string: quotes === "none" ? undefined : { text, before, after: text.slice(before.length) },
    finishedText: () => withTokenFinished(json.text, typing),
    writeValue: (value) => writeValue(typing, value),

    writeKey(key) {
      if (next === ":") return writeValue(typing, key);
      const written = JSON.stringify(key) + styleOf(json).colon;
      const snippet = `${escapeSnippet(written)}$1${commaBefore(next)}`;
      return { span: token, text: written, snippet, filter: quotes === "none" ? undefined : written };
    },

    writeSnippet(value) {
      const written = writeSnippet(value, isMultiline(json) ? styleOf(json).indent : undefined);
      return { span: token, text: written.text + commaBefore(next), snippet: written.snippet + commaBefore(next) };
    },

    writeInString(inserted, start, end) {
      const last = quotes !== "closed" ? offset : end === undefined ? token.end - 1 : Math.max(offsetOf(end), offset);
      return { span: { start: Math.min(offsetOf(start), offset), end: last }, text: escapeString(inserted) };
    },
  };
}

export function beginAt(text: string, offset: number, value: JsonValue): Insertion | undefined {
  const span = loneWordAt(text, offset);
  return span && { span, ...writeSnippet(value, DEFAULT_STYLE.indent) };
}

/**
 * The opening quote is replaced too, since editors rank by how much typed text matches, and a general JSON server's
 * suggestions match the quote. The closing one stays: a cursor beyond it would end the snippet that is being filled in.
 */
function writeValue({ token, quotes }: Typing, value: JsonValue): Insertion {
  const text = JSON.stringify(value);
  if (quotes === "none") return { span: token, text };
  if (typeof value !== "string") return { span: token, text, filter: `"${text}` };
  return quotes === "open"
    ? { span: token, text, filter: text }
    : { span: { start: token.start, end: token.end - 1 }, text: text.slice(0, -1), filter: text };
}

/** Editors indent both forms to fit their line. */
function writeSnippet(value: JsonValue, indent: string | undefined): { text: string; snippet: string } {
  const spread = stringify(value).trimEnd();
  const text =
    indent === undefined
      ? JSON.stringify(value)
      : spread.replace(/^ +/gm, (spaces) => indent.repeat(spaces.length / DEFAULT_STYLE.indent.length));
  let stops = 0;
  const snippet = text.replace(/"(?:[^"\\]|\\.)*"/g, (literal) =>
    literal === '""' ? `"$${++stops}"` : escapeSnippet(literal),
  );
  return { text, snippet };
}
