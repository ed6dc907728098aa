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

/** A byte order mark says nothing of how strings are written. */
export const BEYOND_ASCII = /[^\0-\x7f\ufeff]/;
/** Some writers escape the line separators U+2028 and U+2029 alone. */
const ESCAPED = /\\(?:u(?!00[0-7]|202[89])([\da-f]{4})|.)/gi;

/** For a file that writes every character beyond ASCII as an escape, as Python does: a function that does the same. */
export function escaperOf({ text }: ParsedJson): ((text: string) => string) | undefined {
  if (BEYOND_ASCII.test(text)) return undefined;
  const codes = Array.from(text.matchAll(ESCAPED), ([, code = ""]) => code).join("");
  if (codes === "") return undefined;
  const isUpper = /[A-F]/.test(codes);
  const escape = (character: string): string => {
    const code = character.charCodeAt(0).toString(16).padStart(4, "0");
    return `\\u${isUpper ? code.toUpperCase() : code}`;
  };
  return (added) => added.replace(new RegExp(BEYOND_ASCII, "g"), escape);
}

/** Whether the document spreads over lines, as opposed to being minified. */
export function isMultiline(json: ParsedJson): boolean {
  return json.childrenOf(0).some((child) => indentBefore(json.text, json.tape.memberStart(child)) !== undefined);
}
