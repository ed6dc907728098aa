// Reading the `{nodes, edges}` canvas that React Flow and Svelte Flow applications have in common.
import type { EdgeEnd, GraphEdge, GraphNode, Point, Port, Setting, Side } from "../../graph/model";
import { below, type JsonPath } from "../../syntax/path";
import { asArray, asNumber, asObject, isObject, type JsonObject, type MaybeJson } from "../../syntax/value";

const NO_PORTS: readonly Port[] = [];
const NO_SETTINGS: readonly Setting[] = [];

/** An id as the model holds it. An empty one counts as none. */
export function asId(value: MaybeJson): string | undefined {
  return (typeof value === "string" && value !== "") || typeof value === "number" ? String(value) : undefined;
}

export function asPoint(value: MaybeJson): Point | undefined {
  const { x, y } = asObject(value);
  return typeof x === "number" && typeof y === "number" && Number.isFinite(x + y) ? { x, y } : undefined;
}

function asSize(value: MaybeJson): GraphNode["size"] {
  const width = asNumber(asObject(value).width);
  const height = asNumber(asObject(value).height);
  return width === undefined || height === undefined ? undefined : { width, height };
}

/** The library's part of a node, for the format to complete. A node without an id has no place in the model. */
export function readCanvasNode(node: JsonObject, path: JsonPath): GraphNode | undefined {
  const id = asId(node.id);
  if (id === undefined) return undefined;
  const parentKey = asId(node.parentId) === undefined ? "parentNode" : "parentId";
  const parentId = asId(node[parentKey]);
  return {
    id,
    idAt: { path: below(path, "id") },
    path,
    role: "step",
    type: typeof node.type === "string" && node.type !== "" ? node.type : undefined,
    typePath: below(path, "type"),
    title: undefined,
    position: asPoint(node.position),
    positionPath: below(path, "position"),
    size: asSize(node) ?? asSize(node.style) ?? asSize(node.measured),
    parent: parentId === undefined ? undefined : { id: parentId, path: below(path, parentKey) },
    inputs: NO_PORTS,
    outputs: NO_PORTS,
    knownInputs: false,
    knownOutputs: false,
    settings: NO_SETTINGS,
    definition: undefined,
  };
}

export function readCanvasEdge(edge: JsonObject, path: JsonPath): GraphEdge {
  return {
    id: asId(edge.id),
    idPath: below(path, "id"),
    path,
    source: readEnd(edge, path, "source", "sourceHandle"),
    target: readEnd(edge, path, "target", "targetHandle"),
  };
}

function readEnd(edge: JsonObject, path: JsonPath, side: Side, handleKey: string): EdgeEnd {
  return {
    nodeId: asId(edge[side]),
    at: { path: below(path, side) },
    handle: asId(edge[handleKey]),
    handlePath: below(path, handleKey),
    node: undefined,
    port: undefined,
  };
}

/** One setting for each member of the object at `path`. */
export function settingsIn(object: MaybeJson, path: JsonPath): Setting[] {
  return Object.entries(asObject(object)).map(([name, value]) => ({ name, path: below(path, name), value }));
}

/** Whether a path is an edge's id or lies in the viewport. The library draws a graph whatever those hold. */
export function isDispensable(path: JsonPath): boolean {
  return path.includes("viewport") || (path.at(-1) === "id" && path.at(-3) === "edges");
}

/** Whether the `nodes` of a would-be canvas include one that passes `test`. */
export function hasNode(canvas: MaybeJson, test: (node: JsonObject) => boolean): boolean {
  return asArray(asObject(canvas).nodes).some((node) => isObject(node) && test(node));
}

/** Whether the text has every one of these keys, for `Dialect.resembles`. Single quotes are a common slip. */
export function hasKeys(text: string, ...keys: string[]): boolean {
  return keys.every((key) => text.includes(`"${key}"`) || text.includes(`'${key}'`));
}

/** Wider than any editor's nodes. */
export const COLUMN_WIDTH = 600;

/** The top of an empty column to the right of all the nodes. */
export function freePosition(nodes: readonly GraphNode[]): { x: number; y: number } {
  const rightmost = nodes.reduce((x, { position }) => Math.max(x, position?.x ?? x), -COLUMN_WIDTH);
  return { x: Math.ceil(rightmost) + COLUMN_WIDTH, y: 0 };
}
