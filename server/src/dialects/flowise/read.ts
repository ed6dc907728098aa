import shape from "../../../../schemas/flowise.schema.json?shape";
import { type Graph, type GraphNode, makeGraph, type Port } from "../../graph/model";
import type { JsonDocument } from "../../syntax/json/document";
import type { JsonPath } from "../../syntax/path";
import { asObject, asString, type JsonObject, mapObjects, type MaybeJson } from "../../syntax/value";
import type { Workflow, WorkflowFile } from "../../contract/dialect";
import { hasNode, readCanvasEdge, readCanvasNode, settingsIn } from "../../contract/shared/canvas";
import { findFlows, isAgentflowNode, isApiForm } from "./recognise";

export interface FlowiseWorkflow extends Workflow {
  /** The graphs that are Agentflow v2, in which an edge means "runs next". In the others it supplies a dependency. */
  agentflows: ReadonlySet<Graph>;
}

export type FlowiseFile = WorkflowFile<FlowiseWorkflow>;

const UNREAD =
  'Flowise\'s API holds a flow as one string, "flowData", whose nodes and edges are not read. ' +
  'Export the flow from its canvas, or take the string out with "jq -r .flowData".';

export function read(json: JsonDocument): FlowiseWorkflow {
  const found = findFlows(json.value);
  if (found.length === 0 && isApiForm(json.value)) return { graphs: [], agentflows: new Set(), notes: [UNREAD] };

  const agentflows = new Set<Graph>();
  const graphs = (found.length > 0 ? found : [{ object: asObject(json.value), path: [] }]).map(({ object, path }) => {
    const isAgentflow = hasNode(object, isAgentflowNode);
    const graph = makeGraph({
      path,
      nodes: mapObjects(object.nodes, [...path, "nodes"], (node, nodePath) => readNode(node, nodePath, isAgentflow)),
      edges: mapObjects(object.edges, [...path, "edges"], readCanvasEdge),
    });
    if (isAgentflow) agentflows.add(graph);
    return graph;
  });
  return {
    title: asString(asObject(json.value).name),
    graphs,
    shapes: graphs.map(({ path }) => ({ path, shape })),
    // Only the Agentflow v2 editor refuses a cycle.
    severities: agentflows.size === graphs.length ? {} : { cycle: "off" },
    agentflows,
  };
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
