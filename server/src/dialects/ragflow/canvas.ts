import { type Graph, type GraphEdge, type GraphNode, makeGraph, type Port } from "../../graph/model";
import type { JsonPath } from "../../syntax/path";
import { asNumber, asObject, asString, type JsonObject, mapObjects } from "../../syntax/value";
import { asId, readCanvasEdge, readCanvasNode, settingsIn } from "../../contract/shared/canvas";
import { portNamed, readSettings } from "./components";
import type { Link, Settings } from "./model";
import { CONTAINER_STARTS, ENTRY_IDS, HANDLE, hasKnownHandles } from "./operators";

/** As the editor draws a node that its author has not resized. */
export const NODE_WIDTH = 200;
const CONTAINER_WIDTH = 500;

/** The graph that the editor draws, with each node's `form`. */
export function readCanvas(canvas: JsonObject, path: JsonPath): { graph: Graph; forms: Map<GraphNode, Settings> } {
  const forms = new Map<GraphNode, Settings>();
  const nodes = mapObjects(canvas.nodes, [...path, "nodes"], (object, at) => {
    const node = readCanvasNode(object, at);
    if (!node) return undefined;
    forms.set(node, readData(node, asObject(object.data)));
    // The file gives the middle of the top edge.
    const width = asNumber(object.width) ?? (node.role === "container" ? CONTAINER_WIDTH : NODE_WIDTH);
    node.position &&= { x: node.position.x - width / 2, y: node.position.y };
    return node;
  });
  const graph = makeGraph({ path, nodes, edges: mapObjects(canvas.edges, [...path, "edges"], readCanvasEdge) });
  for (const edge of graph.edges) {
    const kind = kindOf(edge);
    if (kind === "agent" || kind === "tool") edge.owns = true;
  }
  return { graph, forms };
}

/** Completes a node. Its `type` only picks the drawing: `data.label` says what it does. */
function readData(node: GraphNode, data: JsonObject): Settings {
  const form = readSettings(data.label, data.form, [...node.path, "data", "form"]);
  const { operator } = form;
  node.knownInputs = hasKnownHandles(operator, node.type);
  node.knownOutputs = node.knownInputs && (operator !== "Categorize" || Array.isArray(form.values.items));
  node.type = asString(data.label) || undefined;
  node.typePath = [...node.path, "data", "label"];
  node.title = asString(data.name);
  node.role = operator === "Note" ? "note" : CONTAINER_STARTS.has(operator) ? "container" : "step";
  node.settings = settingsIn(form.values, form.path);
  node.inputs = inputsOf(operator).map(portNamed);
  node.outputs = outputsOf(form);
  return form;
}

function inputsOf(operator: string): string[] {
  if (operator === "Note" || ENTRY_IDS.has(operator)) return [];
  return operator === "Agent" ? [HANDLE.in, HANDLE.fromOwner] : [HANDLE.in];
}

function outputsOf({ operator, values, path, routes }: Settings): Port[] {
  if (operator === "Note" || operator === "Tool") return [];
  if (operator === "Agent") return [HANDLE.out, HANDLE.toAgent, HANDLE.tool, HANDLE.error].map(portNamed);
  if (operator === "Categorize" && Array.isArray(values.items)) {
    return mapObjects(values.items, [...path, "items"], (item, at) => {
      const handle = handleOf(item);
      return handle === undefined ? undefined : { id: asId(item.name) ?? handle, handle, path: at };
    });
  }
  return routes.length > 0 ? routes.map(({ name }) => portNamed(name)) : [portNamed(HANDLE.out)];
}

/** The handle of an entry of a Categorize node's `items`. Before they had a `uuid`, it was the name. */
export function handleOf({ uuid, name }: JsonObject): string | undefined {
  return asId(uuid) ?? asId(name);
}

function kindOf({ source, target }: GraphEdge): Link["kind"] {
  if (target.handle === HANDLE.fromOwner) return "agent";
  if (target.node ? target.node.type === "Tool" : source.handle === HANDLE.tool) return "tool";
  return source.handle === HANDLE.error ? "error" : "flow";
}

export function linkOf(edge: GraphEdge): Link | undefined {
  const { source, target } = edge;
  if (source.nodeId === undefined || target.nodeId === undefined) return undefined;
  return { kind: kindOf(edge), source: source.nodeId, target: target.nodeId, handle: source.handle, edge };
}
