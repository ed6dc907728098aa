// What completion needs in either syntax.
import type { Span } from "./text-edits";

/** A text in which at most a word has been typed. */
const UNBEGUN = /^(\s*)(?:(\w+)\s*)?$/;

/** The word at `offset`, which may be empty, if the text holds nothing else. */
export function loneWordAt(text: string, offset: number): Span | undefined {
  const [, space, word] = UNBEGUN.exec(text) ?? [];
  if (space === undefined) return undefined;
  const span = word ? { start: space.length, end: space.length + word.length } : { start: offset, end: offset };
  return span.start <= offset && offset <= span.end ? span : undefined;
}

export function escapeSnippet(text: string): string {
  return text.replace(/[\\$]/g, "\\$&");
}
