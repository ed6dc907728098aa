import type { WorkflowFile } from "../../contract/dialect";
import { reopen } from "../../dialects/open";
import type { SourceDocument } from "../../syntax/document";
import { LineIndex } from "../../syntax/lines";
import { sameValue } from "../../syntax/value";
import { listOf } from "../../text/wording";
import { diffFiles } from "../index";
import { mergeLines } from "./lines";
import { mapTrio, type Trio } from "./trio";

/**
 * A merge by value takes their comments only inside the values that it copies. A merge by line takes them all, and is
 * used if it comes to the same values. Otherwise a note says which are missing.
 */
export function withTheirComments(
  files: Trio<WorkflowFile>,
  merged: WorkflowFile,
): { file: WorkflowFile; notes: string[] } {
  const { base, theirs } = mapTrio(files, ({ document }) => document);
  const [old, own] = [commentsOf(base), commentsOf(theirs)];
  if (old.size === own.size && [...own.keys()].every((comment) => old.has(comment))) return { file: merged, notes: [] };

  const { text, isClean } = mergeLines(
    mapTrio(files, ({ document }) => document.text),
    "ours",
  );
  const byLine = reopen(merged, text);
  const isSound =
    isClean &&
    byLine.document.errors.length === 0 &&
    byLine.document.duplicateKeys.length === merged.document.duplicateKeys.length;
  if (isSound && sameValue(byLine.document.value, merged.document.value) && !diffFiles(merged, byLine).different) {
    return { file: byLine, notes: [] };
  }
  const [kept, index] = [commentsOf(merged.document), new LineIndex(theirs.text)];
  const lines = [...own].flatMap(([comment, start]) =>
    old.has(comment) || kept.has(comment) ? [] : `${index.positionAt(start).line}`,
  );
  const note = `What their side wrote in comments on line ${listOf(lines, "and")} of its file is not in the result. Copy it by hand.`;
  return { file: merged, notes: lines.length > 0 ? [note] : [] };
}

/** From each comment to its offset. */
function commentsOf(document: SourceDocument): Map<string, number> {
  return new Map(
    document.comments().map(({ start, end }) => [document.text.slice(start, end).replace(/\s+/g, " "), start]),
  );
}
