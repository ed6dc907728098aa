// Shortens texts, lists and unified diffs. Secrets must be masked first, as half of one is no longer recognised.
import { plural } from "../text/wording";
import { commonEnds } from "./lines";

const KEPT_AROUND_CHANGE = 60;

/** Without a limit of their own, the removed lines of a replaced text would leave no room for the added ones. */
const MAX_LINES_IN_A_ROW = 1000;

export function cutText(text: string, maxLength: number): string {
  if (text.length <= maxLength) return text;
  const start = sliceText(text, 0, maxLength);
  return `${start}… (${plural(text.length - start.length, "more character")})`;
}

/** Leaves out the half of a character that the cut goes through. */
function sliceText(text: string, start: number, end: number): string {
  return text.slice(start, end).replace(/^\p{Surrogate}|\p{Surrogate}$/gu, "");
}

/** The first and last items, so that a flood of changes to one value hides neither those before it nor those after. */
export function endsOf<T>(items: readonly T[], count: number): readonly T[] {
  return items.length <= count ? items : items.toSpliced(Math.ceil(count / 2), items.length - count);
}

/** Drops most of what a long line shares with the one that replaces it. */
export function elideSharedStretches(lines: readonly string[], wholeLineLength: number): string[] {
  const result = [...lines];
  for (const [removedAt, addedAt] of replacementsIn(lines)) {
    const [removed, added] = [lines[removedAt]!, lines[addedAt]!];
    if (removed.length <= wholeLineLength) continue;
    const { head, tail } = commonEnds({ before: removed.slice(1), after: added.slice(1) });
    const [start, end] = [Math.max(head - KEPT_AROUND_CHANGE, 0), Math.max(tail - KEPT_AROUND_CHANGE, 0)];
    const elide = (line: string): string =>
      `${line[0]}${start > 0 ? "…" : ""}${sliceText(line, start + 1, line.length - end)}${end > 0 ? "…" : ""}`;
    result[removedAt] = elide(removed);
    result[addedAt] = elide(added);
  }
  return result;
}

/** The index of each removed line, with that of the line at the same place among those added next. */
export function* replacementsIn(lines: readonly string[]): Generator<[number, number]> {
  let [removed, replaced]: [number[], number] = [[], 0];
  for (const [index, line] of lines.entries()) {
    if (line.startsWith("-")) removed.push(index);
    else if (line.startsWith("+")) {
      if (replaced < removed.length) yield [removed[replaced++]!, index];
    } else if (!line.startsWith("\\")) [removed, replaced] = [[], 0];
  }
}

/** What is left out is counted in lines that begin with a backslash, which is how a unified diff marks a remark. */
export function cutLines(lines: readonly string[], maxLineLength: number, maxLength: number): string[] {
  const shown: string[] = [];
  let [index, length, inARow] = [0, 0, 0];
  while (index < lines.length && length < maxLength) {
    const sign = lines[index]![0];
    inARow = lines[index - 1]?.[0] === sign ? inARow + 1 : 1;
    if (inARow <= MAX_LINES_IN_A_ROW) shown.push(cutText(lines[index++]!, maxLineLength));
    else {
      const first = index;
      while (index < lines.length && lines[index]![0] === sign) index++;
      shown.push(`\\ ${plural(index - first, sign === "-" ? "more removed line" : "more added line")} not shown`);
    }
    length += shown.at(-1)!.length + 1;
  }
  return index < lines.length ? [...shown, `\\ ${plural(lines.length - index, "more line")} not shown`] : shown;
}
