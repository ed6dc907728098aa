import type { NodeType, PortSpec } from "../../graph/catalogue";
import { type GraphEdge, type GraphNode, SIDES } from "../../graph/model";
import { freshName } from "../../text/names";
import { append, type Change, remove, set } from "../../syntax/changes";
import { isObject, type JsonObject, mapObjects } from "../../syntax/value";
import type { WorkflowFile } from "../../contract/dialect";
import type { Editing, Scope } from "../../contract/editing";
import { type Mention, mentionsInEdgeId } from "../../contract/mentions";
import { asId, freePosition, readCanvasEdge } from "../../contract/shared/canvas";
import type { WeatherInput, WeatherType } from "./specs";

export const editing: Editing = {
  remove: removeMirroredEdges,
  addInput: (scope, node, spec) => addPort(scope, node, "inputs", newInput(spec)),
  addOutput: (scope, node, spec) => addPort(scope, node, "outputs", newOutput(spec)),
};

/** In Full form, each node repeats the edges that touch it. */
function mirroredEdges({ json }: WorkflowFile, { path }: GraphNode): GraphEdge[] {
  return mapObjects(json.valueAt([...path, "data", "edges"]), [...path, "data", "edges"], readCanvasEdge);
}

export function mentions(file: WorkflowFile): Mention[] {
  const graph = file.workflow.graphs[0]!;
  return graph.nodes.flatMap((node) => {
    const found: Mention[] = [];
    const path = [...node.path, "data", "id"];
    if (asId(file.json.valueAt(path)) === node.id) found.push({ graph, nodeId: node.id, at: { path }, role: "record" });
    for (const edge of mirroredEdges(file, node)) {
      for (const { nodeId, at } of SIDES.map((side) => edge[side])) {
        if (nodeId !== undefined) found.push({ graph, nodeId, at, role: "record" });
      }
      found.push(...mentionsInEdgeId(file, graph, edge));
    }
    return found;
  });
}

function removeMirroredEdges({ file }: Scope, _nodes: readonly GraphNode[], edges: readonly GraphEdge[]): Change[] {
  const identity = ({ id, source, target }: GraphEdge): string => JSON.stringify([id, source.nodeId, target.nodeId]);
  const doomed = new Set(edges.map(identity));
  const holders = new Set(edges.flatMap((edge) => SIDES.flatMap((side) => edge[side].node ?? [])));
  return [...holders]
    .flatMap((node) => mirroredEdges(file, node))
    .filter((mirror) => doomed.has(identity(mirror)))
    .map(({ path }) => remove(path));
}

function addPort({ file }: Scope, node: GraphNode, list: string, port: JsonObject): Change[] | undefined {
  const data = file.json.valueAt([...node.path, "data"]);
  const path = [...node.path, "data", list];
  if (!isObject(data)) return undefined;
  if (data[list] === undefined) return [set(path, [port])];
  return Array.isArray(data[list]) ? [append(path, port)] : undefined;
}

function titleOf(id: string): string {
  return id.charAt(0).toUpperCase() + id.slice(1).replaceAll("_", " ");
}

function newInput({ id, control = "text", required = false, default: value = "" }: WeatherInput): JsonObject {
  return { id, title: titleOf(id), type: control, inputType: control, required, value };
}

function newOutput({ id }: PortSpec): JsonObject {
  return { id, title: titleOf(id), type: "object" };
}

export function newNode({ workflow }: WorkflowFile, type: NodeType): JsonObject {
  const { name, description = "", collection = "compute", inputs, outputs }: WeatherType = type;
  const { nodes, nodesById } = workflow.graphs[0]!;
  return {
    id: freshName(`${name}_0`, (id) => nodesById.has(id)),
    type: name,
    version: "latest",
    position: freePosition(nodes),
    data: {
      title: titleOf(name.replace(/_node$/, "")),
      description,
      collection,
      inputs: inputs.filter((input) => input.required).map(newInput),
      outputs: outputs.map(newOutput),
    },
  };
}
