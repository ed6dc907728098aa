// Tells the comparison what is no difference, and what is reported in some other way.
import type { WorkflowFile } from "../contract/dialect";
import { type Connection, trialWriting } from "../contract/graph-writer";
import { isInteger } from "../contract/ids";
import { type Mention, mentionsIn } from "../contract/mentions";
import type { Graph, GraphEdge, GraphNode } from "../graph/model";
import type { Change, NewValue } from "../syntax/changes";
import { type JsonPath, parentOf, PathMap } from "../syntax/path";
import { type JsonObject, type JsonValue } from "../syntax/value";
import { groupBy } from "../util/collections";
import { ComparedValue, Marks } from "./compared-value";
import type { Pair, Pairing } from "./pairing";
import { noneIfEmpty } from "../contract/fields";

/** One of the two files. */
export interface Version {
  file: WorkflowFile;
  marks: Marks;
  root: ComparedValue;
}

/** Starts by marking layout, and what safe conversion to Essential removes. */
export function versionOf(opened: WorkflowFile): Version {
  const { options, dialect, document } = opened;
  const file: WorkflowFile = {
    ...opened,
    options: { ...options, unsafe: false, dropUnknown: false, deletedPorts: "keep" },
  };
  const marks = new Marks();
  const root = new ComparedValue(document, marks, document.value);
  for (const { path, field, loss } of dialect.fields.setAsideIn(file)) {
    if (field.kind !== "essential" && loss !== undefined) continue;
    const place = marks.at(path);
    place.ignored = field.kind !== "essential";
    place.layout = field.layout;
    place.normalise = field.normalise;
  }
  for (const graph of file.workflow.graphs) markGraph(root, graph);
  for (const path of file.workflow.ordered ?? []) marks.at(path).ordered = true;
  for (const path of file.workflow.unordered ?? []) marks.at(path).unordered = true;
  for (const { changes, note, loss } of dialect.reductions?.(file) ?? []) {
    // What conversion has to tell the user about is a change of meaning.
    if (note === undefined && loss === undefined) markAsMade(marks, changes);
  }
  return { file, marks, root };
}

function markGraph(root: ComparedValue, { nodes, edges }: Graph): void {
  const marks = root.marks!;
  for (const { idPath } of edges) if (idPath) marks.at(idPath).layout = true;
  for (const { inputs, outputs, position, positionPath } of nodes) {
    if (position && positionPath) markCoordinates(root, positionPath);
    for (const { path, edgeIdsKey } of [...inputs, ...outputs]) {
      if (!path || edgeIdsKey === undefined) continue;
      const ids = marks.at(path).at([edgeIdsKey]);
      ids.unordered = true;
      ids.normalise = noneIfEmpty;
    }
  }
}

/** Whatever else an application keeps beside them may mean something. */
function markCoordinates({ marks, document }: ComparedValue, path: JsonPath): void {
  const value = document.valueAt(path) as JsonObject;
  const steps = Array.isArray(value) ? [...value.keys()] : Object.keys(value);
  const position = marks!.at(path);
  position.layout = undefined;
  for (const step of steps) if (/^[xy01]$/.test(String(step))) position.at([step]).layout = true;
}

/** An editor cannot draw a node without a position, so one that comes or goes is more than layout. */
export function unmarkLonePosition(versions: Pair<Version>, nodes: Pair<GraphNode>): void {
  if (!nodes.before.position === !nodes.after.position) return;
  for (const age of ["before", "after"] as const) {
    const { positionPath } = nodes[age];
    if (positionPath) Object.assign(versions[age].marks.at(positionPath), new Marks());
  }
}

/** Makes the records of edges in the old file read as if those already had their new ids. */
export function markEdgeIds({ file, marks }: Version, graph: Graph, pairs: readonly Pair<GraphEdge>[]): void {
  const connections = pairs.flatMap(({ before: edge, after: { id } }): Connection | [] =>
    edge.id === undefined || id === undefined || edge.id === id
      ? []
      : { edge, id, sides: [], source: edge.source, target: edge.target },
  );
  if (connections.length === 0) return;
  const changes = file.dialect.writer.connect(trialWriting({ file, graph }), connections);
  const citations = changes.filter(({ path }) => !marks.at(path).layout);
  markAsMade(marks, citations);
  for (const { path } of citations) marks.at(path).citesOldId = true;
}

