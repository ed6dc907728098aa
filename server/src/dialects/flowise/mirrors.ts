// A chatflow records each edge a second time, as `{{source.data.instance}}` in the input that it enters.
import type { WorkflowFile } from "../../contract/dialect";
import type { Connection, ConnectionEnd } from "../../contract/graph-writer";
import type { Graph, GraphEdge, GraphNode, Port, Side } from "../../graph/model";
import { edgesAt } from "../../graph/wiring";
import { appendEach, type Change, remove, replace, set } from "../../syntax/changes";
import { refuse } from "../../syntax/error";
import { type JsonPath, parentOf } from "../../syntax/path";
import { asObject, isEmpty, isObject, type MaybeJson } from "../../syntax/value";
import { quote } from "../../text/wording";
import { oncePer } from "../../util/once";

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

export const mirrorsIn = oncePer((node: GraphNode): Mirror[] => {
  const read = (value: MaybeJson, input: string, path: JsonPath): Mirror[] => {
    const sourceId = typeof value === "string" ? MIRROR.exec(value)?.[1] : undefined;
    return sourceId === undefined ? [] : [{ sourceId, input, path }];
  };
  return node.settings.flatMap(({ name, value, path }) =>
    Array.isArray(value) ? value.flatMap((item, index) => read(item, name, [...path, index])) : read(value, name, path),
  );
});

export function mirrorOf({ source, target }: Record<Side, ConnectionEnd>): Mirror | undefined {
  const mirrors = target.node ? mirrorsIn(target.node) : [];
  return mirrors.find(({ sourceId, input }) => sourceId === source.nodeId && input === target.port?.id);
}

export function clearMirror({ path }: Mirror): Change {
  return typeof path.at(-1) === "number" ? remove(path) : replace(path, "");
}

/** Clears the mirrors of these edges, unless another edge between the same ends still needs them. */
export function clearMirrorsOf(graph: Graph, edges: readonly GraphEdge[]): Change[] {
  const going = new Set(edges);
  return edges.flatMap((edge) => {
    const mirror = mirrorOf(edge);
    const needsIt = (other: GraphEdge): boolean =>
      !going.has(other) && other.target.port === edge.target.port && other.source.nodeId === edge.source.nodeId;
    return mirror && !edgesAt(graph, edge.target.node!, "target").some(needsIt) ? clearMirror(mirror) : [];
  });
}

/** Whether the input takes another node, and not a value of the author's. */
export function isAnchor({ path }: Port): boolean {
  return path?.at(-2) === "inputAnchors";
}

/** Writes the mirror of each connection into an anchor that lacks it. */
export function addMirrors({ document }: WorkflowFile, connections: readonly Connection[]): Change[] {
  const items: [JsonPath, string][] = [];
  const values = connections.flatMap((connection) => {
    const { source, target } = connection;
    if (!source.node || !target.node || !target.port || !isAnchor(target.port) || mirrorOf(connection)) return [];
    const path = [...target.node.path, "data", "inputs", target.port.id];
    const value = document.valueAt(path);
    if (!isObject(document.valueAt(parentOf(path))) || !(isEmpty(value) || Array.isArray(value))) {
      refuse(`The input ${quote(target.port.id)} of ${quote(target.node.id)} already holds something else.`);
    }
    const takesList = Array.isArray(value) || asObject(document.valueAt(target.port.path!)).list === true;
    if (takesList) items.push([path, mirrorText(source.node.id)]);
    return takesList ? [] : set(path, mirrorText(source.node.id));
  });
  return [...values, ...appendEach(document, items)];
}
