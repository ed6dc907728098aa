// Reading, writing and making up the ids of nodes and edges.
import type { Graph, GraphNode } from "../graph/model";
import { type Change, type NewValue, rewrite } from "../syntax/changes";
import type { SourceDocument } from "../syntax/document";
import type { JsonPath, Place } from "../syntax/path";
import type { MaybeJson } from "../syntax/value";
import { nameMaker } from "../text/names";
import type { WorkflowFile } from "./dialect";

/** An id as the model holds it. An empty one counts as none. Prefer `idAt`, which keeps every digit. */
export function asId(value: MaybeJson): string | undefined {
  return (typeof value === "string" && value !== "") || typeof value === "number" ? String(value) : undefined;
}

/** The id at `path`, whose `value` the caller may already have. */
export function idAt(
  document: SourceDocument,
  path: JsonPath,
  value: MaybeJson = document.valueAt(path),
): string | undefined {
  const isRounded = typeof value === "number" && Math.abs(value) > Number.MAX_SAFE_INTEGER;
  return isRounded ? document.sourceAt(path) : asId(value);
}

export function isInteger(id: string): boolean {
  return /^(?:0|-?[1-9]\d*)$/.test(id);
}

/** An id as a number, if it is one. */
export function asWritten(id: string): number | bigint | string {
  return !isInteger(id) ? id : Number.isSafeInteger(Number(id)) ? Number(id) : BigInt(id);
}

export function holdsNumber({ document }: WorkflowFile, at: Place): boolean {
  return at.part !== "key" && typeof document.valueAt(at.path) === "number";
}

/** Writes an id as a number where the file has a number. */
export function writeId(file: WorkflowFile, at: Place, id: string): Change {
  return rewrite(at, holdsNumber(file, at) ? asWritten(id) : id);
}

/** A node's id with the type that its own record gives it, since applications compare them strictly. */
export function idValueOf(file: WorkflowFile, { id, idAt }: GraphNode): NewValue {
  return holdsNumber(file, idAt) ? asWritten(id) : id;
}

/** Hands out ids that no edge of the graph has, each once: `wanted` itself if it is free. */
export function edgeIdMaker(graph: Graph): (wanted: string) => string {
  const taken = new Set(graph.edges.map((edge) => edge.id));
  const nextName = nameMaker((name) => taken.has(name));
  return (wanted) => {
    const id = taken.has(wanted) ? nextName(wanted) : wanted;
    taken.add(id);
    return id;
  };
}
