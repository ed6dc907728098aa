import type { WorkflowFile } from "../contract/dialect";
import { firstSyntaxError } from "../contract/syntax";
import type { Change } from "../syntax/changes";
import type { SourceDocument } from "../syntax/document";
import { FlowsiftError, refuse } from "../syntax/error";
import { LineIndex } from "../syntax/lines";
import { applyEdits, editBetween, type TextEdit } from "../syntax/text-edits";

export interface Edited {
  text: string;
  /** Sorted and disjoint, in offsets of the original text. */
  edits: TextEdit[];
}

/** Refuses a file with syntax errors: what was recovered from it may not be what its author meant. */
export function requireSound(file: WorkflowFile): void {
  const error = firstSyntaxError(file);
  if (!error) return;
  const { line, column } = new LineIndex(file.document.text).positionAt(error.start);
  throw new FlowsiftError(
    "syntax-error",
    `There is a syntax error at line ${line}, column ${column}. ${error.message}`,
  );
}

/** Every change to a file passes through here, and none comes out that does not parse. */
export function changeFile(file: WorkflowFile, changes: readonly Change[]): Edited & { document: SourceDocument } {
  requireSound(file);
  const edits = file.document.print(changes);
  const text = applyEdits(file.document.text, edits);
  const document = file.document.withText(text);
  if (document.errors.length > 0)
    refuse("The edit would damage the file, so it was not made. This is a bug in Flowsift.");
  return { text, edits, document };
}

/** Two edits made one after the other, as one edit of the original. */
export function followedBy(original: string, first: Edited, second: Edited): Edited {
  if (first.edits.length === 0 || second.edits.length === 0) {
    return { text: second.text, edits: first.edits.length === 0 ? second.edits : first.edits };
  }
  return { text: second.text, edits: [editBetween(original, second.text)] };
}
