import shape from "../../../../schemas/react-flow.schema.json?shape";
import { type Graph, type GraphNode, makeGraph, type Port } from "../../graph/model";
import type { JsonDocument } from "../../syntax/json/document";
import type { JsonPath } from "../../syntax/path";
import { asArray, asObject, asString, isObject, type JsonObject, mapObjects, type MaybeJson } from "../../syntax/value";
import type { Workflow } from "../../contract/dialect";
import { asId, asPoint, hasNode, readCanvasEdge, readCanvasNode, settingsIn } from "../../contract/shared/canvas";
import { canvasesIn } from "../../contract/shared/find-canvases";

export function findCanvases(value: MaybeJson): JsonPath[] {
  return canvasesIn(value).flatMap(({ object, path }) => (isCanvas(object) ? [path] : []));
}

function isCanvas(canvas: JsonObject): boolean {
  const isPlaced = (node: JsonObject): boolean => asId(node.id) !== undefined && asPoint(node.position) !== undefined;
  const isBlank = Array.isArray(canvas.nodes) && canvas.nodes.length === 0 && "zoom" in asObject(canvas.viewport);
  if (!isBlank && !hasNode(canvas, isPlaced)) return false;
  if (Array.isArray(canvas.edges)) {
    const edges = canvas.edges.filter(isObject);
    return edges.length === 0 || edges.some(isCanvasEdge);
  }
  // Half-written, unless its wires go by another name, which makes it another tool's format.
  const hasOtherWires = ["links", "connections", "wires"].some((key) => key in canvas);
  return !hasOtherWires && ("viewport" in canvas || hasNode(canvas, (node) => isPlaced(node) && isObject(node.data)));
}

/** Other graph libraries call an edge's ends something else, or give them as objects. One just begun has none yet. */
function isCanvasEdge(edge: JsonObject): boolean {
  const end = edge.source ?? edge.target;
  return end === undefined ? Object.keys(edge).every((key) => key === "id") : !isObject(end);
}

export function read(json: JsonDocument): Workflow {
  const found = findCanvases(json.value);
  const paths = found.length > 0 ? found : [[]];
  return {
    title: asString(asObject(json.value).name),
    graphs: paths.map((path) => readGraph(asObject(json.valueAt(path)), path)),
    shapes: paths.map((path) => ({ path, shape })),
    // Feedback loops are legal, and some applications exist to draw them.
    severities: { cycle: "off" },
  };
}

function readGraph(canvas: JsonObject, path: JsonPath): Graph {
  const nodes = mapObjects(canvas.nodes, [...path, "nodes"], readNode);
  const parents = new Set(nodes.map((node) => node.parent?.id));
  for (const node of nodes) if (parents.has(node.id) || node.type === "group") node.role = "container";
  return makeGraph({ path, nodes, edges: mapObjects(canvas.edges, [...path, "edges"], readCanvasEdge) });
}

function readNode(object: JsonObject, path: JsonPath): GraphNode | undefined {
  const node = readCanvasNode(object, path);
  if (!node) return undefined;
  const data = asObject(object.data);
  node.title = asString(data.label) ?? asString(data.title) ?? asString(data.name);
  node.settings = settingsIn(data, [...path, "data"]).filter(({ value }) => value !== node.title && value !== node.id);
  // Handles live in the application's code, unless the node lists them for drawing on a server.
  if (asArray(object.handles).length > 0) {
    node.inputs = readHandles(object, path, "target");
    node.outputs = readHandles(object, path, "source");
    node.knownInputs = node.knownOutputs = true;
  }
  return node;
}

function readHandles(node: JsonObject, nodePath: JsonPath, type: string): Port[] {
  return mapObjects(node.handles, [...nodePath, "handles"], (handle, path) => {
    const id = asId(handle.id);
    return id === undefined || handle.type !== type ? undefined : { id, handle: id, path, idPath: [...path, "id"] };
  });
}
