import type { WorkflowFile } from "../contract/dialect";
import { firstSyntaxError } from "../contract/syntax";
import type { Change } from "../syntax/changes";
import { parseJson } from "../syntax/json/document";
import { applyEdits, editBetween, type TextEdit } from "../syntax/text-edits";
import { FlowsiftError } from "../syntax/error";
import { LineIndex } from "../syntax/lines";
import { printChanges } from "../syntax/json/printer";

export interface Edited {
  text: string;
  /** Sorted and disjoint, in offsets of the original text. */
  edits: TextEdit[];
}

/** Refuses a file with syntax errors: what was recovered from it may not be what its author meant. */
export function requireSound(file: WorkflowFile): void {
  const error = firstSyntaxError(file);
  if (!error) return;
  const { line, column } = new LineIndex(file.json.text).positionAt(error.start);
  throw new FlowsiftError(
    "syntax-error",
    `There is a syntax error at line ${line}, column ${column}. ${error.message}`,
  );
}

/** Every edit of a file passes through here, and none comes out that does not parse. */
export function editFile(file: WorkflowFile, changes: readonly Change[]): Edited {
  requireSound(file);
  const { json } = file;
  const edits = printChanges(json, changes);
  if (edits.length === 0) return { text: json.text, edits };
  const text = applyEdits(json.text, edits);
  if (parseJson(text, json.options).errors.length > 0) {
    throw new FlowsiftError(
      "refused",
      "The edit would damage the file, so it was not made. This is a bug in Flowsift.",
    );
  }
  return { text, edits };
}

/** Two edits made one after the other, as one edit of the original. */
export function followedBy(original: string, first: Edited, second: Edited): Edited {
  if (first.edits.length === 0 || second.edits.length === 0) return first.edits.length === 0 ? second : first;
  return { text: second.text, edits: [editBetween(original, second.text)] };
}
