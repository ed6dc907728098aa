import type { Span } from "../syntax/text-edits";

/** A stretch of a text that is, or may be, a secret. */
export interface FoundSecret extends Span {
  /** "an API key". */
  kind: string;
  /** The evidence is enough to mask it, but not to warn of it or to take it out. */
  isDoubtful?: boolean;
}

/** In order and disjoint. Of two that overlap, the certain one stands, and else the one that was given first. */
export function withoutOverlaps<T extends FoundSecret>(found: readonly T[]): T[] {
  const kept: T[] = [];
  for (const each of found.toSorted((a, b) => a.start - b.start)) {
    const last = kept.at(-1);
    if (!last || last.end <= each.start) kept.push(each);
    else if (last.isDoubtful && !each.isDoubtful) kept[kept.length - 1] = each;
    else if (each.end > last.end && !each.isDoubtful) kept[kept.length - 1] = { ...last, end: each.end };
  }
  return kept;
}
