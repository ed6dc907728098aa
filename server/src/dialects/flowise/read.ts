import shape from "../../../../schemas/flowise.schema.json?shape";
import { type GraphNode, makeGraph, type Port } from "../../graph/model";
import type { JsonDocument } from "../../json/document";
import type { JsonPath } from "../../json/path";
import { asObject, asString, type JsonObject, mapObjects, type MaybeJson } from "../../json/value";
import type { Workflow, WorkflowFile } from "../dialect";
import { hasNode, readCanvasEdge, readCanvasNode, settingsIn } from "../shared/canvas";

export interface FlowiseWorkflow extends Workflow {
  /** An Agentflow v2, in which an edge means "runs next". In the others it supplies a dependency. */
  isAgentflow: boolean;
}

export type FlowiseFile = WorkflowFile<FlowiseWorkflow>;

export const ANCHOR_LISTS = ["inputParams", "inputAnchors", "outputAnchors"];

export function isFlowise(value: MaybeJson): boolean {
  return hasNode(value, (node) => {
    const data = asObject(node.data);
    return ANCHOR_LISTS.filter((key) => key in data).length >= 2;
  });
}

export function read(json: JsonDocument): FlowiseWorkflow {
  const root = asObject(json.value);
  const isAgentflow = hasNode(root, isAgentflowNode);
  const graph = makeGraph({
    path: [],
    nodes: mapObjects(root.nodes, ["nodes"], (object, path) => readNode(object, path, isAgentflow)),
    edges: mapObjects(root.edges, ["edges"], readCanvasEdge),
  });
  return {
    title: asString(root.name),
    graphs: [graph],
    shapes: [{ path: [], shape }],
    // Only the Agentflow v2 editor refuses a cycle.
    severities: isAgentflow ? {} : { cycle: "off" },
    isAgentflow,
  };
}

function isAgentflowNode({ type, data }: JsonObject): boolean {
  return type === "agentFlow" || type === "iteration" || asObject(data).category === "Agent Flows";
}

function readNode(object: JsonObject, path: JsonPath, isAgentflow: boolean): GraphNode | undefined {
  const node = readCanvasNode(object, path);
  if (!node) return undefined;
  const data = asObject(object.data);
  const anchors = (key: string): Port[] => readAnchors(data[key], [...path, "data", key]);
  node.role = object.type === "stickyNote" ? "note" : object.type === "iteration" ? "container" : "step";
  node.type = asString(data.name);
  node.typePath = [...path, "data", "name"];
  node.title = asString(data.label);
  node.settings = settingsIn(data.inputs, [...path, "data", "inputs"]);
  node.inputs = isAgentflow
    ? [{ id: node.id, handle: node.id }]
    : [...anchors("inputAnchors"), ...anchors("inputParams")];
  node.outputs = anchors("outputAnchors");
  node.knownInputs = isAgentflow || Array.isArray(data.inputAnchors);
  node.knownOutputs = Array.isArray(data.outputAnchors);
  return node;
}

/** An output anchor with `options` stands for one port for each. */
export function readAnchors(list: MaybeJson, listPath: JsonPath): Port[] {
  const ports = mapObjects(list, listPath, (anchor, path) => {
    const options = listPath.at(-1) === "outputAnchors" ? readAnchors(anchor.options, [...path, "options"]) : [];
    const handle = asString(anchor.id);
    if (!handle) return options;
    // The branches of an Agentflow node share a name, and differ in the number that ends their handles.
    const id = /-output-(\d+)$/.exec(handle.slice(-20))?.[1] ?? asString(anchor.name) ?? handle;
    return [{ id, handle, title: asString(anchor.label), type: asString(anchor.type), path }, ...options];
  });
  return ports.flat();
}
