// Whether an edit only reworded some nodes, so that what was found about the wiring still holds.
import type { WorkflowFile } from "../contract/dialect";
import type { Reference } from "../contract/mentions";
import { allNodes } from "../contract/scope";
import { type EdgeEnd, type Graph, type GraphEdge, type GraphNode, recordsOf } from "../graph/model";
import { changedValues } from "../syntax/changed-values";
import { isWithin, type JsonPath, toPointer } from "../syntax/path";
import { isEmpty, sameValue } from "../syntax/value";
import { oncePer } from "../util/once";

/** Beyond this, comparing would cost more than it saves. */
const MAX_CHANGED_NODES = 8;

/** The same object for successive versions of a file, for as long as their wiring is the same. */
export const wiringOf = oncePer((file: WorkflowFile): object => {
  const { checked } = file.cache;
  const wiring = checked && haveSameWiring(checked.file, file) ? checked.wiring : {};
  file.cache.checked = { file, wiring };
  return wiring;
});

function haveSameWiring(before: WorkflowFile, after: WorkflowFile): boolean {
  const { dialect } = after;
  if (!dialect.steeringOf || before.document.errors.length + after.document.errors.length > 0) return false;
  const [oldNodes, nodes] = [allNodes(before), allNodes(after)];
  if (oldNodes.length !== nodes.length) return false;
  const indexes: number[] = [];
  nodes.forEach((node, index) => node !== oldNodes[index] && indexes.push(index));
  const changed = indexes.length <= MAX_CHANGED_NODES && changedValues(before.document.value, after.document.value);
  if (!changed || changed.paths.length === 0) return false;

  const [olds, news] = [indexes.map((index) => oldNodes[index]!), indexes.map((index) => nodes[index]!)];
  const content = news.flatMap((node) => contentOf(after, node));
  const isReworded = (path: JsonPath): boolean =>
    content.some((each) => isWithin(path, each)) &&
    isEmpty(before.document.valueAt(path)) === isEmpty(after.document.valueAt(path));
  const keepsItsPart = (node: GraphNode, index: number): boolean =>
    areAlike(olds[index], node, changed.successors) &&
    sameValue(dialect.steeringOf!(node, after), dialect.steeringOf!(olds[index]!, before));
  return (
    changed.paths.every(isReworded) &&
    news.every(keepsItsPart) &&
    sameValue(referencesOf(before, olds), referencesOf(after, news)) &&
    inPairs(before.workflow.graphs, after.workflow.graphs, isSameGraph)
  );
}

/** Where a node has what its author may reword or move. */
function contentOf({ dialect }: WorkflowFile, { path, settings, positionPath }: GraphNode): JsonPath[] {
  const titles = dialect.writer.titleAt.map((steps) => [...path, ...steps]);
  return [...settings.flatMap(recordsOf), ...titles, ...(positionPath ? [positionPath] : [])];
}

const CONTENT_KEYS = new Set(["value", "gist", "title", "position"]);
/** No node's own parts lie deeper. What does leads back into the graph. */
const MAX_DEPTH = 6;

/** Deep equality of two parts of the model, apart from their content. */
function areAlike(old: unknown, part: unknown, successors: ReadonlyMap<unknown, unknown>, depth = 0): boolean {
  if (old === part || (successors.has(old) && successors.get(old) === part)) return true;
  if (typeof old !== "object" || typeof part !== "object" || !old || !part || depth > MAX_DEPTH) return false;
  const isCollection = old instanceof Set || old instanceof Map;
  const entriesOf = (each: object): [unknown, unknown][] =>
    isCollection ? [...(each as Map<unknown, unknown>).entries()] : Object.entries(each);
  return inPairs(
    entriesOf(old),
    entriesOf(part),
    ([oldKey, oldMember], [key, member]) =>
      oldKey === key &&
      ((!isCollection && CONTENT_KEYS.has(key as string)) || areAlike(oldMember, member, successors, depth + 1)),
  );
}

/** What each reference says, wherever in its text it stands. */
function referencesOf(file: WorkflowFile, nodes: readonly GraphNode[]): string[] {
  const describe = (reference: Reference): string => {
    const facts = Object.values(reference).filter((each) => typeof each === "string" || typeof each === "boolean");
    return JSON.stringify([toPointer(reference.at.path), reference.output?.name, ...facts]);
  };
  return (file.dialect.references?.(file, new Set(nodes)) ?? []).map(describe);
}

/** A format may work out any of this from the values of settings. */
function isSameGraph(old: Graph, graph: Graph): boolean {
  const causesIn = ({ starved }: Graph): string[] =>
    [...(starved?.values() ?? [])].flat().map(({ why, at }) => why + toPointer(at));
  return (
    inPairs(old.edges, graph.edges, isSameEdge) &&
    inPairs([...old.idle], [...graph.idle], (a, b) => a?.id === b?.id) &&
    sameValue(causesIn(old), causesIn(graph))
  );
}

function isSameEdge(old: GraphEdge, edge: GraphEdge): boolean {
  return (
    isSameEnd(old.source, edge.source) &&
    isSameEnd(old.target, edge.target) &&
    old.inert === edge.inert &&
    old.mayLoop === edge.mayLoop &&
    old.startsAt?.id === edge.startsAt?.id &&
    (old.givenBy === edge.givenBy ||
      inPairs(old.givenBy ?? [], edge.givenBy ?? [], (a, b) => a.id === b.id && a.type === b.type))
  );
}

function isSameEnd(old: EdgeEnd, end: EdgeEnd): boolean {
  return old.nodeId === end.nodeId && old.handle === end.handle && old.toleratedBecause === end.toleratedBecause;
}

function inPairs<T>(olds: readonly T[], news: readonly T[], test: (old: T, next: T) => boolean): boolean {
  return olds.length === news.length && olds.every((old, index) => test(old, news[index]!));
}
