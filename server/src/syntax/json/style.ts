import { indentBefore } from "./characters";
import type { ParsedJson } from "./parsed-json";
import { type Entry, NONE } from "./tape";

/** How a file lays out its JSON, for the text that is added to it. */
export interface Style {
  lineBreak: string;
  /** One level of indentation. */
  indent: string;
  /** From the end of a key to its value. */
  colon: string;
  /** After a comma, within a line. */
  space: string;
}

export const DEFAULT_STYLE: Style = { lineBreak: "\n", indent: "  ", colon: ": ", space: " " };

/** A style shows in the first few values of a file or not at all. */
const SAMPLE = 200;

export function styleOf(json: ParsedJson): Style {
  const { tape, text } = json;
  const sample = Array.from({ length: Math.min(tape.length, SAMPLE) }, (_, entry) => entry);
  const colon = sample.map((entry) => colonOf(json, entry)).find(Boolean) ?? DEFAULT_STYLE.colon;
  const indents = sample.slice(1).map((entry) => indentBefore(text, tape.memberStart(entry)));
  const outer = indentBefore(text, tape.start(0)) ?? "";
  const inner = indents.find((indent) => indent !== undefined);
  return {
    lineBreak: /\r\n|\n|\r/.exec(text)?.[0] ?? DEFAULT_STYLE.lineBreak,
    indent: inner === undefined ? DEFAULT_STYLE.indent : inner.replace(outer, ""),
    colon,
    space: colon.endsWith(" ") ? " " : "",
  };
}

function colonOf(json: ParsedJson, entry: Entry): string | undefined {
  if (json.tape.keyStart(entry) === NONE) return undefined;
  const gap = json.text.slice(json.keySpan(entry)!.end, json.tape.start(entry));
  return /^ ?: ?$/.test(gap) ? gap : undefined;
}

/** Whether the document spreads over lines, as opposed to being minified. */
export function isMultiline(json: ParsedJson): boolean {
  return json.childrenOf(0).some((child) => indentBefore(json.text, json.tape.memberStart(child)) !== undefined);
}
