import { mergeFiles, type MergeResult, openBase, type Role, ROLES } from "../../compare/merge";
import type { WorkflowFile } from "../../contract/dialect";
import { requireWorkflow } from "../../dialects/open";
import { requireSound } from "../../edits/print";
import { FlowsiftError } from "../../syntax/error";
import type { CommonFlags } from "../flags";
import { Inputs, STDIN } from "../inputs";
import { EXIT, fail, note, print } from "../terminal";

export interface MergeFlags extends CommonFlags {
  prefer?: "ours" | "theirs";
}

export function runMerge(base: string, ours: string, theirs: string, flags: MergeFlags): number {
  const paths = { base, ours, theirs };
  if (ROLES.filter((role) => paths[role] === STDIN).length > 1) {
    throw new FlowsiftError("refused", "Only one of the three files can be standard input.");
  }
  const inputs = new Inputs(flags);
  const files: Partial<Record<Role, WorkflowFile>> = {};
  for (const role of ["ours", "theirs", "base"] as const) {
    try {
      const text = inputs.textOf(paths[role]);
      // The result takes the place of ours, so that file's configuration judges all three.
      files[role] = role === "base" ? openBase(text, files.ours!) : requireWorkflow(text, inputs.optionsFor(ours));
      requireSound(files[role]);
    } catch (error) {
      return fail(error, inputs.nameOf(paths[role]));
    }
  }
  const result = mergeFiles(files as Record<Role, WorkflowFile>, flags);
  print(result.text);
  return reportMerge(result, inputs.nameOf(ours));
}

/** Gives the exit status. */
export function reportMerge({ conflicts, notes }: MergeResult, path: string): number {
  for (const { message } of conflicts) note(`Conflict: ${message}`, path);
  for (const each of notes) note(each, path);
  return conflicts.length > 0 ? EXIT.findings : EXIT.fine;
}
