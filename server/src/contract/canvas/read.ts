// Reading the `{nodes, edges}` canvas that React Flow and Svelte Flow applications have in common.
import {
  type Draft,
  type EdgeEnd,
  type Graph,
  type GraphEdge,
  type GraphNode,
  makeGraph,
  type Point,
  type Setting,
  type Side,
} from "../../graph/model";
import type { SourceDocument } from "../../syntax/document";
import { below, type JsonPath } from "../../syntax/path";
import { asArray, asNumber, asObject, isObject, type JsonObject, mapObjects, type MaybeJson } from "../../syntax/value";
import type { ReadContext } from "../dialect";
import { asId, idAt } from "../ids";

/** React Flow 12 reads the first, and 11 the second. */
const PARENT_KEYS = ["parentId", "parentNode"] as const;

export function asPoint(value: MaybeJson): Point | undefined {
  const { x, y } = asObject(value);
  return typeof x === "number" && typeof y === "number" && Number.isFinite(x + y) ? { x, y } : undefined;
}

function asSize(value: MaybeJson): GraphNode["size"] {
  const width = asNumber(asObject(value).width);
  const height = asNumber(asObject(value).height);
  return width === undefined || height === undefined ? undefined : { width, height };
}

/**
 * The library's part of a node, for the format to complete. A node without an id has no place in the model.
 * `parentKey` is where the format would name a parent.
 */
export function readCanvasNode(
  document: SourceDocument,
  node: JsonObject,
  path: JsonPath,
  parentKey: (typeof PARENT_KEYS)[number] = "parentId",
): Draft<GraphNode> | undefined {
  const idPath = below(path, "id");
  const id = idAt(document, idPath, node.id ?? null);
  if (id === undefined) return undefined;
  const parentKeys = PARENT_KEYS.filter((key) => key in node);
  const parentPaths = (parentKeys.length > 0 ? parentKeys : [parentKey]).map((key) => below(path, key));
  const parentPath = parentKeys.length > 0 ? parentPaths.find((each) => idAt(document, each) !== undefined) : undefined;
  return {
    id,
    idAt: { path: idPath },
    path,
    role: "step",
    type: typeof node.type === "string" && node.type !== "" ? node.type : undefined,
    typePath: below(path, "type"),
    position: asPoint(node.position),
    positionPath: below(path, "position"),
    size: asSize(node) ?? asSize(node.style) ?? asSize(node.measured),
    parent: parentPath && { id: idAt(document, parentPath)!, path: parentPath },
    parentPaths,
    inputs: [],
    outputs: [],
    knownInputs: false,
    knownOutputs: false,
    settings: [],
  };
}

export function readCanvasEdge(document: SourceDocument, edge: JsonObject, path: JsonPath): GraphEdge {
  const readEnd = (side: Side, handleKey: string): EdgeEnd => {
    const at = { path: below(path, side) };
    const nodeId = idAt(document, at.path, edge[side] ?? null);
    return {
      nodeId,
      at,
      handle: asId(edge[handleKey]),
      handlePath: below(path, handleKey),
      node: undefined,
      port: undefined,
    };
  };
  const idPath = below(path, "id");
  const id = idAt(document, idPath, edge.id ?? null);
  return { id, idPath, path, source: readEnd("source", "sourceHandle"), target: readEnd("target", "targetHandle") };
}

/** The edges of the canvas at `path`. */
export function readCanvasEdges(document: SourceDocument, path: JsonPath): GraphEdge[] {
  const edgesPath = below(path, "edges");
  return mapObjects(document.valueAt(edgesPath), edgesPath, (edge, at) => readCanvasEdge(document, edge, at));
}

/** The nodes of the canvas at `path`, each read by `read` unless the cache has it. See `AnalysisCache.node`. */
export function readCanvasNodes<N extends GraphNode>(
  { document, cache }: ReadContext,
  path: JsonPath,
  read: (object: JsonObject, path: JsonPath) => N | undefined,
  dependenciesOf?: (id: string) => readonly unknown[],
): N[] {
  const nodesPath = below(path, "nodes");
  return mapObjects(document.valueAt(nodesPath), nodesPath, (object, at) =>
    cache.node(
      object,
      at,
      () => read(object, at),
      dependenciesOf?.(idAt(document, below(at, "id"), object.id ?? null) ?? ""),
    ),
  );
}

export function makeCanvas(parts: Pick<Graph, "path" | "id" | "title" | "nodes" | "edges">): Graph {
  return makeGraph({ ...parts, nodesPath: below(parts.path, "nodes"), edgesPath: below(parts.path, "edges") });
}

/** One setting for each member of the object at `path`. */
export function settingsIn(object: MaybeJson, path: JsonPath): Draft<Setting>[] {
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
