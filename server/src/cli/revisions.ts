// The two sides of a comparison, from wherever they come.
import { abridge, diffFiles, type DiffFormat, diffTexts, MAX_VALUES_SHOWN, type WorkflowDiff } from "../compare";
import type { WorkflowFile } from "../contract/dialect";
import type { Options } from "../contract/options";
import { reopen, requireWorkflow } from "../dialects/open";
import { requireSound } from "../edits/print";
import { type ErrorCode, FlowsiftError } from "../syntax/error";
import type { CommonFlags } from "./flags";

export interface DiffFlags extends CommonFlags {
  /** Absent for git's driver, which always gives text. */
  format?: DiffFormat | "svg";
  git?: boolean;
  layout?: boolean;
  unabridged?: boolean;
}

/** What stops a text from being read as a workflow, and not from being read. */
const OBSTACLES = new Set<ErrorCode>(["not-recognised", "syntax-error"]);

export interface Revision {
  text: string;
  /** Whatever could be read of it. */
  file?: WorkflowFile;
  /** Why it can be compared only as text. */
  obstacle?: FlowsiftError;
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

/** An empty workflow of the same format, so that an added or deleted file is listed by its nodes and wires. */
export function nothingLike(other: Revision | undefined): Revision {
  return { text: "", file: other?.file && reopen(other.file, "{}") };
}

export function reportFormat({ format = "text" }: DiffFlags): DiffFormat {
  return format === "svg" ? "text" : format;
}

/** As much of the diff as the flags ask to show. */
export function diffRevisions(before: Revision, after: Revision, flags: DiffFlags): WorkflowDiff {
  const { layout, unabridged } = flags;
  const diff =
    before.file && after.file && !before.obstacle && !after.obstacle
      ? diffFiles(before.file, after.file, { layout, maxValues: unabridged ? Infinity : MAX_VALUES_SHOWN })
      : diffTexts(before.text, after.text, [before.file ?? [], after.file ?? []].flat());
  return unabridged ? diff : abridge(diff, reportFormat(flags));
}
