import { existsSync, statSync } from "node:fs";
import { resolve } from "node:path";
import type { WorkflowFile } from "../contract/dialect";
import type { Options } from "../contract/options";
import { describeFormats, openWorkflow, requireWorkflow, resemblesWorkflow } from "../dialects/open";
import type { Baseline } from "../host/baseline";
import { Configuration, type OptionSources } from "../host/config";
import { createFile, decode, glimpse, readBytes, writeText } from "../host/files";
import { IMAGE_ENDINGS, isImage, readEmbeddedWorkflow } from "../host/images";
import { EXTENSIONS, walkFolder } from "../host/walk";
import { codeOf, FlowsiftError, messageOf } from "../syntax/error";
import { listOf, plural } from "../text/wording";
import type { CommonFlags } from "./flags";
import { clearProgress, EXIT, fail, note, showProgress } from "./terminal";

export const STDIN = "-";

const NOTHING_FOUND =
  `No workflows were found. Flowsift looked for those of ${describeFormats("and")} in files that end in ${listOf(EXTENSIONS, "or")}, ` +
  "except what git ignores or flowsift.json excludes.";

export interface Input {
  /** As the user should see it. */
  path: string;
  origin: "file" | "stdin" | "image";
  /** Found in a folder, as opposed to named outright. */
  found: boolean;
  file: WorkflowFile;
}

/** Turns the paths on the command line into workflows. */
export class Inputs {
  private readonly configuration: Configuration;
  private readonly sources: OptionSources;

  /**
   * With `mayCreate`, a file that is not there reads as empty, provided that its format is named. With `readsImages`,
   * the command has the flag `--images`.
   */
  constructor(
    private readonly flags: CommonFlags,
    private readonly mode: { mayCreate?: boolean; readsImages?: boolean } = {},
  ) {
    this.configuration = new Configuration(flags.config);
    const { dialect, catalogue, objectInfo, baseline, weatherEdition, unsafe, dropUnknown, deletedPorts } = flags;
    this.sources = {
      defaults: { catalogueControl: "--catalogue" },
      flags: { dialect, catalogue, objectInfo, baseline, weatherEdition, unsafe, dropUnknown, deletedPorts },
    };
  }

  nameOf(path: string): string {
    return path === STDIN ? (this.flags.stdinFilename ?? "<stdin>") : path;
  }

  textOf(path: string): string {
    if (this.mode.mayCreate && this.flags.dialect && path !== STDIN && !existsSync(path)) return "";
    const bytes = readBytes(path === STDIN ? 0 : path);
    return isImage(this.nameOf(path)) ? readEmbeddedWorkflow(bytes) : decode(bytes);
  }

  optionsFor(path: string): Options {
    const options = this.configuration.optionsFor(this.nameOf(path), this.sources);
    // Text without a name lies in no folder.
    return path === STDIN && !this.flags.stdinFilename ? { ...options, siblings: undefined } : options;
  }

  baselineFor(path: string): Baseline | undefined {
    return this.configuration.baselineFor(this.nameOf(path), this.sources);
  }

  /**
   * Does a job on each workflow in these files and folders, and gives the worst exit status. One file's failure does not
   * stop the rest. `onUnknown` is given the text of a named file that `--ignore-unknown` lets pass.
   */
  async forEach(
    paths: readonly string[],
    job: (input: Input) => number | Promise<number>,
    onUnknown?: (text: string) => void,
  ): Promise<number> {
    let status: number = EXIT.fine;
    let hasFound = false;
    const said = new Set<string>();
    const onError = (path: string, error: unknown): void => {
      // A mistake in the configuration is the same for every file that it applies to.
      if (codeOf(error) === "configuration" && said.has(messageOf(error))) return;
      said.add(messageOf(error));
      status = fail(error, path);
    };
    const all = this.expand(paths, onError);
    const targets = all.filter(({ path, found }) => !found || this.flags.images || !isImage(path));
    for (const [index, { path, found }] of targets.entries()) {
      showProgress(index, targets.length);
      try {
        const input = this.open(path, found, onUnknown);
        hasFound ||= input !== undefined;
        if (input) status = Math.max(status, await job(input));
      } catch (error) {
        if (!this.passesOver(error, path, found)) onError(this.nameOf(path), error);
      }
      // Once a file has been written, Ctrl+C takes effect only between turns of the event loop.
      await new Promise((resume) => setImmediate(resume));
    }
    clearProgress();
    if (!hasFound && status === EXIT.fine && paths.some(isFolder)) note(NOTHING_FOUND);
    if (all.length > targets.length)
      note(
        `Passed over ${plural(all.length - targets.length, "image")}. To read the ComfyUI workflows inside, add --images.`,
      );
    return status;
  }

  /** As `forEach`, for the commands that take one file. */
  async one(path: string, job: (input: Input) => number | Promise<number>): Promise<number> {
    if (isFolder(path)) return fail(new FlowsiftError("refused", "This is a folder. Name one file."), path);
    return this.forEach([path], job);
  }

  excludes(path: string): boolean {
    return this.configuration.excludes(path);
  }

  /** Whether a file that was not named outright is a workflow. `--dialect` must not turn package.json into one. */
  recognises(text: string, path: string): boolean {
    return openWorkflow(text, this.flags.dialect ? { fileName: path } : this.optionsFor(path)) !== undefined;
  }

  passesOver(error: unknown, path: string, found: boolean): boolean {
    const code = codeOf(error);
    if (!found && !this.flags.ignoreUnknown) return false;
    const isUnreadable = code === "not-utf8" || code === "too-large";
    return code === "not-recognised" || (isUnreadable && path !== STDIN && !resemblesWorkflow(glimpse(path), path));
  }

  private expand(
    paths: readonly string[],
    onError: (path: string, error: unknown) => void,
  ): { path: string; found: boolean }[] {
    const isExcluded = (path: string): boolean => {
      try {
        return this.configuration.excludes(path);
      } catch (error) {
        onError(path, error);
        return true;
      }
    };
    const endings = this.mode.readsImages ? [...EXTENSIONS, ...IMAGE_ENDINGS] : EXTENSIONS;
    const targets = paths.flatMap((path) =>
      isFolder(path)
        ? Array.from(walkFolder(path, isExcluded, onError, endings), (each) => ({ path: each, found: true }))
        : { path, found: false },
    );
    const seen = new Set<string>();
    return targets.filter(({ path }) => seen.size < seen.add(resolve(path)).size);
  }

  private open(path: string, found: boolean, onUnknown?: (text: string) => void): Input | undefined {
    const name = this.nameOf(path);
    const text = this.textOf(path);
    const options = this.optionsFor(path);
    if (found && this.flags.dialect && !this.recognises(text, name)) return undefined;
    const file = found || this.flags.ignoreUnknown ? openWorkflow(text, options) : requireWorkflow(text, options);
    if (!file && !found) onUnknown?.(text);
    return file && { path: name, origin: isImage(name) ? "image" : path === STDIN ? "stdin" : "file", found, file };
  }
}

export function isFolder(path: string): boolean {
  try {
    return path !== STDIN && statSync(path).isDirectory();
  } catch {
    // Reading it will give the reason.
    return false;
  }
}

/** Writes a new text over an input's file. */
export function save({ path, origin, file }: Input, text: string): void {
  if (origin === "image") throw new FlowsiftError("refused", "Images are never written to. Print the result instead.");
  if (origin === "stdin") throw new FlowsiftError("refused", "Standard input cannot be written to. Leave out --write.");
  if (file.document.text === "" && !existsSync(path)) createFile(path, text);
  else if (text !== file.document.text) writeText(path, text, file.document.text);
}
