import type { Outcome } from "../../../server/src/lsp/protocol";
import { count } from "../text";

/** What became of a folder's workflows. */
export interface Tally {
  /** These three count only what reached the disk. */
  converted: number;
  fieldsRemoved: number;
  bytesRemoved: number;
  /** The names of the files that are converted only in their editors. */
  unsaved: string[];
  /** A file's name and the reason, for each that was not converted. */
  skipped: string[];
  /** How many were not reached, because the user cancelled. */
  cancelled: number;
  notes: string[];
}

/** The first line accounts for every file, since it may be all that the user reads. */
export function describeTally(tally: Tally): Outcome {
  const { unsaved, skipped, cancelled, notes } = tally;
  const exceptions = Object.entries({ "left unsaved": unsaved.length, skipped: skipped.length, cancelled })
    .filter(([, amount]) => amount > 0)
    .map(([what, amount]) => `${amount.toLocaleString("en")} ${what}`);
  const toSave = unsaved.length > 0 ? [`Converted only in the editor, and yours to save: ${unsaved.join(", ")}.`] : [];
  return {
    ok: exceptions.length === 0,
    summary: summarise(tally, exceptions),
    notes: [...toSave, ...skipped.map((reason) => `Skipped ${reason}`), ...notes],
  };
}

function summarise({ converted, fieldsRemoved, bytesRemoved }: Tally, exceptions: readonly string[]): string {
  if (converted === 0 && exceptions.length === 0) return "No workflow in this folder needs converting.";
  const done = `Converted ${count(converted, "workflow")}${exceptions.length > 0 ? ` (${exceptions.join(", ")})` : ""}`;
  if (converted === 0) return `${done}.`;
  return `${done}: removed ${count(fieldsRemoved, "field")}${bytesRemoved > 0 ? ` and ${count(bytesRemoved, "byte")}` : ""}.`;
}