/** Marks the other records of edges that only this file has, so that each shows as one wire. */
export function markWireRecords({ file, marks }: Version, graph: Graph, edges: readonly GraphEdge[]): void {
  if (edges.length === 0) return;
  const own = new PathMap(edges.map(({ path }) => [path, true] as const));
  const changes = file.dialect.writer.remove(trialWriting({ file, graph }), [], edges);
  const others = changes.filter(({ path }) => !own.get(path));
  markAsMade(marks, others);
  for (const { path } of others) marks.at(path).isWireRecord = true;
}

function markAsMade(marks: Marks, changes: readonly Change[]): void {
  for (const change of changes) {
    if (change.kind === "remove") marks.at(change.path).ignored = true;
    else if (change.kind === "rename") marks.at(change.path).key = change.key;
    else if ((change.kind === "replace" || change.kind === "set") && isPlain(change.value)) {
      marks.at(change.path).value = change.value;
    }
  }
}

function isPlain(value: NewValue | undefined): value is JsonValue {
  if (typeof value !== "object" || value === null) return typeof value !== "bigint";
  const isContainer = Array.isArray(value) || Object.getPrototypeOf(value) === Object.prototype;
  return isContainer && Object.values(value as Record<string, NewValue>).every(isPlain);
}

/** Makes the old file read as if its nodes already had their new ids, which are given by graph and old id. */
export function markRenames({ file, marks }: Version, newIds: ReadonlyMap<Graph, ReadonlyMap<string, string>>): void {
  const newIdOf = ({ graph, nodeId }: Mention): string | undefined => newIds.get(graph)?.get(nodeId);
  const rewritten = (text: string, mentions: Mention[]): string => {
    let [result, done] = ["", 0];
    for (const mention of mentions.sort((a, b) => (a.at.start ?? 0) - (b.at.start ?? 0))) {
      const { start = 0, end = text.length } = mention.at;
      if (start < done) continue;
      const id = newIdOf(mention)!;
      result += text.slice(done, start) + (mention.spell?.(id) ?? id);
      done = end;
    }
    return result + text.slice(done);
  };

  const renamed = mentionsIn(file).filter((mention) => newIdOf(mention) !== undefined);
  for (const [place, mentions] of groupBy(renamed, ({ at }) => marks.at(at.path))) {
    const { path } = mentions[0]!.at;
    const inKey = mentions.filter(({ at }) => at.part === "key");
    const inValue = mentions.filter(({ at }) => at.part !== "key");
    const value = file.document.valueAt(path);
    if (inKey.length > 0) place.key = rewritten(String(path.at(-1)), inKey);
    if (inValue.length > 0 && (typeof value === "string" || typeof value === "number")) {
      const text = rewritten(String(value), inValue);
      place.value = typeof value === "number" && isInteger(text) ? Number(text) : text;
    }
  }
}

/** Takes the records of nodes, edges or subgraphs out of the values around them. */
export function markClaims<T>(
  { before, after }: Pair<Version>,
  pairing: Pairing<T>,
  recordsOf: (item: T) => readonly JsonPath[],
  ordered: boolean,
  rivalsOf?: (item: T) => unknown,
): void {
  const claim = ({ marks }: Version, path: JsonPath, claim: Marks["claim"], isMain: boolean): void => {
    marks.at(path).claim = claim;
    if (isMain && !ordered) marks.at(parentOf(path)).unordered = true;
  };
  const alone = { kept: false, ordered };
  for (const item of pairing.removed) recordsOf(item).forEach((path, index) => claim(before, path, alone, index === 0));
  for (const item of pairing.added) recordsOf(item).forEach((path, index) => claim(after, path, alone, index === 0));
  for (const pair of pairing.pairs) {
    pairRecords(recordsOf(pair.before), recordsOf(pair.after)).forEach((paths, index) => {
      // Nothing says that the order of second copies is free.
      const shared = { kept: true, ordered: ordered || index > 0, rivals: rivalsOf?.(pair.after) };
      claim(before, paths.before, shared, index === 0);
      claim(after, paths.after, shared, index === 0);
    });
  }
}

/** A record with no partner stays part of the value around it, and shows there as added or removed. */
export function pairRecords(before: readonly JsonPath[], after: readonly JsonPath[]): Pair<JsonPath>[] {
  return before.slice(0, after.length).map((path, index) => ({ before: path, after: after[index]! }));
}
