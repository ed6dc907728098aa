// The one way to change a graph: make the edits, then check the result under the user's own rules.
import type { WorkflowFile } from "../contract/dialect";
import { type EditStep, isGraphEdit } from "../contract/graph-edit";
import { nodeIdsAt } from "../contract/owners";
import type { Fix } from "../contract/rule";
import { type Applied, applySteps } from "../edits/apply";
import { followedBy } from "../edits/print";
import { refuse } from "../syntax/error";
import type { Random } from "../util/random";
import type { RawFinding } from "./run-rule";
import { addedFindings, checked, describeFindings } from "./verify";

export interface Verified extends Applied {
  /** What is newly wrong in the result, errors first. The first of `notes` describe them. */
  added: RawFinding[];
}

export interface EditOptions {
  /** For an edit that must change nothing of how the workflow runs: the start of the refusal, should it add an error. */
  keepsMeaning?: string;
  random?: Random;
}

export function editFile(file: WorkflowFile, steps: readonly EditStep[], options: EditOptions = {}): Verified {
  return verify(file, applySteps(file, steps, options.random), steps, options.keepsMeaning);
}

/** A safe fix is refused if it adds an error. Any other names those that it adds. */
export function applyFix(file: WorkflowFile, { safe, steps }: Fix): Verified {
  return editFile(file, steps, { keepsMeaning: safe ? "The fix was not made." : undefined });
}

/** For a result that took more than one batch. `steps` are those of them all. */
export function verify(
  original: WorkflowFile,
  applied: Applied,
  steps: readonly EditStep[],
  keepsMeaning?: string,
): Verified {
  if (applied.edits.length === 0) return { ...applied, added: [] };
  const after = checked(applied.file);
  // With nothing wrong afterwards, it does not matter what was wrong before.
  if (after.findings.length === 0) return { ...applied, added: [] };
  const before = checked(original);
  const oldIds = oldIdsOf(steps);
  const errors = addedFindings(before, after, "error", oldIds);
  if (keepsMeaning !== undefined && errors[0])
    refuse(`${keepsMeaning} It would add an error: ${errors[0].message} [${errors[0].rule.id}]`);
  // A copy has the warnings of its original, which are no news.
  const copies = new Set(steps.flatMap((step) => ("copyOf" in step ? step.id : [])));
  const isOnOldNode = (finding: RawFinding): boolean => !nodeIdsAt(after.file, finding.at).some((id) => copies.has(id));
  const added = [...errors, ...addedFindings(before, after, "warning", oldIds).filter(isOnOldNode)];
  return { ...applied, added, notes: [...describeFindings(applied.file, added), ...applied.notes] };
}

export function oldIdsOf(steps: readonly EditStep[]): Map<string, string> {
  return new Map(
    steps.flatMap((step) => (isGraphEdit(step) && step.op === "rename" ? [[step.id, step.node.id] as const] : [])),
  );
}

/** Two batches, the second of which was made on the result of the first. */
export function inSequence(original: WorkflowFile, first: Applied, second: Applied): Applied {
  return {
    ...followedBy(original.document.text, first, second),
    file: second.file,
    notes: [...first.notes, ...second.notes],
  };
}
