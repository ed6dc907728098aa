import shape from "../../../../schemas/flowise.schema.json?shape";
import {
  hasNode,
  makeCanvas,
  readCanvasEdges,
  readCanvasNode,
  readCanvasNodes,
  settingsIn,
} from "../../contract/canvas/read";
import type { ReadContext, Workflow, WorkflowFile } from "../../contract/dialect";
import type { Graph, GraphNode, Port } from "../../graph/model";
import type { SourceDocument } from "../../syntax/document";
import type { JsonPath } from "../../syntax/path";
import { asObject, asString, type JsonObject, mapObjects, type MaybeJson } from "../../syntax/value";
import { findFlows, isAgentflowNode, isApiForm } from "./recognise";

export interface FlowiseWorkflow extends Workflow {
  /** The graphs that are Agentflow v2, in which an edge means "runs next". In the others it supplies a dependency. */
  agentflows: ReadonlySet<Graph>;
}

export type FlowiseFile = WorkflowFile<FlowiseWorkflow>;

const UNREAD =
  'Flowise\'s API holds a flow as one string, "flowData", whose nodes and edges are not read. ' +
  'Export the flow from its canvas, or take the string out with "jq -r .flowData".';

export function read(context: ReadContext): FlowiseWorkflow {
  const { document } = context;
  const found = findFlows(document.value);
  if (found.length === 0 && isApiForm(document.value)) return { graphs: [], agentflows: new Set(), notes: [UNREAD] };

  const agentflows = new Set<Graph>();
  const graphs = (found.length > 0 ? found : [{ object: asObject(document.value), path: [] }]).map(
    ({ object, path }) => {
      const isAgentflow = hasNode(object, isAgentflowNode);
      const nodes = readCanvasNodes(
        context,
        path,
        (node, at) => readNode(document, node, at, isAgentflow),
        () => [isAgentflow],
      );
      const graph = makeCanvas({ path, nodes, edges: readCanvasEdges(document, path) });
      if (isAgentflow) agentflows.add(graph);
      return graph;
    },
  );
  return {
    title: asString(asObject(document.value).name),
    graphs,
    shapes: graphs.map(({ path }) => ({ path, shape })),
    // Only the Agentflow v2 editor refuses a cycle.
    severities: agentflows.size === graphs.length ? {} : { cycle: "off" },
    agentflows,
  };
}

function readNode(
  document: SourceDocument,
  object: JsonObject,
  path: JsonPath,
  isAgentflow: boolean,
): GraphNode | undefined {
  const node = readCanvasNode(document, object, path, "parentNode");
  if (!node) return undefined;
  const data = asObject(object.data);
  const anchors = (key: string): Port[] => readAnchors(data[key], [...path, "data", key]);
  node.role = object.type === "stickyNote" ? "note" : object.type === "iteration" ? "container" : "step";
  node.type = asString(data.name);
  node.typePath = [...path, "data", "name"];
  node.title = asString(data.label);
  node.isEntry = node.type === "startAgentflow";
  node.settingsPaths = [[...path, "data", "inputs"]];
  node.settings = settingsIn(data.inputs, node.settingsPaths[0]!);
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
    const type = asString(anchor.type);
    const types = type === undefined ? undefined : typesIn(handle);
    return [{ id, handle, title: asString(anchor.label), type, types, path }, ...options];
  });
  return ports.flat();
}

/** A chatflow's handles end in their type names, and the editor connects two that have one in common. */
function typesIn(handle: string): string[] {
  return handle
    .slice(handle.lastIndexOf("-") + 1)
    .split("|")
    .map((type) => type.trim());
}
