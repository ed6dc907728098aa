import type { WorkflowFile } from "../contract/dialect";
import { allNodes } from "../contract/editing";
import { reopen } from "../dialects/open";
import { makeRandom, type Random } from "../util/random";
import { quote, quoteList } from "../text/wording";
import type { TextEdit } from "../syntax/text-edits";
import { FlowsiftError } from "../syntax/error";
import { cloneChanges } from "./clone";
import { convertFile, describeNote } from "./convert";
import { editFile, followedBy, requireSound } from "./edit";
import { extractWorkflow } from "./extract";
import { type BeforeSerializeHandler, Handlers, SERIALIZATION_CONTEXTS, type SerializationContext } from "./handlers";
import { requireEditable, type Selection, selectNodes } from "./select";

export interface ExportRequest {
  context: SerializationContext;
  /** For `clone` and `subgraph-promote`. */
  nodes?: readonly string[] | Selection;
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
  clone: exportClone,
  "subgraph-promote": exportPromotion,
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
  const handled = editFile(file, await handlers.changesFor(file, allNodes(file)));
  const converted = convertFile(handled.edits.length > 0 ? reopen(file, handled.text) : file);
  return { ...followedBy(file.json.text, handled, converted), notes: converted.notes.map(describeNote) };
}

async function exportPrompt({ file, request, handlers, random }: Job): Promise<Exported> {
  const { exporting, title } = file.dialect;
  if (!exporting?.prompt) {
    throw new FlowsiftError("refused", `${title} has no separate execution form: the workflow itself is what runs.`);
  }
  const notes: string[] = [];
  const text = await exporting.prompt(file, {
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

async function exportClone(job: Job): Promise<Exported> {
  const { file, request, handlers, random } = job;
  const { scope, nodes } = selectionOf(job);
  const cloned = editFile(file, cloneChanges(scope, nodes, request.reseed ?? false, random));
  const after = reopen(file, cloned.text);
  const before = new Map(file.workflow.graphs.map((graph) => [graph.id ?? graph.path.join(), graph.nodesById]));
  const copiesByGraph = after.workflow.graphs.map((graph) =>
    graph.nodes.filter(({ id }) => !before.get(graph.id ?? graph.path.join())?.has(id)),
  );
  const index = file.workflow.graphs.indexOf(scope.graph);
  const copies = copiesByGraph[index]!;
  const closure = file.dialect.exporting?.closeOff?.({ file: after, graph: after.workflow.graphs[index]! }, copies);
  const changes = await handlers.changesFor(after, copiesByGraph.flat());
  const handled = editFile(after, [...(closure?.changes ?? []), ...changes]);
  const ids = copies.map(({ id }) => id);
  const notes = [`Added ${quoteList(ids, "and", 20)}.`, ...(closure?.notes ?? [])];
  return { ...followedBy(file.json.text, cloned, handled), notes };
}

async function exportPromotion(job: Job): Promise<Exported> {
  const { file: original, request, handlers, random } = job;
  const { widgets = [] } = request;
  const { dialect } = original;
  if (widgets.length > 0 && !dialect.exporting?.promote) {
    throw new FlowsiftError(
      "refused",
      `${dialect.title} has no subgraphs, so ${quote(widgets[0]!)} cannot be promoted.`,
    );
  }
  const chosen = selectionOf(job, widgets.length > 0);
  requireEditable(chosen.scope, chosen.nodes);
  const handled = editFile(original, await handlers.changesFor(original, chosen.nodes));
  const file = handled.edits.length > 0 ? reopen(original, handled.text) : original;
  const scope = { file, graph: file.workflow.graphs[original.workflow.graphs.indexOf(chosen.scope.graph)]! };
  const nodes = chosen.nodes.map(({ id }) => scope.graph.nodesById.get(id)!);
  if (!dialect.exporting?.promote) return extractWorkflow(scope, nodes);

  const notes: string[] = [];
  const changes = dialect.exporting.promote(scope, { nodes, widgets, random, note: (note) => void notes.push(note) });
  return { ...followedBy(original.json.text, handled, editFile(file, changes)), notes };
}

function selectionOf({ file, request: { nodes = [], context } }: Job, mayBeEmpty = false): Selection {
  const selection = "scope" in nodes ? nodes : selectNodes(file, nodes);
  if (selection.nodes.length > 0 || mayBeEmpty) return selection;
  throw new FlowsiftError("refused", `Choose at least one node for the ${context} context.`);
}
