// The operations as programs call them: text in, plain data out.
import { diffFiles, type DiffOptions, type WorkflowDiff } from "./compare";
import { mergeFiles, type MergeOptions, type MergeResult, openBase } from "./compare/merge";
import type { WorkflowFile } from "./contract/dialect";
import type { Options as AnyOptions } from "./contract/options";
import { openWorkflow, requireWorkflow } from "./dialects/open";
import type { DialectName } from "./dialects/registry";
import { type Conversion, convertFile, type Form } from "./operations/convert";
import { deleteNodes as deleteFromGraph, type Deletion } from "./operations/delete";
import { downstreamIn, type DownstreamOptions } from "./operations/downstream";
import { type Exported, exportFile, type ExportRequest } from "./operations/export";
import { type CheckResult, reportOn } from "./operations/findings";
import { type Fixed, fixFile } from "./operations/fix";
import { renameNode, type Renaming } from "./operations/rename";
import { type Requirements, requirementsOf } from "./operations/requires";
import { type Scrubbed, scrubFile } from "./operations/scrub";
import { selectNodes, withNotesOf } from "./operations/select";
import { validate } from "./operations/validate";
import { outlineFile } from "./views/outline";

export type Options = AnyOptions<DialectName>;

export interface NamingOptions extends Options {
  /** The id or title of the subgraph that is meant, or of one workflow in a list. */
  subgraph?: string;
}

export interface ConvertOptions extends Options {
  to?: Form;
}

export interface ExportOptions extends Options, Omit<ExportRequest, "nodes"> {
  /** The ids of the nodes to clone or promote. */
  nodes?: readonly string[];
}

export interface OutlineOptions extends Options {
  format?: "text" | "json" | "mermaid" | "svg";
}

/** Every finding, in file order. A text that is not a workflow has no dialect and no findings. */
export function check(text: string, options: Options = {}): CheckResult {
  validate(text, options);
  const file = openWorkflow(text, options);
  return file ? reportOn(file) : { dialect: undefined, findings: [] };
}

/** Applies the safe fixes, and with `unsafe` the evident ones too. */
export function fix(text: string, options: Options = {}): Fixed {
  return fixFile(read(text, options));
}

/** Converts to Essential form, or a Weather file to Full form. */
export function convert(text: string, options: ConvertOptions = {}): Conversion {
  return convertFile(read(text, options), options.to);
}

/** Blanks secrets, drops run state and the ids of the author's installation, and cuts personal paths. */
export function scrub(text: string, options: Options = {}): Scrubbed {
  return scrubFile(read(text, options));
}

/** What must be installed or set up before the workflow runs. */
export function requires(text: string, options: Options = {}): Requirements {
  return requirementsOf(read(text, options));
}

/** Serializes a workflow for saving, running, copying or reuse. */
export async function exportWorkflow(text: string, options: ExportOptions): Promise<Exported> {
  return exportFile(read(text, options), options);
}

/** Changes a node's id wherever it is written. */
export function rename(text: string, oldId: string, newId: string, options: NamingOptions = {}): Renaming {
  const chosen = selectNodes(read(text, options), [oldId], options.subgraph);
  return withNotesOf(chosen, renameNode(chosen.scope, chosen.nodes[0]!, newId));
}

/** Deletes nodes with their edges, their belongings and every record of them. */
export function deleteNodes(text: string, ids: readonly string[], options: NamingOptions = {}): Deletion {
  const chosen = selectNodes(read(text, options), ids, options.subgraph);
  return withNotesOf(chosen, deleteFromGraph(chosen.scope, chosen.nodes));
}

/** The ids of the nodes downstream of `ids`. */
export function downstream(text: string, ids: readonly string[], options: Options & DownstreamOptions = {}): string[] {
  return downstreamIn(selectNodes(read(text, options), ids, options.subgraph), options);
}

/** A compact view of the graph. */
export function outline(text: string, options: OutlineOptions = {}): string {
  return outlineFile(read(text, options), options.format ?? "text");
}

/** What changed in meaning between two versions of a workflow. */
export function diff(oldText: string, newText: string, options: Options & DiffOptions = {}): WorkflowDiff {
  return diffFiles(read(oldText, options), read(newText, options), { layout: options.layout });
}

/** Merges three ways by node, wire and value. The text of the result has git's markers around its conflicts. */
export function merge(
  baseText: string,
  ourText: string,
  theirText: string,
  options: Options & MergeOptions = {},
): MergeResult {
  const [ours, theirs] = [read(ourText, options), read(theirText, options)];
  validate(baseText, options);
  return mergeFiles({ base: openBase(baseText, ours), ours, theirs }, options);
}

export function read(text: string, options: Options): WorkflowFile {
  validate(text, options);
  return requireWorkflow(text, options);
}
