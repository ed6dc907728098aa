// Finding and masking the secrets in a text, whether it is a value, a message or a whole file that may be broken.
import type { Span } from "../syntax/text-edits";
import { assignedSecrets } from "./assignments";
import { withoutOverlaps, type FoundSecret } from "./found";
import { shapedSecrets } from "./key-shapes";
import { looksDrawn } from "./stand-ins";

export const MASK = "••••••";

const MIN_LENGTH = ";pwd=1234".length;
const SHORTEST_KEY = "Bearer 123456789012".length;
const NONE: readonly FoundSecret[] = [];

export function secretsIn(text: string): readonly FoundSecret[] {
  // Most calls are for short names.
  if (text.length < MIN_LENGTH || (text.length < SHORTEST_KEY && !/[=:]|--/.test(text))) return NONE;
  const [shaped, assigned] = [shapedSecrets(text), assignedSecrets(text)];
  return shaped.length + assigned.length === 0 ? NONE : withoutOverlaps([...shaped, ...assigned]);
}

/** For text in which a value may have lost its name: every word that could be a key. */
export function drawnWordsIn(text: string): Span[] {
  return Array.from(text.matchAll(/(?<![\w+/-])[\w+/-]{16,400}(?![\w+/-])/g)).flatMap(({ 0: word, index: start }) =>
    looksDrawn(word) ? { start, end: start + word.length } : [],
  );
}

export function maskSecrets(text: string): string {
  return masked(text, secretsIn(text));
}

/** Every line stays a line, so that a diff of the real text can show the masked one. */
export function masked(text: string, spans: readonly Span[]): string {
  let [shown, done] = ["", 0];
  for (const { start, end } of spans.toSorted((a, b) => a.start - b.start)) {
    if (end <= done) continue;
    const from = Math.max(start, done);
    const hidden = text.slice(from, end).replace(/[^\n]+/g, MASK);
    shown += text.slice(done, from) + (start < done && hidden.startsWith(MASK) ? hidden.slice(MASK.length) : hidden);
    done = end;
  }
  return shown + text.slice(done);
}
