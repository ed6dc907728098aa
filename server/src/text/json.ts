import { toJsonText } from "../syntax";
import type { NewValue } from "../syntax/changes";
import { printable } from "./wording";

/** With every digit of its integers, a final line break, and no character that could steer a terminal. */
export function printableJson(value: NewValue): string {
  return toJsonText(value).split("\n").map(printable).join("\n");
}

/** The same on one line, with no line break. */
export function inlineJson(value: NewValue): string {
  // A string cannot hold a raw line break, so every one is layout.
  return printable(toJsonText(value).replace(/,\n */g, ", ").replace(/\n */g, ""));
}
