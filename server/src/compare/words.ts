import { type ChangeObject, diffWordsWithSpace } from "diff";
import { replacementsIn } from "./cutting";

/** In a shorter line, the eye finds the change by itself. */
const MIN_LENGTH = 80;
const MAX_EDITS = 100;

/** Marks what changed within each long line of a unified diff, as `git diff --word-diff` does. */
export function markWords(lines: readonly string[]): string[] {
  const marked = [...lines];
  for (const [removedAt, addedAt] of replacementsIn(lines)) {
    const [removed, added] = [lines[removedAt]!.slice(1), lines[addedAt]!.slice(1)];
    if (Math.max(removed.length, added.length) < MIN_LENGTH) continue;
    const parts = diffWordsWithSpace(removed, added, { maxEditLength: MAX_EDITS }) ?? [];
    const shared = parts.reduce((sum, part) => sum + (part.added || part.removed ? 0 : part.value.length), 0);
    // Marks all over a line that was rewritten would only make it harder to read.
    if (shared * 2 < Math.min(removed.length, added.length) || shared === 0) continue;
    marked[removedAt] = `-${sideOf(parts, "removed", "[-", "-]")}`;
    marked[addedAt] = `+${sideOf(parts, "added", "{+", "+}")}`;
  }
  return marked;
}

function sideOf(parts: ChangeObject<string>[], side: "removed" | "added", open: string, close: string): string {
  const pieces = parts.map((part) =>
    part[side] ? open + part.value + close : part.added || part.removed ? "" : part.value,
  );
  return pieces.join("").replaceAll(`${close} ${open}`, " ");
}
