// Looking for keys and strings in text that is not parsed yet, or is too broken to parse. Single quotes are a common typo.
import type { Finder } from "../document";

/** A test of whether a text has every one of some words. */
export function wordsIn(text: string): (...words: string[]) => boolean {
  return (...words) => words.every((word) => text.includes(`"${word}"`) || text.includes(`'${word}'`));
}

/** A test of whether a text has any of these words, which must be free of punctuation. */
export function anyWordFinder(words: readonly string[]): (text: string) => boolean {
  const pattern = new RegExp(`["'](?:${[...new Set(words)].join("|")})["']`);
  return (text) => pattern.test(text);
}

const keyFinders = new Map<string, Finder>();

/** Finds a key made of lower-case letters and underscores, or an escape that could be part of it. */
export function keyFinder(key: string): Finder {
  const pattern = new RegExp(String.raw`${key}"|\\u00[5-7]`, "g");
  const find: Finder = (text) => Array.from(text.matchAll(pattern), ({ index }) => ({ start: index, end: index + 1 }));
  // A document keeps its results by finder, so there is one for each key.
  return keyFinders.get(key) ?? keyFinders.set(key, find).get(key)!;
}
