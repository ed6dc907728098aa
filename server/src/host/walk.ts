import { type Dirent, existsSync, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import ignore from "ignore";
import { YAML_ENDINGS } from "../syntax";
import { LOCK_SUFFIX } from "./lock";
import { attempt } from "./system-errors";

export const EXTENSIONS = [".json", ".jsonc", ".wt", ...YAML_ENDINGS];
const NEVER_ENTERED = new Set([".git", "node_modules"]);

/** Whether a path is ignored (true), expressly kept (false), or not mentioned. */
export type IgnoreRules = (path: string, isFolder: boolean) => boolean | undefined;

/** Patterns in `.gitignore` syntax, for the absolute paths below `folder`. */
export function ignoreRules(folder: string, patterns: string | readonly string[]): IgnoreRules {
  const rules = ignore({ ignorecase: false, allowRelativePaths: true }).add(patterns);
  return (path, isFolder) => {
    const { ignored, unignored } = rules.test(relative(folder, path).replaceAll(sep, "/") + (isFolder ? "/" : ""));
    return ignored || unignored ? ignored : undefined;
  };
}

/** The files below a folder that could be workflows, in name order, less those that git ignores. */
export function* walkFolder(
  folder: string,
  isExcluded: (path: string) => boolean = () => false,
  onUnreadable: (folder: string, error: unknown) => void = () => undefined,
  endings: readonly string[] = EXTENSIONS,
): Generator<string> {
  const seen = new Set<string>();
  function* walk(current: string, inherited: readonly IgnoreRules[]): Generator<string> {
    let entries: Dirent[];
    let rules: IgnoreRules[];
    try {
      entries = attempt("read", () => readdirSync(current, { withFileTypes: true }));
      rules = [...gitignoreIn(resolve(current)), ...inherited];
    } catch (error) {
      return onUnreadable(current, error);
    }
    for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
      const path = join(current, entry.name);
      // As in git, a link to a folder is not followed, so there are no loops and no way out of the tree.
      const isFolder = entry.isDirectory();
      if (isFolder ? isNeverEntered(entry.name) : !endings.some((each) => entry.name.toLowerCase().endsWith(each)))
        continue;
      if (isIgnored(rules, resolve(path), isFolder)) continue;
      if (isFolder) yield* walk(path, rules);
      else if (isNewFile(path, seen) && !isExcluded(path)) yield path;
    }
  }
  yield* walk(folder, rulesAbove(resolve(folder)));
}

/** A lock may be gone before it is read. */
function isNeverEntered(name: string): boolean {
  return NEVER_ENTERED.has(name) || name.endsWith(LOCK_SUFFIX);
}

/** The nearest `.gitignore` that mentions a path decides. */
function isIgnored(rules: readonly IgnoreRules[], path: string, isFolder: boolean): boolean {
  return rules.map((test) => test(path, isFolder)).find((verdict) => verdict !== undefined) ?? false;
}

/** False for a broken link, a pipe, and a second name for a file already given. */
function isNewFile(path: string, seen: Set<string>): boolean {
  if (!existsSync(path) || !statSync(path).isFile()) return false;
  return seen.size < seen.add(realpathSync(path)).size;
}

function gitignoreIn(folder: string): IgnoreRules[] {
  const file = join(folder, ".gitignore");
  return existsSync(file)
    ? [
        ignoreRules(
          folder,
          attempt("read", () => readFileSync(file, "utf8")),
        ),
      ]
    : [];
}

/** The rules of the repository around a folder. One that is itself ignored was asked for by name, so it has none. */
function rulesAbove(start: string): IgnoreRules[] {
  const folders: string[] = [];
  for (let folder = start; !existsSync(join(folder, ".git")); folders.push((folder = dirname(folder)))) {
    if (dirname(folder) === folder) return [];
  }
  const rules = folders.flatMap(gitignoreIn);
  return isIgnored(rules, start, true) ? [] : rules;
}
