// The files that an agent may reach: workflows, inside the folders that the server was started with.
import { lstatSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, extname, isAbsolute, join, relative, resolve, sep } from "node:path";
import type { WorkflowFile } from "../contract/dialect";
import type { Options } from "../contract/options";
import { openWorkflow, requireWorkflow } from "../dialects/open";
import type { DialectName } from "../dialects/registry";
import { CONFIG_FILE_NAME, Configuration } from "../host/config";
import { createFile, readText, writeText } from "../host/files";
import { attempt } from "../host/system-errors";
import { EXTENSIONS, walkFolder } from "../host/walk";
import { refuse } from "../syntax/error";
import { listOf, quote } from "../text/wording";

export interface Opened {
  /** With every link resolved. */
  path: string;
  /** As the agent should give it. */
  name: string;
  file: WorkflowFile;
  isNew?: boolean;
}

export class Workspace {
  readonly roots: string[];
  private configuration = new Configuration();

  constructor(
    folders: readonly string[],
    private readonly catalogue: string[] | undefined,
  ) {
    this.roots = folders.map((folder) => {
      const root = attempt(`open ${quote(folder)}`, () => realpathSync(folder));
      return statSync(root).isDirectory() ? root : refuse(`${quote(folder)} is not a folder.`);
    });
  }

  /** With `dialect`, a file that is not there yet opens as an empty one. */
  open(given: string, dialect?: DialectName): Opened {
    const path = this.resolve(given);
    if (!EXTENSIONS.includes(extname(path).toLowerCase()) || basename(path) === CONFIG_FILE_NAME) {
      refuse(`${quote(given)} is not a workflow file. Those end in ${listOf(EXTENSIONS, "or")}.`);
    }
    const [name, stats] = [this.nameOf(path), lstatSync(path, { throwIfNoEntry: false })];
    if (!stats && !dialect)
      refuse(
        `There is no ${quote(given)}. To find the workflows, call check with a folder. To start one, call edit with "dialect".`,
      );
    if (!stats) return { path, name, file: requireWorkflow("", { ...this.optionsFor(path), dialect }), isNew: true };
    if (!stats.isFile()) refuse(`${quote(given)} is not a regular file.`);
    return {
      path,
      name,
      file: this.recognise(path) ?? refuse(`${quote(given)} is not a workflow that Flowsift knows.`),
    };
  }

  /** The file itself, or the workflows below a folder. One that cannot be read is given as its error. */
  *openAll(given: string): Generator<Opened | { name: string; error: unknown }, void, undefined> {
    const start = this.resolve(given);
    if (!statSync(start, { throwIfNoEntry: false })?.isDirectory()) return yield this.open(given);
    for (const found of walkFolder(start, (path) => this.configuration.excludes(path))) {
      const path = realpathSync(found);
      try {
        const file = this.isInside(path) ? this.recognise(path) : undefined;
        if (file) yield { path, name: this.nameOf(path), file };
      } catch (error) {
        yield { name: this.nameOf(path), error };
      }
    }
  }

  save({ path, file, isNew }: Opened, text: string): void {
    if (isNew) createFile(path, text);
    else if (text !== file.document.text) writeText(path, text, file.document.text);
  }

  optionsFor(path: string): Options {
    if (this.configuration.isStale()) this.configuration = new Configuration();
    return this.configuration.optionsFor(path, {
      flags: { catalogue: this.catalogue },
      defaults: { catalogueControl: "--catalogue" },
    });
  }

  private recognise(path: string): WorkflowFile | undefined {
    return openWorkflow(readText(path), this.optionsFor(path));
  }

  /** The answer for a path outside is the same whether anything is there or not. */
  private resolve(given: string): string {
    const path = realPathOf(resolve(this.roots[0]!, given));
    if (!this.isInside(path))
      refuse(`${quote(given)} is outside the folders that this server may use: ${this.roots.join(", ")}.`);
    return path;
  }

  private isInside(path: string): boolean {
    return this.roots.some((root) => {
      const steps = relative(root, path);
      return !isAbsolute(steps) && steps.split(sep).every((step) => step !== ".." && step.toLowerCase() !== ".git");
    });
  }

  private nameOf(path: string): string {
    const name = relative(this.roots[0]!, path);
    return name.split(sep)[0] === ".." ? path : name;
  }
}

/** Resolves the links in as much of a path as exists. */
function realPathOf(path: string): string {
  try {
    return realpathSync(path);
  } catch {
    return dirname(path) === path ? path : join(realPathOf(dirname(path)), basename(path));
  }
}
