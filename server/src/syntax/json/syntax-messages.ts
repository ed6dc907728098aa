import type { ParseError } from "../document";
import { NONE } from "./tape";

const MESSAGES: Record<string, string> = {
  InvalidNumberFormat: "This is not a valid number.",
  PropertyNameExpected: "Expected a key in double quotes.",
  ValueExpected: "Expected a value.",
  ColonExpected: "Expected a colon after the key.",
  CommaExpected: "Expected a comma before this.",
  CloseBraceExpected: 'Expected a closing "}".',
  CloseBracketExpected: 'Expected a closing "]".',
  EndOfFileExpected: "Expected the file to end here. Look for an extra closing bracket above.",
  UnexpectedEndOfComment: 'This comment is never closed with "*/".',
  UnexpectedEndOfString: "This string is not closed on its line. Add the quote, or write a line break as \\n.",
  UnexpectedEndOfNumber: "This number is incomplete.",
  InvalidUnicode: "A \\u escape in this string needs four hexadecimal digits.",
  InvalidEscapeCharacter: "This string has an invalid escape. Write a backslash as \\\\.",
  InvalidCharacter: "This string holds a raw control character. Write a tab as \\t.",
};

const UNEXPECTED_TEXT: readonly (readonly [RegExp, string])[] = [
  [/^(?:<{7}|={7}|>{7})/, "This is a merge conflict marker. Resolve the conflict."],
  [/^['“”‘’]/, "Strings and keys need straight double quotes."],
  [/^(?:True|False|None)$/, "JSON spells these true, false and null."],
  [/^```/, "This is a Markdown code fence. Remove it."],
];

/** Words a parser error. It never quotes the text, which could be a secret. */
export function describeSyntaxError(
  text: string,
  code: string,
  start: number,
  length: number,
  precedingComma: number,
): ParseError {
  const token = text.slice(start, start + Math.min(length, 100));
  if (precedingComma !== NONE && (token === "}" || token === "]")) {
    const message = "JSON allows no comma after the last entry. Remove it.";
    return { start: precedingComma, end: precedingComma + 1, message };
  }
  if (start >= text.length) {
    const end = text.trimEnd().length;
    const message = end === 0 ? "The file is empty." : `The file ends too early. ${MESSAGES[code] ?? ""}`;
    return { start: Math.max(end - 1, 0), end, message };
  }
  return { start, end: start + length, message: MESSAGES[code] ?? describeUnexpected(token) };
}

function describeUnexpected(token: string): string {
  const invisible = /[\p{C}\p{Z}]/u.exec(token)?.[0].codePointAt(0);
  if (invisible !== undefined) {
    const name = `U+${invisible.toString(16).toUpperCase().padStart(4, "0")}`;
    return `The invisible character ${name} is not allowed outside a string. Replace it with a plain space.`;
  }
  const known = UNEXPECTED_TEXT.find(([pattern]) => pattern.test(token));
  return known?.[1] ?? "Unexpected text. Strings and keys need double quotes.";
}
