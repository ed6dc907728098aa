// Tells the comparison what is no difference, and what is reported in some other way.
import type { WorkflowFile } from "../contract/dialect";
import { trialWriting } from "../contract/graph-writer";
import { isInteger } from "../contract/ids";
import { type Mention, mentionsIn } from "../contract/mentions";
import type { Graph, GraphEdge, GraphNode } from "../graph/model";
import type { Change, NewValue } from "../syntax/changes";
import { type JsonPath, parentOf, PathMap } from "../syntax/path";
import type { JsonValue } from "../syntax/value";
import { groupBy } from "../util/collections";
import { ComparedValue, Marks } from "./compared-value";
import type { Pair, Pairing } from "./pairing";

/** One of the two files. */
export interface Version {
  file: WorkflowFile;
  marks: Marks;
  root: ComparedValue;
}

/** Starts by marking what safe conversion to Essential removes. */
export function versionOf(opened: WorkflowFile): Version {
  const { options, dialect, document } = opened;
  const file: WorkflowFile = {
    ...opened,
    options: { ...options, unsafe: false, dropUnknown: false, deletedPorts: "keep" },
  };
  const marks = new Marks();
  for (const { path, loss } of dialect.fields.removableIn(file)) if (loss === undefined) marks.at(path).ignored = true;
  for (const { path, field } of dialect.fields.normalisableIn(file)) marks.at(path).normalise = field.normalise;
  for (const path of file.workflow.ordered ?? []) marks.at(path).ordered = true;
  for (const { changes, note, loss } of dialect.reductions?.(file) ?? []) {
    // What conversion has to tell the user about is a change of meaning.
    if (note === undefined && loss === undefined) markAsMade(marks, changes);
  }
  return { file, marks, root: new ComparedValue(document, marks, document.value) };
}

/** Marks the other records of edges that only this file has, so that each shows as one wire. */
export function markWireRecords({ file, marks }: Version, graph: Graph, edges: readonly GraphEdge[]): void {
  if (edges.length === 0) return;
  const own = new PathMap(edges.map(({ path }) => [path, true] as const));
  const changes = file.dialect.writer.remove(trialWriting({ file, graph }), [], edges);
  markAsMade(
    marks,
    changes.filter(({ path }) => !own.get(path)),
  );
}

function markAsMade(marks: Marks, changes: readonly Change[]): void {
  for (const change of changes) {
    if (change.kind === "remove") marks.at(change.path).ignored = true;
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
      result += text.slice(done, start) + newIdOf(mention);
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
      const shared = { kept: true, ordered: ordered || index > 0 };
      claim(before, paths.before, shared, index === 0);
      claim(after, paths.after, shared, index === 0);
    });
  }
}

/** A record with no partner stays part of the value around it, and shows there as added or removed. */
export function pairRecords(before: readonly JsonPath[], after: readonly JsonPath[]): Pair<JsonPath>[] {
  return before.slice(0, after.length).map((path, index) => ({ before: path, after: after[index]! }));
}

/** Marks the coordinates of a node that has them in both files, and tells whether they differ. */
export function markMove(versions: Pair<Version>, { before, after }: Pair<GraphNode>): boolean {
  if (!before.position || !after.position || !before.positionPath || !after.positionPath) return false;
  markCoordinates(versions.before, before.positionPath);
  markCoordinates(versions.after, after.positionPath);
  return before.position.x !== after.position.x || before.position.y !== after.position.y;
}

function markCoordinates({ root, marks }: Version, path: JsonPath): void {
  const parts = root.at(path).children();
  const position = marks.at(path);
  if (parts.length === 2) position.ignored = true;
  else for (const { step } of parts) if (/^[xy01]$/.test(String(step))) position.at([step]).ignored = true;
}
