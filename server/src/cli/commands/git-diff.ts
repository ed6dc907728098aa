import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { openWorkflow } from "../../dialects/open";
import { codeOf, FlowsiftError, messageOf } from "../../syntax/error";
import { printable } from "../../text/wording";
import { Inputs } from "../inputs";
import { type DiffFlags, nothingLike, readRevision, type Revision } from "../revisions";
import { coloursFor, EXIT, note, print } from "../terminal";
import { printDiff } from "./diff";

/** The mode that git gives the missing side of an added or deleted file. */
const ABSENT = ".";

const GIT_ADVICE = "To see git's own diff, add --no-ext-diff.";

interface Blob {
  /** Its path in the repository. */
  path: string;
  /** Where git has put its content. */
  source: string;
  mode: string;
}

/**
 * Git passes `path old-file old-hash old-mode new-file new-hash new-mode`, then the new path if that differs, and then
 * its own description if it has one. Of an unmerged file it passes only the path. It abandons the whole diff if the
 * driver's exit status is not 0.
 */
export function runGitDiff(args: string[], flags: DiffFlags): number {
  if (![1, 7, 8, 9].includes(args.length)) {
    throw new FlowsiftError("refused", 'This is for git to run. To compare two files, use "flowsift diff OLD NEW".');
  }
  const [path = "", oldSource = "", , oldMode = "", newSource = "", , newMode = "", newPath = path, description = ""] =
    args;
  if (args.length === 1) {
    print(`* Unmerged path ${printable(path)}\n`);
    return EXIT.fine;
  }
  const before = { path, source: oldSource, mode: oldMode };
  const after = { path: newPath, source: newSource, mode: newMode };
  const { bold } = coloursFor("stdout");
  for (const line of headerOf(before, after, description)) print(`${bold(printable(line))}\n`);
  try {
    const { abridged } = printDiff(...readBlobs(before, after, new Inputs(flags)), flags);
    if (abridged) print(`The diff is too large to show whole. ${GIT_ADVICE}\n`);
  } catch (error) {
    print(`Not compared: ${printable(messageOf(error))} ${GIT_ADVICE}\n`);
  }
  return EXIT.fine;
}

function headerOf(before: Blob, after: Blob, description: string): string[] {
  const [from, to] = [`a/${before.path}`, `b/${after.path}`];
  const title = `diff --flowsift ${from} ${to}`;
  if (before.mode === ABSENT) return [title, `new file mode ${after.mode}`, "--- /dev/null", `+++ ${to}`];
  if (after.mode === ABSENT) return [title, `deleted file mode ${before.mode}`, `--- ${from}`, "+++ /dev/null"];
  const modes = before.mode === after.mode ? [] : [`old mode ${before.mode}`, `new mode ${after.mode}`];
  // With --no-index, two names are neither.
  const [, relation] = /^(rename|copy) from /m.exec(stripVTControlCharacters(description)) ?? [];
  const names = relation ? [`${relation} from ${before.path}`, `${relation} to ${after.path}`] : [];
  return [title, ...modes, ...names, `--- ${from}`, `+++ ${to}`];
}

function readBlobs(before: Blob, after: Blob, inputs: Inputs): [Revision, Revision] {
  const [old, current] = [before, after].map(({ path, source, mode }) =>
    mode === ABSENT ? undefined : readBlob(inputs, resolve(path), resolve(source)),
  );
  return [old ?? nothingLike(current), current ?? nothingLike(old)];
}

/** Whatever stands in the way, git's user must still see what changed. */
function readBlob(inputs: Inputs, path: string, source: string): Revision {
  try {
    return readRevision(inputs.textOf(source), inputs.optionsFor(path));
  } catch (error) {
    const code = codeOf(error);
    if (code !== "configuration" && code !== "not-utf8" && code !== "too-deep") throw error;
    note(messageOf(error), code === "configuration" ? "flowsift" : path);
    if (code === "configuration") return readRevision(inputs.textOf(source), { fileName: path });
    // Every byte has its own character, so no difference is lost.
    const text = readFileSync(source, code === "not-utf8" ? "latin1" : "utf8");
    if (code === "too-deep") return { text };
    return { text, file: openWorkflow(text, { fileName: path }), obstacle: error as FlowsiftError };
  }
}
