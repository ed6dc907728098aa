import type { WorkflowFile } from "../contract/dialect";
import { scopesOf } from "../contract/scope";
import { followedBy, requireSound } from "../edits/print";
import { FlowsiftError } from "../syntax/error";
import type { TextEdit } from "../syntax/text-edits";
import { quoteList } from "../text/wording";
import { makeRandom, type Random } from "../util/random";
import { cloneNodes } from "./clone";
import { convertFile, describeNote } from "./convert";
import { editFile } from "./edit";
import { type BeforeSerializeHandler, Handlers, SERIALIZATION_CONTEXTS, type SerializationContext } from "./handlers";
import { promoteNodes } from "./promote";
import { type Selection, selectNodes, withNotesOf } from "./select";

export interface ExportRequest {
  context: SerializationContext;
  /** For `clone` and `subgraph-promote`. */
  nodes?: readonly string[] | Selection;
  /** The graph that is meant, where several have the `nodes`. */
  subgraph?: string;
  /** For `subgraph-promote`: inner widgets to turn into inputs of their subgraph, each as `ID.NAME`. */
  widgets?: readonly string[];
  /** For `clone`: draws new seeds. */
  reseed?: boolean;
  /** Makes everything random repeatable: dynamic prompts, new seeds and new ids. */
  seed?: number;
  /** The time for `%date%` tokens. */
  now?: Date;
  beforeSerialize?: BeforeSerializeHandler | readonly BeforeSerializeHandler[];
}

export interface Exported {
  text: string;
  /** Present when the result is the same file, edited, and not a new document. */
  edits?: TextEdit[];
  notes: string[];
}

interface Job {
  file: WorkflowFile;
  request: ExportRequest;
  handlers: Handlers;
  random: Random;
}

const EXPORTERS: Record<SerializationContext, (job: Job) => Promise<Exported>> = {
  workflow: exportEssential,
  prompt: exportPrompt,
  async clone(job) {
    const chosen = selectionOf(job);
    return withNotesOf(chosen, await cloneNodes(chosen, job.request.reseed ?? false, job.handlers, job.random));
  },
  async "subgraph-promote"(job) {
    const { widgets = [] } = job.request;
    const chosen = selectionOf(job, widgets.length > 0);
    return withNotesOf(chosen, await promoteNodes(chosen, widgets, job.handlers, job.random));
  },
};

export async function exportFile(file: WorkflowFile, request: ExportRequest): Promise<Exported> {
  const { context, beforeSerialize = [], seed } = request;
  if (!SERIALIZATION_CONTEXTS.includes(context)) {
    throw new FlowsiftError("refused", `The context must be ${quoteList(SERIALIZATION_CONTEXTS)}.`);
  }
  requireSound(file);
  const handlers = new Handlers(context, [beforeSerialize].flat());
  return EXPORTERS[context]({ file, request, handlers, random: makeRandom(seed) });
}

async function exportEssential({ file, handlers }: Job): Promise<Exported> {
  const handled = editFile(
    file,
    await handlers.editsFor(scopesOf(file).map((scope) => ({ scope, nodes: scope.graph.nodes }))),
  );
  const converted = convertFile(handled.file);
  return {
    ...followedBy(file.document.text, handled, converted),
    notes: [...handled.notes, ...converted.notes.map(describeNote)],
  };
}

async function exportPrompt({ file, request, handlers, random }: Job): Promise<Exported> {
  const { dialect } = file;
  if (!dialect.toPrompt) {
    throw new FlowsiftError(
      "refused",
      `${dialect.title} has no separate execution form: the workflow itself is what runs.`,
    );
  }
  const notes: string[] = [];
  const text = await dialect.toPrompt(file, {
    random,
    now: request.now ?? new Date(),
    hasHandlers: handlers.any,
    note: (message) => void notes.push(message),
    async serialize(node, name, value) {
      const { replacement = value, skipped } = await handlers.run(node, name, value);
      return skipped ? undefined : replacement;
    },
  });
  return { text, notes };
}

function selectionOf({ file, request: { nodes = [], subgraph, context } }: Job, mayBeEmpty = false): Selection {
  const selection = "scope" in nodes ? nodes : selectNodes(file, nodes, subgraph);
  if (selection.nodes.length > 0 || mayBeEmpty) return selection;
  throw new FlowsiftError("refused", `Choose at least one node for the ${context} context.`);
}
