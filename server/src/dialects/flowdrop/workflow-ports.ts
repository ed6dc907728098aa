import { asId } from "../../contract/ids";
import { type Graph, type Side, SIDES } from "../../graph/model";
import type { JsonPath } from "../../syntax/path";
import { asObject, asString, type JsonObject, mapObjects, valueAt } from "../../syntax/value";
import { type Binding, PORT_LISTS, type WorkflowPort } from "./model";

const STORED = {
  source: { list: "output_ports", schema: "output_schema" },
  target: { list: "input_ports", schema: "parameter_schema" },
};

/** The workflow's own inputs and outputs, as Drupal stores them and as the API spells them. */
export function readWorkflowPorts(workflow: JsonObject, graph: Graph): WorkflowPort[] {
  return SIDES.flatMap((side) => [...storedPorts(workflow, graph, side), ...interfacePorts(workflow, graph, side)]);
}

function storedPorts(workflow: JsonObject, graph: Graph, side: Side): WorkflowPort[] {
  const { list, schema } = STORED[side];
  return mapObjects(workflow[list], [...graph.path, list], (entry, path) => {
    const binding = readBinding(graph, entry, path, "node_id", "port");
    const isBound = binding.nodeId !== undefined || binding.port !== undefined;
    const declared = entry.schema ?? valueAt(workflow, [schema, "properties", asString(entry.name) ?? ""]);
    return {
      side,
      path,
      name: entry.name,
      namePath: [...path, "name"],
      type: asString(asObject(declared).type),
      bindings: isBound ? [{ ...binding, records: [binding.nodeIdPath, binding.portPath] }] : [],
    };
  });
}

function interfacePorts(workflow: JsonObject, graph: Graph, side: Side): WorkflowPort[] {
  const list = PORT_LISTS[side];
  return mapObjects(asObject(workflow.interface)[list], [...graph.path, "interface", list], (entry, path) => ({
    side,
    path,
    name: entry.id,
    namePath: [...path, "id"],
    type: asString(asObject(entry.schema).type) ?? asString(entry.dataType),
    bindings: mapObjects(entry.bindings, [...path, "bindings"], (binding, bindingPath) =>
      readBinding(graph, binding, bindingPath, "nodeId", "portId"),
    ),
  }));
}

function readBinding(graph: Graph, object: JsonObject, path: JsonPath, nodeKey: string, portKey: string): Binding {
  const nodeId = asId(object[nodeKey]);
  return {
    records: [path],
    nodeId,
    nodeIdPath: [...path, nodeKey],
    node: nodeId === undefined ? undefined : graph.nodesById.get(nodeId),
    port: asId(object[portKey]),
    portPath: [...path, portKey],
  };
}
