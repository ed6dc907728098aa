// A chatflow records each edge a second time, as `{{source.data.instance}}` in the input that it enters.
import { groupBy } from "../../util/collections";
import type { Graph, GraphEdge, GraphNode, Port } from "../../graph/model";
import { append, type Change, remove, replace, set } from "../../syntax/changes";
import { type JsonPath, parentOf } from "../../syntax/path";
import { asObject, isEmpty, isObject, type MaybeJson } from "../../syntax/value";
import type { WorkflowFile } from "../../contract/dialect";

export interface Mirror {
  sourceId: string;
  input: string;
  /** The input itself, or an item if it takes a list. */
  path: JsonPath;
}

const MIRROR = /^\{\{([^.{}]{1,200})\.data\.instance\}\}$/;

export function mirrorText(sourceId: string): string {
  return `{{${sourceId}.data.instance}}`;
}

export function mirrorsIn(node: GraphNode): Mirror[] {
  const read = (value: MaybeJson, input: string, path: JsonPath): Mirror[] => {
    const sourceId = typeof value === "string" ? MIRROR.exec(value)?.[1] : undefined;
    return sourceId === undefined ? [] : [{ sourceId, input, path }];
  };
  return node.settings.flatMap(({ name, value, path }) =>
    Array.isArray(value) ? value.flatMap((item, index) => read(item, name, [...path, index])) : read(value, name, path),
  );
}

export function mirrorOf({ source, target }: GraphEdge): Mirror | undefined {
  const mirrors = target.node ? mirrorsIn(target.node) : [];
  return mirrors.find(({ sourceId, input }) => sourceId === source.nodeId && input === target.port?.id);
}

export function clearMirror({ path }: Mirror): Change {
  return typeof path.at(-1) === "number" ? remove(path) : replace(path, "");
}

/** Clears the mirrors of these edges, unless another edge between the same ends still needs them. */
export function clearMirrorsOf(graph: Graph, edges: readonly GraphEdge[]): Change[] {
  const going = new Set(edges);
  const staying = groupBy(graph.edges, (edge) => (going.has(edge) ? undefined : edge.target.port));
  return edges.flatMap((edge) => {
    const mirror = mirrorOf(edge);
    const isNeeded = mirror && staying.get(edge.target.port!)?.some(({ source }) => source.nodeId === mirror.sourceId);
    return mirror && !isNeeded ? clearMirror(mirror) : [];
  });
}

/** Whether the input takes another node, and not a value of the author's. */
export function isAnchor({ path }: Port): boolean {
  return path?.at(-2) === "inputAnchors";
}

/** Writes the mirror of a new connection, unless the input has it or holds something else. */
export function addMirror({ json }: WorkflowFile, node: GraphNode, port: Port, sourceId: string): Change[] {
  const path = [...node.path, "data", "inputs", port.id];
  const value = json.valueAt(path);
  const text = mirrorText(sourceId);
  if (!isAnchor(port) || !isObject(json.valueAt(parentOf(path)))) return [];
  if (Array.isArray(value)) return value.includes(text) ? [] : [append(path, text)];
  return isEmpty(value) ? [set(path, asObject(json.valueAt(port.path!)).list === true ? [text] : text)] : [];
}
