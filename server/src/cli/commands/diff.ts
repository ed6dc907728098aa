import type { WorkflowFile } from "../../contract/dialect";
import { requireWorkflow } from "../../dialects/open";
import type { Options } from "../../contract/options";
import { type ErrorCode, FlowsiftError } from "../../syntax/error";
import { diffFiles, type DiffFormat, diffTexts, formatDiff, type WorkflowDiff } from "../../compare";
import { requireSound } from "../../operations/edit";
import type { CommonFlags } from "../flags";
import { Inputs, STDIN } from "../inputs";
import { EXIT, fail, note, print, usesColour } from "../terminal";

export interface DiffFlags extends CommonFlags {
  format: DiffFormat;
}

/** What stops a text from being read as a workflow, and not from being read. */
const OBSTACLES = new Set<ErrorCode>(["not-recognised", "syntax-error"]);

/** One side of a comparison. */
export interface Revision {
  text: string;
  /** Whatever could be read of it. */
  file?: WorkflowFile;
  /** Why it can be compared only as text. */
  obstacle?: FlowsiftError;
}

export function runDiff(oldPath: string, newPath: string, flags: DiffFlags): number {
  if (oldPath === STDIN && newPath === STDIN) {
    throw new FlowsiftError("refused", "Only one of the two files can be standard input.");
  }
  const inputs = new Inputs(flags);
  const revisions: Revision[] = [];
  let status: number = EXIT.fine;
  for (const path of [oldPath, newPath]) {
    try {
      revisions.push(readRevision(inputs.textOf(path), inputs.optionsFor(path)));
    } catch (error) {
      return fail(error, inputs.nameOf(path));
    }
    const { obstacle } = revisions.at(-1)!;
    const isUnknown = obstacle?.code === "not-recognised";
    if (!obstacle || (isUnknown && flags.ignoreUnknown)) continue;
    note(`${obstacle.message} The files are compared as text.`, inputs.nameOf(path));
    if (isUnknown) status = EXIT.failed;
  }
  const diff = diffRevisions(revisions[0]!, revisions[1]!);
  print(formatDiff(diff, flags.format, { colour: usesColour("stdout") }));
  return Math.max(status, diff.different ? EXIT.findings : EXIT.fine);
}

export function readRevision(text: string, options: Options): Revision {
  let file: WorkflowFile | undefined;
  try {
    requireSound((file = requireWorkflow(text, options)));
    return { text, file };
  } catch (error) {
    if (error instanceof FlowsiftError && OBSTACLES.has(error.code)) return { text, file, obstacle: error };
    throw error;
  }
}

export function diffRevisions(before: Revision, after: Revision): WorkflowDiff {
  if (before.file && after.file && !before.obstacle && !after.obstacle) return diffFiles(before.file, after.file);
  return diffTexts(before.text, after.text, [before.file ?? [], after.file ?? []].flat());
}
