import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { basename, dirname, extname, join } from "node:path";
import { FlowsiftError } from "../syntax/error";
import { quote } from "../text/wording";
import { decode, readText } from "./files";
import { reasonOf } from "./system-errors";
import { EXTENSIONS } from "./walk";

/** Runs git in the working folder. Only a git that cannot be started is an error. */
export function tryGit(args: readonly string[]): { status: number; stdout: Buffer; stderr: string } {
  const { status, stdout, stderr, error } = spawnSync("git", args, { input: "", maxBuffer: Infinity });
  if (status === null) throw new FlowsiftError("io", `Cannot run git: ${error ? reasonOf(error) : "it was stopped"}.`);
  return { status, stdout, stderr: stderr.toString() };
}

function gitBytes(args: readonly string[]): Buffer {
  const { status, stdout, stderr } = tryGit(args);
  if (status !== 0) throw new FlowsiftError("io", `git says: ${stderr.split("\n")[0]!.replace(/^fatal: /, "")}`);
  return stdout;
}

/** What git prints, without the last line break. */
export function git(...args: string[]): string {
  return gitBytes(args).toString().replace(/\n$/, "");
}

export function repositoryRoot(): string {
  return git("rev-parse", "--show-toplevel");
}

/** One side of a file that differs. */
export interface StoredFile {
  /** As the user should see it. */
  name: string;
  /** Where it is or would be on disk, which decides its configuration. */
  path: string;
  read(): string;
}

export interface ChangedFile {
  before?: StoredFile;
  after?: StoredFile;
}

export function isRevision(text: string): boolean {
  const { status, stdout } = tryGit(["rev-parse", "--revs-only", "--no-flags", text]);
  return !text.startsWith("-") && status === 0 && stdout.length > 0;
}

/**
 * The files that could be workflows and that `git diff` would list: from a revision to the working tree, with the
 * files that git does not track yet, or over a range `A..B`, `A...B` or `A^!`.
 */
export function changedFiles(revision: string, paths: readonly string[]): ChangedFile[] {
  const root = repositoryRoot();
  if (!isRevision(revision)) throw new FlowsiftError("refused", `git knows no revision ${quote(revision)}.`);
  const range = rangeOf(revision);
  const onDisk = (name: string): StoredFile => ({
    name,
    path: join(root, name),
    read: () => readText(join(root, name)),
  });
  const stored = (mode: string, hash: string, name: string): StoredFile | undefined => {
    // Any other mode is that of no file, a link or a submodule.
    if (!mode.startsWith("100")) return undefined;
    return /^0+$/.test(hash)
      ? onDisk(name)
      : { ...onDisk(name), read: () => decode(gitBytes(["cat-file", "blob", hash])) };
  };

  const files: ChangedFile[] = [];
  const fields = git("diff", "--raw", "-z", "-M", "--no-abbrev", "--no-relative", ...range, "--", ...paths).split("\0");
  for (let index = 0; index + 1 < fields.length;) {
    const [oldMode = "", newMode = "", oldHash = "", newHash = "", status = ""] = fields[index++]!.slice(1).split(" ");
    const oldName = fields[index++]!;
    const newName = status.startsWith("R") ? fields[index++]! : oldName;
    files.push({ before: stored(oldMode, oldHash, oldName), after: stored(newMode, newHash, newName) });
  }
  if (range.length === 1 && !revision.includes("..")) {
    const within = paths.length > 0 ? paths : [":/"];
    const untracked = git("ls-files", "-z", "--others", "--exclude-standard", "--full-name", "--", ...within);
    for (const name of untracked.split("\0").filter(Boolean)) files.push({ after: onDisk(name) });
  }
  // A mistyped path must not pass for one in which nothing changed.
  const absent = files.length === 0 ? paths.find((path) => !existsSync(path) && !path.includes("*")) : undefined;
  if (absent !== undefined)
    throw new FlowsiftError("refused", `There is no ${quote(absent)}, and git lists no change to it.`);
  return files.filter((file) => EXTENSIONS.includes(extname((file.after ?? file.before)?.name ?? "").toLowerCase()));
}

/** Given `A^!`, git compares a merge with all its parents, and the first commit with the working tree. */
function rangeOf(revision: string): string[] {
  if (!revision.endsWith("^!")) return [revision];
  const commit = revision.slice(0, -2);
  return [isRevision(`${commit}^`) ? `${commit}^` : git("hash-object", "-t", "tree", "--stdin"), commit];
}

/** A file as it is in a revision of the repository that holds it. */
export function textAt(revision: string, path: string): string {
  return decode(
    gitBytes(["-C", dirname(path), "cat-file", "blob", "--end-of-options", `${revision}:./${basename(path)}`]),
  );
}
