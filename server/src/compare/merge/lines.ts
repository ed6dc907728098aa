import { diffArrays } from "diff";
import type { Branch, Trio } from "./trio";

/** Texts that differ in more lines than this are taken as rewritten. */
const MAX_EDITS = 2000;

/** What a side puts in place of some lines of the base. */
interface Hunk {
  branch: Branch;
  start: number;
  end: number;
  lines: string[];
}

/** Merges by line. Unlike git, it combines edits of lines that are next to each other. Clashes go to the `winner`. */
export function mergeLines(texts: Trio<string>, winner: Branch): { text: string; isClean: boolean } {
  const base = texts.base.split("\n");
  const [ours, theirs] = [hunksOf(base, texts.ours, "ours"), hunksOf(base, texts.theirs, "theirs")];
  if (!ours || !theirs) return { text: texts[winner], isClean: false };

  const pieces: string[][] = [];
  let [done, isClean] = [0, true];
  for (const { start, end, hunks } of overlapsOf([...ours, ...theirs])) {
    const versionOf = (branch: Branch): string[] =>
      applyHunks(
        base,
        hunks.filter((hunk) => hunk.branch === branch),
        start,
        end,
      );
    const isShared = hunks.some(({ branch }) => branch !== hunks[0]!.branch);
    isClean &&= !isShared || JSON.stringify(versionOf("ours")) === JSON.stringify(versionOf("theirs"));
    pieces.push(base.slice(done, start), versionOf(isShared ? winner : hunks[0]!.branch));
    done = end;
  }
  return { text: [...pieces, base.slice(done)].flat().join("\n"), isClean };
}

/** Nothing for a text that was rewritten, to which no edit of the old one can belong. */
function hunksOf(base: string[], text: string, branch: Branch): Hunk[] | undefined {
  const parts = diffArrays(base, text.split("\n"), { maxEditLength: MAX_EDITS });
  if (!parts?.some(({ added, removed, value }) => !added && !removed && value.some((line) => line.trim())))
    return undefined;
  const hunks: Hunk[] = [];
  let index = 0;
  for (const { added, removed, value } of parts) {
    const end = added ? index : index + value.length;
    if (added || removed) {
      if (hunks.at(-1)?.end !== index) hunks.push({ branch, start: index, end, lines: [] });
      Object.assign(hunks.at(-1)!, added ? { lines: value } : { end });
    }
    index = end;
  }
  return hunks;
}

/** Groups the hunks that share a line of the base, or add lines at the same place. */
function overlapsOf(hunks: Hunk[]): { start: number; end: number; hunks: Hunk[] }[] {
  const groups: ReturnType<typeof overlapsOf> = [];
  for (const hunk of hunks.sort((a, b) => a.start - b.start || a.end - b.end)) {
    const last = groups.at(-1);
    // Lines added beside a changed one may be part of that change, as when both sides added them.
    const repeatsLines =
      last?.end === hunk.start && last.hunks.at(-1)!.lines.some((line) => line.trim() && hunk.lines.includes(line));
    if (last && (hunk.start < last.end || hunk.end === last.start || repeatsLines)) {
      last.hunks.push(hunk);
      last.end = Math.max(last.end, hunk.end);
    } else groups.push({ start: hunk.start, end: hunk.end, hunks: [hunk] });
  }
  return groups;
}

function applyHunks(base: string[], hunks: Hunk[], start: number, end: number): string[] {
  const before = (index: number): string[] => base.slice(hunks[index - 1]?.end ?? start, hunks[index]?.start ?? end);
  return [...hunks.flatMap(({ lines }, index) => [...before(index), ...lines]), ...before(hunks.length)];
}
