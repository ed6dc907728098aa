import { maskSecrets } from "../secrets";
import { similarNames } from "./names";

const MAX_QUOTED = 80;

/** Enough to hold a key that begins inside the part that is shown. */
const MASKING_WINDOW = 10_000;

/** Makes control and direction characters visible, so that a file cannot steer a terminal or forge a line. */
export function printable(text: string): string {
  return text.replace(
    /[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** A name or value from a file, fit for a message: quoted, short, on one line and without keys. */
export function quote(value: string | number | bigint | boolean | null): string {
  if (typeof value !== "string") return String(value);
  const masked = maskSecrets(value.slice(0, MASKING_WINDOW));
  return printable(JSON.stringify(masked.length > MAX_QUOTED ? `${masked.slice(0, MAX_QUOTED)}…` : masked));
}

/** `"a", "b" or "c"`, cut short after `limit` entries. */
export function quoteList(values: readonly (string | number | boolean | null)[], word = "or", limit = 8): string {
  const shown = values.slice(0, limit).map(quote);
  if (values.length > limit) shown.push(`${values.length - limit} more`);
  return listOf(shown, word);
}

export function listOf(items: readonly string[], word: string): string {
  return items.length < 2 ? items.join("") : `${items.slice(0, -1).join(", ")} ${word} ${items.at(-1)}`;
}

/** The nearest of the `known` names or, with none near, the first few. */
export function suggest(name: string, known: readonly string[], noun: string): string {
  const similar = similarNames(name, known);
  if (similar.length > 0) return ` Did you mean ${quoteList(similar)}?`;
  return known.length > 0 ? ` The ${noun} are ${quoteList([...new Set(known)], "and", 20)}.` : "";
}

/** ` Did you mean "x"?`, or `otherwise` when there is nothing to suggest. Both come with a leading space. */
export function didYouMean(suggestion: string | undefined, otherwise?: string): string {
  if (suggestion !== undefined) return ` Did you mean ${quote(suggestion)}?`;
  return otherwise === undefined ? "" : ` ${otherwise}`;
}

export function plural(count: number, noun: string, nouns = `${noun}s`): string {
  return `${String(count).replace(/\B(?=(?:\d{3})+$)/g, ",")} ${count === 1 ? noun : nouns}`;
}

/** "a string", "an array", "null". */
export function describeType(type: string): string {
  return type === "null" ? type : `${/^[aeiou]/.test(type) ? "an" : "a"} ${type}`;
}

export function typeOf(value: unknown): string {
  return value === null ? "null" : Array.isArray(value) ? "array" : typeof value;
}
