import shape from "../../../../schemas/langflow.schema.json?shape";
import { type Graph, type GraphEdge, type GraphNode, makeGraph, type Port, portsOn, SIDES } from "../../graph/model";
import type { JsonDocument } from "../../json/document";
import type { JsonPath } from "../../json/path";
import { asArray, asObject, asString, isObject, type JsonObject, mapObjects, type MaybeJson } from "../../json/value";
import type { Workflow } from "../dialect";
import { hasNode, readCanvasEdge, readCanvasNode } from "../shared/canvas";
import { copiesOf, portKeyOf, portNameOf } from "./handles";

/** The flows in a file: the file itself, or the items of an export of several. */
export function findFlows(value: MaybeJson): JsonPath[] {
  if (isFlow(value)) return [[]];
  const [list, path] = Array.isArray(value) ? [value, []] : [asObject(value).flows, ["flows"]];
  return mapObjects(list, path, (flow, flowPath) => (isFlow(flow) ? flowPath : undefined));
}

function isFlow(value: MaybeJson): boolean {
  const flow = asObject(value);
  const isMarked = "last_tested_version" in flow && "nodes" in asObject(flow.data);
  return isMarked || hasNode(flow.data, isLangflowNode) || hasNode(flow, isLangflowNode);
}

function isLangflowNode({ type, data }: JsonObject): boolean {
  return (type === "genericNode" || type === "noteNode") && "template" in asObject(asObject(data).node);
}

export function read(json: JsonDocument): Workflow {
  const found = findFlows(json.value);
  const paths = found.length > 0 ? found : [[]];
  const graphs = paths.map((path) => readGraph(json, path));
  // A router that counts its iterations is made to be looped through, and the backend runs that.
  const hasRouter = graphs.some(({ nodes }) => nodes.some(({ type }) => type === "ConditionalRouter"));
  return {
    title: asString(asObject(json.value).name),
    graphs,
    shapes: paths.map((path) => ({ path, shape })),
    severities: hasRouter ? { cycle: "warning" } : {},
  };
}

function readGraph(json: JsonDocument, flowPath: JsonPath): Graph {
  const flow = asObject(json.valueAt(flowPath));
  const path = isObject(flow.data) ? [...flowPath, "data"] : flowPath;
  const canvas = asObject(json.valueAt(path));
  const nodes = mapObjects(canvas.nodes, [...path, "nodes"], readNode);
  const { nodesById } = makeGraph({ path, nodes, edges: [] });
  const edges = mapObjects(canvas.edges, [...path, "edges"], readCanvasEdge);
  for (const edge of edges) readHandles(json, edge, nodesById);
  return makeGraph({ path, title: asString(flow.name), nodes, edges });
}

function readNode(object: JsonObject, path: JsonPath): GraphNode | undefined {
  const node = readCanvasNode(object, path);
  if (!node) return undefined;
  const data = asObject(object.data);
  const component = asObject(data.node);
  const templatePath = [...path, "data", "node", "template"];
  const fields = Object.entries(asObject(component.template)).filter(([, field]) => isObject(field));
  const outputs = (test: (output: JsonObject) => boolean): Port[] =>
    mapObjects(component.outputs, [...path, "data", "node", "outputs"], (output, outputPath) => {
      const name = asString(output.name);
      return name !== undefined && test(output) ? readPort(name, output, output.types, outputPath) : undefined;
    });

  node.role = object.type === "noteNode" ? "note" : "step";
  node.type = asString(data.type);
  node.typePath = [...path, "data", "type"];
  node.title = asString(component.display_name) || undefined;
  node.settings = fields.map(([name, field]) => ({
    name,
    nameAt: { path: [...templatePath, name], part: "key" },
    path: [...templatePath, name, "value"],
    value: asObject(field).value,
  }));
  node.inputs = [
    ...fields
      .filter(([, field]) => asObject(field).type !== "code")
      .map(([name, field]) => readPort(name, asObject(field), asObject(field).input_types, [...templatePath, name])),
    ...outputs((output) => output.allows_loop === true),
  ];
  node.outputs = outputs(() => true);
  node.knownInputs = isObject(component.template);
  // Components from before version 1 list no outputs.
  node.knownOutputs = node.outputs.length > 0;
  return node;
}

function readPort(name: string, entry: JsonObject, types: MaybeJson, path: JsonPath): Port {
  const names = asArray(types).filter((type) => typeof type === "string");
  const type = names.length > 0 ? names.join(" | ") : asString(entry.type);
  return { id: name, handle: name, title: asString(entry.display_name), type, path };
}

/** An end's handle is the name of its port, taken from the backend's copy unless only the editor's is wrong. */
function readHandles(json: JsonDocument, edge: GraphEdge, nodesById: Graph["nodesById"]): void {
  for (const side of SIDES) {
    const end = edge[side];
    const node = nodesById.get(end.nodeId ?? "");
    const { object, string } = copiesOf(json, edge, side);
    const named = [object, string].filter(({ handle }) => portNameOf(handle, side) !== undefined);
    const isPort = (name?: string): boolean => !node || portsOn(node, side).some(({ handle }) => handle === name);
    const { handle, path } = named.find((copy) => !isPort(portNameOf(copy.handle, side))) ?? named[0] ?? string;
    const key = handle && portKeyOf(handle, side);
    end.handle = portNameOf(handle, side);
    end.handlePath = key && path === object.path ? [...path, key] : path;
    if (side === "target") edge.mayLoop = key === "name" && end.handle !== undefined;
  }
}
