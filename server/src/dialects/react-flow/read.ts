import shape from "../../../../schemas/react-flow.schema.json?shape";
import { canvasesIn } from "../../contract/canvas/find";
import {
  asPoint,
  hasNode,
  makeCanvas,
  readCanvasEdges,
  readCanvasNode,
  readCanvasNodes,
  settingsIn,
} from "../../contract/canvas/read";
import type { ReadContext, Workflow } from "../../contract/dialect";
import { asId } from "../../contract/ids";
import type { Scope } from "../../contract/scope";
import type { Graph, GraphNode, Port } from "../../graph/model";
import type { SourceDocument } from "../../syntax/document";
import type { JsonPath } from "../../syntax/path";
import { asArray, asObject, asString, isObject, type JsonObject, mapObjects, type MaybeJson } from "../../syntax/value";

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

export function read(context: ReadContext): Workflow {
  const { document } = context;
  const found = findCanvases(document.value);
  const paths = found.length > 0 ? found : [[]];
  return {
    title: asString(asObject(document.value).name),
    graphs: paths.map((path) => readGraph(context, path)),
    shapes: paths.map((path) => ({ path, shape })),
    // Feedback loops are legal, and some applications exist to draw them.
    severities: { cycle: "off" },
  };
}

function readGraph(context: ReadContext, path: JsonPath): Graph {
  const { document } = context;
  const nodesPath = [...path, "nodes"];
  const parents = new Set(
    mapObjects(document.valueAt(nodesPath), nodesPath, (node, at) => readCanvasNode(document, node, at)?.parent?.id),
  );
  const nodes = readCanvasNodes(
    context,
    path,
    (node, at) => readNode(document, node, at, (id) => parents.has(id)),
    (id) => [parents.has(id)],
  );
  return makeCanvas({ path, nodes, edges: readCanvasEdges(document, path) });
}

export function rereadNode({ file }: Scope, { path, role }: GraphNode, object: JsonObject): GraphNode | undefined {
  return readNode(file.document, object, path, () => role === "container");
}

function readNode(
  document: SourceDocument,
  object: JsonObject,
  path: JsonPath,
  hasChildren: (id: string) => boolean,
): GraphNode | undefined {
  const node = readCanvasNode(document, object, path);
  if (!node) return undefined;
  if (hasChildren(node.id) || node.type === "group") node.role = "container";
  const data = asObject(object.data);
  node.title = asString(data.label) ?? asString(data.title) ?? asString(data.name);
  node.settings = settingsIn(data, [...path, "data"]).filter(({ value }) => value !== node.title && value !== node.id);
  node.settingsPaths = [[...path, "data"]];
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
