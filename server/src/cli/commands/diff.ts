import { existsSync } from "node:fs";
import { relative, sep } from "node:path";
import { type FileDiff, renderChangeSet, renderDiff, type WorkflowDiff } from "../../compare";
import { readText } from "../../host/files";
import { type ChangedFile, changedFiles, isRevision, type StoredFile } from "../../host/git";
import { walkFolder } from "../../host/walk";
import { codeOf, refuse } from "../../syntax/error";
import { plural } from "../../text/wording";
import { Inputs, isFolder, STDIN } from "../inputs";
import { type DiffFlags, diffRevisions, nothingLike, readRevision, reportFormat, type Revision } from "../revisions";
import { EXIT, fail, note, print, usesColour } from "../terminal";

const TOO_LARGE = "The diff is too large to show whole. To see all of it, add --unabridged.";

export function runDiff(args: string[], flags: DiffFlags): Promise<number> {
  const inputs = new Inputs(flags);
  if (flags.git) {
    const hasRevision = args[0] !== undefined && (isRevision(args[0]) || !existsSync(args[0]));
    return diffMany(changedFiles(hasRevision ? args[0]! : "HEAD", args.slice(hasRevision ? 1 : 0)), inputs, flags);
  }
  const [oldPath = "", newPath = ""] = args;
  if (args.length !== 2) refuse("Name two files or two folders, or compare with git: flowsift diff --git HEAD");
  if (oldPath === STDIN && newPath === STDIN) refuse("Only one of the two files can be standard input.");
  if (isFolder(oldPath) && isFolder(newPath)) return diffMany(pairedFiles(oldPath, newPath), inputs, flags);
  return diffTwo(oldPath, newPath, inputs, flags);
}

async function diffTwo(oldPath: string, newPath: string, inputs: Inputs, flags: DiffFlags): Promise<number> {
  const revisions: Revision[] = [];
  let status: number = EXIT.fine;
  for (const path of [oldPath, newPath]) {
    try {
      revisions.push(readRevision(inputs.textOf(path), inputs.optionsFor(path)));
    } catch (error) {
      return fail(error, inputs.nameOf(path));
    }
    const { obstacle } = revisions.at(-1)!;
    if (obstacle && flags.format === "svg") return fail(obstacle, inputs.nameOf(path));
    const isUnknown = obstacle?.code === "not-recognised";
    if (!obstacle || (isUnknown && flags.ignoreUnknown)) continue;
    note(`${obstacle.message} The files are compared as text.`, inputs.nameOf(path));
    if (isUnknown) status = EXIT.failed;
  }
  const [before, after] = revisions as [Revision, Revision];
  if (flags.format === "svg") return draw(before, after);
  const diff = printDiff(before, after, flags);
  if (diff.abridged) note(TOO_LARGE, "flowsift");
  return Math.max(status, diff.different ? EXIT.findings : EXIT.fine);
}

/** Gives what it printed. */
export function printDiff(before: Revision, after: Revision, flags: DiffFlags): WorkflowDiff {
  const diff = diffRevisions(before, after, flags);
  print(renderDiff(diff, reportFormat(flags), { colour: usesColour("stdout"), unabridged: flags.unabridged }));
  return diff;
}

function pairedFiles(oldFolder: string, newFolder: string): ChangedFile[] {
  const [olds, news] = [oldFolder, newFolder].map((folder) => {
    const onUnreadable = (_: string, error: unknown): never => {
      throw error;
    };
    const files = Array.from(walkFolder(folder, undefined, onUnreadable), (path): StoredFile => {
      return { name: relative(folder, path).replaceAll(sep, "/"), path, read: () => readText(path) };
    });
    return new Map(files.map((file) => [file.name, file]));
  });
  const names = [...new Set([...olds!.keys(), ...news!.keys()])].sort();
  return names.map((name) => ({ before: olds!.get(name), after: news!.get(name) }));
}

/** One file's failure does not stop the rest. */
async function diffMany(files: readonly ChangedFile[], inputs: Inputs, flags: DiffFlags): Promise<number> {
  const diffs: FileDiff[] = [];
  let last: [Revision, Revision] | undefined;
  let status: number = EXIT.fine;
  for (const file of files) {
    const { before, after } = file;
    const { name: path } = (after ?? before)!;
    try {
      const revisions = readChanged(file, inputs);
      if (!revisions) continue;
      const obstacle = revisions[1].obstacle ?? revisions[0].obstacle;
      if (obstacle && flags.format === "svg") throw obstacle;
      if (obstacle) note(`${obstacle.message} The files are compared as text.`, path);
      const change = !before ? "added" : !after ? "removed" : "changed";
      const diff = diffRevisions(...(last = revisions), flags);
      const oldPath = before && before.name !== path ? before.name : undefined;
      diffs.push({ path, oldPath, change, ...diff, different: diff.different || change !== "changed" });
    } catch (error) {
      status = fail(error, path);
      if (codeOf(error) === "configuration") return status;
    }
  }

  if (flags.format === "svg") {
    if (status !== EXIT.fine) return status;
    if (diffs.length > 1)
      refuse(`A picture shows one file, and ${plural(diffs.length, "workflow")} changed. Name one.`);
    if (last) return draw(...last);
    note("No workflow changed, so there is nothing to draw.", "flowsift");
    return status;
  }
  print(renderChangeSet(diffs, reportFormat(flags), { colour: usesColour("stdout"), unabridged: flags.unabridged }));
  if (diffs.some(({ abridged }) => abridged)) note(TOO_LARGE, "flowsift");
  return Math.max(status, diffs.some(({ different }) => different) ? EXIT.findings : EXIT.fine);
}

/** Nothing for other JSON or YAML, an excluded file, or one that is the same on both sides. */
function readChanged({ before, after }: ChangedFile, inputs: Inputs): [Revision, Revision] | undefined {
  const { path } = (after ?? before)!;
  if (inputs.excludes(path)) return undefined;
  try {
    const texts = [before?.read(), after?.read()];
    if (texts[0] === texts[1] && before?.name === after?.name) return undefined;
    if (!texts.some((text) => text !== undefined && inputs.recognises(text, path))) return undefined;
    const [old, current] = texts.map((text) =>
      text === undefined ? undefined : readRevision(text, inputs.optionsFor(path)),
    );
    return [old ?? nothingLike(current), current ?? nothingLike(old)];
  } catch (error) {
    if (existsSync(path) && inputs.passesOver(error, path, true)) return undefined;
    throw error;
  }
}

async function draw(before: Revision, after: Revision): Promise<number> {
  // The layout library is large, and nothing else here needs it.
  const { drawComparison } = await import("../../views/drawing/comparison");
  const { svg, different } = drawComparison(before.file!, after.file!);
  print(svg);
  return different ? EXIT.findings : EXIT.fine;
}
