import {
  abridge,
  diffFiles,
  type DiffFormat,
  diffTexts,
  MAX_VALUES_SHOWN,
  renderDiff,
  type WorkflowDiff,
} from "../../compare";
import type { WorkflowFile } from "../../contract/dialect";
import type { Options } from "../../contract/options";
import { requireWorkflow } from "../../dialects/open";
import { requireSound } from "../../edits/print";
import { type ErrorCode, FlowsiftError } from "../../syntax/error";
import type { CommonFlags } from "../flags";
import { Inputs, STDIN } from "../inputs";
import { EXIT, fail, note, print, usesColour } from "../terminal";

export interface DiffFlags extends CommonFlags {
  /** Absent for git, which is always given text. */
  format?: DiffFormat;
  unabridged?: boolean;
  layout?: boolean;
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
  const diff = printDiff(revisions[0]!, revisions[1]!, flags);
  if (diff.abridged) note("The diff is too large to show whole. To see all of it, add --unabridged.", "flowsift");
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

/** Gives what it printed. */
export function printDiff(before: Revision, after: Revision, { format = "text", unabridged = false, layout }: DiffFlags): WorkflowDiff {
  const diff = diffRevisions(before, after, { layout, maxValues: unabridged ? Infinity : MAX_VALUES_SHOWN });
  const shown = unabridged ? diff : abridge(diff, format);
  print(renderDiff(shown, format, { colour: usesColour("stdout"), unabridged }));
  return shown;
}

function diffRevisions(before: Revision, after: Revision, options: Parameters<typeof diffFiles>[2]): WorkflowDiff {
  if (before.file && after.file && !before.obstacle && !after.obstacle)
    return diffFiles(before.file, after.file, options);
  return diffTexts(before.text, after.text, [before.file ?? [], after.file ?? []].flat());
}
