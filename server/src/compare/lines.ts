import { structuredPatch, type StructuredPatchHunk } from "diff";
import type { Censor } from "./censor";
import { mapPair, type Pair } from "./pairing";

const CONTEXT = 3;

/** Aligning takes up to lines times edits steps. Past these bounds, the middle shows as replaced whole. */
const MAX_STEPS = 20_000_000;
const MAX_EDITS = 1000;

/** Compares the real texts and shows the masked ones, in unified diff notation. */
export function diffLines(texts: Pair<string>, censor: Censor): string[] {
  const real = mapPair(texts, linesOf);
  const shown = mapPair(texts, (text) => linesOf(censor.mask(text)));
  const { head, tail } = commonEnds(real);
  const [skipped, spare] = [Math.max(head - CONTEXT, 0), Math.max(tail - CONTEXT, 0)];
  const middle = mapPair(real, (lines) => lines.slice(skipped, lines.length - spare));
  const hunks = alignLines(middle) ?? [replaceLines(middle, head - skipped, tail - spare)];

  return hunks.flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => {
    let [oldIndex, newIndex] = [skipped + oldStart - 1, skipped + newStart - 1];
    const header = `@@ -${rangeOf(oldIndex, oldLines)} +${rangeOf(newIndex, newLines)} @@`;
    const masked = lines.map((line) => {
      if (line.startsWith("\\")) return line;
      const oldText = line.startsWith("+") ? undefined : shown.before[oldIndex++];
      const newText = line.startsWith("-") ? undefined : shown.after[newIndex++];
      // A line that is part of a secret in either text stays masked.
      const text = oldText === undefined || oldText.startsWith(line.slice(1)) ? (newText ?? oldText) : oldText;
      return line[0] + (text ?? "").replace(/\n$/, "");
    });
    return [header, ...masked];
  });
}

function linesOf(text: string): string[] {
  return text === "" ? [] : text.split(/(?<=\n)/);
}

function rangeOf(index: number, count: number): string {
  return `${count === 0 ? index : index + 1},${count}`;
}

/** How many items two sequences share at the start, and how many of the rest at the end. */
export function commonEnds({ before, after }: Pair<ArrayLike<string>>): { head: number; tail: number } {
  const shorter = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shorter && before[head] === after[head]) head++;
  while (head + tail < shorter && before[before.length - tail - 1] === after[after.length - tail - 1]) tail++;
  return { head, tail };
}

function alignLines({ before, after }: Pair<string[]>): StructuredPatchHunk[] | undefined {
  const maxEditLength = Math.min(Math.ceil(MAX_STEPS / (before.length + after.length)), MAX_EDITS);
  return structuredPatch("", "", before.join(""), after.join(""), "", "", { context: CONTEXT, maxEditLength })?.hunks;
}

function replaceLines({ before, after }: Pair<string[]>, head: number, tail: number): StructuredPatchHunk {
  const signed = (sign: string, lines: string[]): string[] => lines.map((line) => sign + line);
  const lines = [
    ...signed(" ", before.slice(0, head)),
    ...signed("-", before.slice(head, before.length - tail)),
    ...signed("+", after.slice(head, after.length - tail)),
    ...signed(" ", before.slice(before.length - tail)),
  ];
  return { oldStart: 1, oldLines: before.length, newStart: 1, newLines: after.length, lines };
}
