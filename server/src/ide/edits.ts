// The edits that an editor can ask for, each with what to tell the user afterwards.
import type { WorkflowFile } from "../contract/dialect";
import { requireSound } from "../edits/print";
import type { GraphNode } from "../graph/model";
import { type Conversion, convertFile, convertSafely, describeNote } from "../operations/convert";
import { deleteNodes } from "../operations/delete";
import { fixFile } from "../operations/fix";
import { describeScrub, scrubFile } from "../operations/scrub";
import type { Selection } from "../operations/select";
import type { TextEdit } from "../syntax/text-edits";
import { plural, quote, quoteList } from "../text/wording";
import type { Widget } from "./selection";
import { editWorkflow } from "../operations/editing";

export interface Proposal {
  edits: readonly TextEdit[];
  /** A new workflow, when the result is not the same file edited. */
  newFile?: string;
  summary: string;
  notes: string[];
}

/** In a longer text, even a small edit takes too long to be worked out before the user has chosen it. */
const MAX_QUICK_LENGTH = 500_000;

export function isQuickToEdit({ document }: WorkflowFile): boolean {
  return document.text.length <= MAX_QUICK_LENGTH;
}

export function conversionOf(file: WorkflowFile, to: "essential" | "full"): Proposal {
  return toProposal(convertFile(file, to));
}

export function safeConversionOf(file: WorkflowFile): Proposal {
  return toProposal(convertSafely(file));
}

function toProposal({ edits, summary, notes }: Conversion): Proposal {
  return { edits, summary, notes: notes.map(describeNote) };
}

/** Editors run this on save, so no setting can make it unsafe. */
export function safeFixesOf(file: WorkflowFile): Proposal {
  requireSound(file);
  const { edits, applied, notes } = fixFile(
    file.options.unsafe ? { ...file, options: { ...file.options, unsafe: false } } : file,
  );
  const summary = applied === 0 ? "There is nothing that can be fixed safely." : `Fixed ${plural(applied, "finding")}.`;
  return { edits, summary, notes };
}

export function scrubOf(file: WorkflowFile): Proposal & { text: string } {
  const scrubbed = scrubFile(file);
  return { ...scrubbed, notes: describeScrub(scrubbed) };
}

export function deletionOf({ scope, nodes }: Selection): Proposal {
  const { edits, removed, notes } = deleteNodes(scope, nodes);
  return { edits, summary: `Deleted ${quoteList(removed, "and")}.`, notes };
}

export async function cloneOf(selection: Selection, reseed = false): Promise<Proposal> {
  const { exportFile } = await import("../operations/export");
  const { edits = [], notes } = await exportFile(selection.scope.file, { context: "clone", nodes: selection, reseed });
  return { edits, summary: `Cloned ${describeNodes(selection.nodes)}.`, notes };
}

export async function promotionOf(selection: Selection, widgets: readonly string[] = []): Promise<Proposal> {
  const { exportFile } = await import("../operations/export");
  const request = { context: "subgraph-promote", nodes: selection, widgets } as const;
  const { edits, text, notes } = await exportFile(selection.scope.file, request);
  if (!edits)
    return { edits: [], newFile: text, summary: `Made a workflow of ${describeNodes(selection.nodes)}.`, notes };
  const done = [
    selection.nodes.length > 0 && `Made a subgraph of ${describeNodes(selection.nodes)}.`,
    widgets.length > 0 && `Promoted ${quoteList(widgets, "and")}.`,
  ];
  return { edits, summary: done.filter(Boolean).join(" "), notes };
}

/** A node that is not in a subgraph yet gets one of its own. */
export function widgetPromotionOf(file: WorkflowFile, { graph, node, setting }: Widget): Promise<Proposal> {
  const nodes = graph.id === undefined ? [node] : [];
  return promotionOf({ scope: { file, graph }, nodes }, [`${node.id}.${setting.name}`]);
}

export function describeNodes(nodes: readonly GraphNode[]): string {
  return nodes.length === 1 ? `node ${quote(nodes[0]!.id)}` : plural(nodes.length, "node");
}

export function editOf(file: WorkflowFile, written: unknown): Proposal {
  const { edits, notes } = editWorkflow(file, written);
  return { edits, summary: "Edited the workflow.", notes };
}
