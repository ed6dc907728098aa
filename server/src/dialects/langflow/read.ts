import shape from "../../../../schemas/langflow.schema.json?shape";
import { makeCanvas, readCanvasEdges, readCanvasNode, readCanvasNodes } from "../../contract/canvas/read";
import type { ReadContext, Workflow, WorkflowFile } from "../../contract/dialect";
import { type Graph, type GraphNode, makeGraph, type Port } from "../../graph/model";
import type { SourceDocument } from "../../syntax/document";
import type { JsonPath } from "../../syntax/path";
import { asArray, asObject, asString, isObject, type JsonObject, mapObjects } from "../../syntax/value";
import { readHandles } from "./read-handles";
import { findFlows } from "./recognise";
import { currentNames } from "./types";

export interface LangflowWorkflow extends Workflow {
  groups: readonly Group[];
}

export type LangflowFile = WorkflowFile<LangflowWorkflow>;

/** A node of `outer` that holds the flow `inner`. */
export interface Group {
  node: GraphNode;
  outer: Graph;
  inner: Graph;
}

/** A field or an output of a component. */
interface Member {
  name: string;
  entry: JsonObject;
  path: JsonPath;
}

export function read(context: ReadContext): LangflowWorkflow {
  const { document } = context;
  const found = findFlows(document.value);
  const paths = found.length > 0 ? found : [[]];
  const graphs = paths.map((path) => readGraph(context, path));
  const groups: Group[] = [];
  // Each group adds its graph to the list, to be searched in turn.
  for (const outer of graphs) {
    for (const node of outer.nodes) {
      if (node.subgraphId === undefined) continue;
      const path = [...node.path, "data", "node", "flow"];
      const inner = { ...readGraph(context, path), id: node.id };
      groups.push({ node, outer, inner });
      graphs.push(inner);
      paths.push(path);
    }
  }
  // A router that counts its iterations is made to be looped through, and the backend runs that.
  const hasRouter = graphs.some(({ nodes }) => nodes.some(({ type }) => type === "ConditionalRouter"));
  return {
    title: asString(asObject(document.value).name),
    graphs,
    shapes: paths.map((path) => ({ path, shape })),
    severities: hasRouter ? { cycle: "warning" } : {},
    groups,
  };
}

function readGraph(context: ReadContext, flowPath: JsonPath): Graph {
  const { document } = context;
  const flow = asObject(document.valueAt(flowPath));
  const path = isObject(flow.data) ? [...flowPath, "data"] : flowPath;
  const nodes = readCanvasNodes(context, path, (node, at) => readNode(document, node, at));
  const { nodesById } = makeGraph({ path, nodes, edges: [] });
  const edges = readCanvasEdges(document, path);
  for (const edge of edges) readHandles(document, edge, nodesById);
  return makeCanvas({ path, title: asString(flow.name), nodes, edges });
}

function readNode(document: SourceDocument, object: JsonObject, path: JsonPath): GraphNode | undefined {
  const node = readCanvasNode(document, object, path);
  if (!node) return undefined;
  const data = asObject(object.data);
  const component = asObject(data.node);
  const componentPath = [...path, "data", "node"];
  node.type = asString(data.type);
  node.typePath = [...path, "data", "type"];
  node.title = asString(component.display_name) || undefined;
  node.knownInputs = isObject(component.template);
  if (isObject(asObject(component.flow).data)) node.subgraphId = node.id;
  if (object.type === "noteNode") {
    node.role = "note";
    node.settings = [{ name: "text", path: [...componentPath, "description"], value: component.description }];
    return node;
  }

  const fields = Object.entries(asObject(component.template)).flatMap(([name, entry]) =>
    isObject(entry) && !name.startsWith("_frontend_")
      ? { name, entry, path: [...componentPath, "template", name] }
      : [],
  );
  const outputs = mapObjects(component.outputs, [...componentPath, "outputs"], (entry, path) =>
    typeof entry.name === "string" ? { name: entry.name, entry, path } : undefined,
  );
  node.settings = fields.map(({ name, entry, path }) => ({
    name,
    nameAt: { path, part: "key" },
    path: [...path, "value"],
    value: entry.value,
  }));
  node.inputs = [
    ...fields.filter(({ name }) => name !== "code").map((field) => readPort(field, "input_types")),
    ...outputs
      .filter(({ entry }) => entry.allows_loop === true)
      .map((output) => readPort(output, "types", "loop_types")),
  ];
  node.outputs = outputs.map((output) => readPort(output, "types"));
  // Components from before version 1 list no outputs.
  node.knownOutputs = outputs.length > 0;
  return node;
}

function readPort({ name, entry, path }: Member, ...typeKeys: string[]): Port {
  const names = typeKeys.flatMap((key) => asArray(entry[key])).filter((type) => typeof type === "string");
  const port = { id: name, handle: name, title: asString(entry.display_name), type: asString(entry.type), path };
  // A field also takes an output of its own type.
  return names.length > 0
    ? { ...port, type: names.join(" | "), types: currentNames(names.concat(port.type ?? [])) }
    : port;
}
