import { contentStart } from "../../syntax/lines";
import { applyEdits, type Span, type TextEdit } from "../../syntax/text-edits";
import { commonEnds } from "../lines";

interface Hunk extends Span {
  edits: TextEdit[];
}

/**
 * Offers each of the edits that lead from our result to theirs as a choice between whole lines. The edits come from
 * the printer, so the file parses whichever are taken.
 */
export function withMarkers(text: string, edits: readonly TextEdit[], size: number): string {
  const lineBreak = /\r?\n/.exec(text)?.[0] ?? "\n";
  const marker = (character: string, label = ""): string => character.repeat(size) + label + lineBreak;
  const linesOf = (part: string): string[] =>
    part === "" ? [] : (part.endsWith("\n") ? part : part + lineBreak).split(/(?<=\n)/);

  const replacements = hunksOf(text, edits).map((hunk): TextEdit => {
    const before = linesOf(text.slice(hunk.start, hunk.end));
    const after = linesOf(applyEdits(text, hunk.edits, hunk));
    const { head, tail } = commonEnds({ before, after });
    const lines = [
      ...before.slice(0, head),
      marker("<", " ours"),
      ...before.slice(head, before.length - tail),
      marker("="),
      ...after.slice(head, after.length - tail),
      marker(">", " theirs"),
      ...before.slice(before.length - tail),
    ];
    return { start: hunk.start, end: hunk.end, text: lines.join("") };
  });
  return applyEdits(text, replacements);
}

/** Edits that share a line are one choice, and so is a comma with the item that it comes or goes with. */
function hunksOf(text: string, edits: readonly TextEdit[]): Hunk[] {
  const hunks: Hunk[] = [];
  let followsComma = false;
  for (const edit of edits) {
    const last = hunks.at(-1);
    const end = last && edit.end < last.end ? last.end : text.indexOf("\n", edit.end) + 1 || text.length;
    if (last && (edit.start < last.end || followsComma)) {
      last.edits.push(edit);
      last.end = end;
    } else {
      const start = Math.max(text.lastIndexOf("\n", edit.start - 1) + 1, contentStart(text));
      hunks.push({ start, end, edits: [edit] });
    }
    followsComma = text.slice(edit.start, edit.end) + edit.text === ",";
  }
  return hunks;
}
