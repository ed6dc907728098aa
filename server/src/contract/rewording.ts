// Most keystrokes only reword one node. The rest of the model is then carried over, and so is what was found in it.
import { type Graph, type GraphEdge, type GraphNode, recordsOf } from "../graph/model";
import { changedValues } from "../syntax/changed-values";
import type { SourceDocument } from "../syntax/document";
import { isWithin, type JsonPath, toPointer } from "../syntax/path";
import { asObject, isEmpty } from "../syntax/value";
import { oncePer } from "../util/once";
import { Successors } from "../util/successors";
import type { Workflow, WorkflowFile } from "./dialect";
import type { Reference } from "./mentions";
import type { Scope } from "./scope";

const wirings = new WeakMap<Workflow, object>();

/** The same object for a workflow and all that were made from it by rewording. */
export function wiringOf(workflow: Workflow): object {
  return wirings.get(workflow) ?? wirings.set(workflow, {}).get(workflow)!;
}

/** As `oncePer`, for what rewording does not change. The result must hold no part of the model, only ids and paths. */
export function oncePerWiring<W extends Workflow, T>(compute: (workflow: W) => T): (workflow: W) => T {
  const holderOf = oncePer((): { result?: T } => ({}));
  return (workflow) => (holderOf(wiringOf(workflow)).result ??= compute(workflow));
}

/** The file with a later text, if that differs only in the wording of one node. It equals a fresh reading. */
export function reworded(before: WorkflowFile, document: SourceDocument): WorkflowFile | undefined {
  const isSound = before.document.errors.length + document.errors.length === 0;
  const changed = isSound ? changedValues(before.document.value, document.value) : undefined;
  const owner = changed?.paths[0] && ownerOf(before.workflow, changed.paths[0]);
  if (!owner) return undefined;
  const { graph, node } = owner;
  const content = contentOf(before, node);
  const isReworded = (path: JsonPath): boolean =>
    content.some((each) => isWithin(path, each)) &&
    isEmpty(before.document.valueAt(path)) === isEmpty(document.valueAt(path));
  // Other nodes must still be the very objects that their part of the model was read from.
  const isOwn = (path: JsonPath): boolean =>
    recordsOf(node).some((record) => isWithin(path, record) || isWithin(record, path));
  if (!changed.paths.every(isReworded) || !changed.remade.every(isOwn)) return undefined;

  const scope = { file: { ...before, document }, graph };
  const next = before.dialect.rereadNode(scope, node, asObject(document.valueAt(node.path)));
  const successors = new Successors(changed.successors);
  if (!next || !areAlike(node, next, successors)) return undefined;
  const after = { ...scope.file, workflow: carriedOver(scope, node, successors) };
  wirings.set(after.workflow, wiringOf(before.workflow));
  return meaningOf(before, node) === meaningOf(after, next) ? after : undefined;
}

/** A graph inside a node comes after the node's own. */
function ownerOf({ graphs }: Workflow, path: JsonPath): { graph: Graph; node: GraphNode } | undefined {
  const isAround = (record: JsonPath): boolean => record.at(-1) === path[record.length - 1] && isWithin(path, record);
  for (const graph of graphs.toReversed()) {
    const node = graph.nodes.find((each) => isAround(each.path) || each.copies?.some(isAround));
    if (node) return { graph, node };
  }
  return undefined;
}

/** Where a node has what its author may reword or move. */
function contentOf({ dialect }: WorkflowFile, { path, settings, positionPath }: GraphNode): JsonPath[] {
  const titles = dialect.writer.titleAt.map((steps) => [...path, ...steps]);
  return [...settings.flatMap(recordsOf), ...titles, ...(positionPath ? [positionPath] : [])];
}

const CONTENT_KEYS = new Set(["value", "text", "gist", "title", "position"]);

/** Deep equality of two parts of a node, apart from their content. Each pair of objects is recorded in `successors`. */
function areAlike(old: unknown, part: unknown, successors: Successors): boolean {
  if (old === part || successors.of(old) === part) return true;
  if (typeof old !== "object" || typeof part !== "object" || !old || !part) return false;
  successors.set(old, part);
  const isCollection = old instanceof Set || old instanceof Map;
  // Any other class works answers out on demand, and holds whichever it was asked for.
  if (!isCollection && !Array.isArray(old) && Object.getPrototypeOf(old) !== Object.prototype) return true;
  const entriesOf = (each: object): [unknown, unknown][] =>
    isCollection ? [...(each as Map<unknown, unknown>).entries()] : Object.entries(each);
  const [olds, news] = [entriesOf(old), entriesOf(part)];
  const isAlike = ([key, member]: [unknown, unknown], index: number): boolean =>
    key === olds[index]![0] &&
    ((!isCollection && CONTENT_KEYS.has(key as string)) || areAlike(olds[index]![1], member, successors));
  return olds.length === news.length && news.every(isAlike);
}

/** The workflow with the node's successor wherever the node was. */
function carriedOver({ file: { dialect, workflow }, graph }: Scope, node: GraphNode, successors: Successors): Workflow {
  const holdsNode = ({ source, target, startsAt }: GraphEdge): boolean =>
    source.node === node ||
    target.node === node ||
    startsAt === node ||
    source.recordedAt?.node === node ||
    target.recordedAt?.node === node;
  const holders = [
    ...graph.edges.filter(holdsNode).flatMap((edge) => {
      const { source, target } = edge;
      return [source.recordedAt, target.recordedAt, source, target, edge];
    }),
    ...(Object.values(graph) as unknown[]),
    graph,
    ...(dialect.holdersOf?.(workflow, node) ?? []),
    ...(Object.values(workflow) as unknown[]),
    workflow,
  ];
  for (const holder of holders) successors.renew(holder);
  return successors.of(workflow);
}

/** What a node's content means for the rest of the file: how it steers, and what it refers to, wherever in a text. */
function meaningOf(file: WorkflowFile, node: GraphNode): string {
  const describe = (reference: Reference): unknown[] => {
    const facts = Object.values(reference).filter((each) => typeof each === "string" || typeof each === "boolean");
    return [toPointer(reference.at.path), reference.output?.name, ...facts];
  };
  const references = file.dialect.references?.(file, node) ?? [];
  return JSON.stringify([file.dialect.steeringOf?.(node, file), references.map(describe)]);
}
