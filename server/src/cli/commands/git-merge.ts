import { resolve } from "node:path";
import { mapTrio, mergeFiles, openBase, type Trio } from "../../compare/merge";
import type { Options } from "../../contract/options";
import { openWorkflow } from "../../dialects/open";
import { readText, writeText } from "../../host/files";
import { tryGit } from "../../host/git";
import { codeOf, FlowsiftError, messageOf } from "../../syntax/error";
import { Inputs } from "../inputs";
import { EXIT, note, print } from "../terminal";
import { type MergeFlags, reportMerge } from "./merge";

/** Git passes `%O %A %B %L %P`: three temporary files, the size of a marker, and the path. It reads the result from `%A`. */
export function runGitMerge(args: string[], flags: MergeFlags): number {
  if (args.length < 3 || args.length > 5) {
    throw new FlowsiftError(
      "refused",
      'This is for git to run. To merge files, use "flowsift merge BASE OURS THEIRS".',
    );
  }
  const [base = "", ours = "", theirs = "", ...rest] = args;
  const sources = { base, ours, theirs };
  const markerSize = /^[1-9]\d{0,2}$/.test(rest[0] ?? "") ? Number(rest.shift()) : undefined;
  const path = rest.at(-1) ?? ours;
  try {
    const status = mergeByMeaning(sources, path, markerSize, flags);
    if (status !== undefined) return status;
  } catch (error) {
    // Whatever stands in the way, git's user must get no less than git would have given.
    if (codeOf(error) !== "not-utf8") note(`Merged by line instead. ${messageOf(error)}`, path);
  }
  return mergeByLine(sources, markerSize, flags);
}

/** Nothing for other JSON or YAML, or for a file that both sides created. */
function mergeByMeaning(
  sources: Trio<string>,
  path: string,
  markerSize: number | undefined,
  flags: MergeFlags,
): number | undefined {
  const texts = mapTrio(sources, (source) => readText(source));
  const options = optionsFor(path, flags);
  const [ours, theirs] = [openWorkflow(texts.ours, options), openWorkflow(texts.theirs, options)];
  if (!ours || !theirs || texts.base === "") return undefined;
  const result = mergeFiles({ base: openBase(texts.base, ours), ours, theirs }, { prefer: flags.prefer, markerSize });
  if (result.text !== texts.ours) writeText(sources.ours, result.text, texts.ours);
  return reportMerge(result, path);
}

/** In the middle of a merge, the configuration may have conflicts of its own. */
function optionsFor(path: string, flags: MergeFlags): Options {
  try {
    return new Inputs(flags).optionsFor(resolve(path));
  } catch (error) {
    if (codeOf(error) !== "configuration") throw error;
    note(messageOf(error), "flowsift");
    return { fileName: path };
  }
}

function mergeByLine(
  { base, ours, theirs }: Trio<string>,
  markerSize: number | undefined,
  { prefer }: MergeFlags,
): number {
  const options = [...(markerSize ? [`--marker-size=${markerSize}`] : []), ...(prefer ? [`--${prefer}`] : [])];
  const labels = ["-L", "ours", "-L", "base", "-L", "theirs"];
  const { status, stderr } = tryGit(["merge-file", ...options, ...labels, "--", ours, base, theirs]);
  print(stderr, "stderr");
  // It fails for a binary file, which git also leaves as ours and calls a conflict.
  return status === 0 ? EXIT.fine : EXIT.findings;
}
