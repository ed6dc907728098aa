import shape from "../../../../schemas/comfyui.schema.json?shape";
import type { JsonDocument } from "../../syntax/json/document";
import type { JsonPath } from "../../syntax/path";
import { asArray, asObject, childOf, isObject, type JsonObject, mapObjects, type MaybeJson } from "../../syntax/value";
import type { Options } from "../../contract/options";
import { hasNode } from "../../contract/shared/canvas";
import { markActivity } from "./activity";
import { type ComfyGraph, type ComfyNode, type ComfyWorkflow, hasUnseenLinks, outputsOf } from "./model";
import { EDITOR_TYPES, isLegacyGroup, isUuid, PRIMITIVE } from "./node-types";
import { CAPTURE_WIDGETS, classesFor, type NodeClasses, SKIPPED_CHECKS } from "./object-info";
import { serverChecks } from "./policy";
import { adoptSpecs, promotedNames, widgetInputs } from "./promoted";
import { readGraph } from "./read-graph";
import { readSettings } from "./settings";
import { innermostFirst } from "./subgraphs";

export function recognise(value: MaybeJson): boolean {
  if (!isObject(value)) return false;
  if ("last_node_id" in value && "last_link_id" in value) return true;
  if (!Array.isArray(value.nodes)) return false;
  if ("last_node_id" in value || "last_link_id" in value || "lastNodeId" in asObject(value.state)) return true;
  const hasArrayLinks = asArray(value.links).some((row) => Array.isArray(row) && row.length === 6);
  const isVersioned = (value.version === 0.4 || value.version === 1) && !("edges" in value);
  const isEditorNode = (node: JsonObject): boolean => "pos" in node && "type" in node && "mode" in node;
  return (hasArrayLinks || isVersioned) && hasNode(value, isEditorNode);
}

export function read(json: JsonDocument, options: Options): ComfyWorkflow {
  const classes = classesFor(options, "workflow");
  const graphs = readGraphs(asObject(json.value), [], classes);
  const root = graphs[0]!;
  const definitionsById = new Map(graphs.slice(1).map((graph) => [graph.id, graph]));
  for (const graph of graphs) {
    for (const node of graph.nodes) {
      if (node.type === undefined || node.nodeClass) continue;
      node.subgraph = definitionsById.get(node.type);
      node.subgraphId = node.subgraph?.id;
      if (node.subgraph) node.knownOutputs = node.outputs.length >= outputsOf(node.subgraph).length;
      else if (classes && isEditorType(node.type, root)) node.definition = { name: node.type, inputs: [], outputs: [] };
    }
  }

  const definitions = innermostFirst(graphs.slice(1));
  const promotable = widgetInputs(definitions);
  for (const graph of [...definitions, root]) {
    for (const node of graph.nodes) {
      node.settings = readSettings(node, node.subgraph && promotedNames(node, promotable));
      if (classes && node.subgraph) adoptSpecs(node, node.subgraph);
    }
  }
  markActivity(root, definitions, classes !== undefined);
  if (classes) graphs.forEach(limitPrimitives);

  return {
    graphs,
    root,
    definitions,
    classes,
    shapes: [{ path: [], shape }],
    severities:
      classes && serverChecks(!hasUnseenLinks(root) && graphs.every(({ nodes }) => nodes.every(isPredictable))),
    catalogue: classes,
    notes: classes ? undefined : [SKIPPED_CHECKS],
  };
}

/** A graph, then its definitions at any depth, in file order. */
function readGraphs(raw: JsonObject, path: JsonPath, classes: NodeClasses | undefined): ComfyGraph[] {
  const nested = mapObjects(asObject(raw.definitions).subgraphs, [...path, "definitions", "subgraphs"], (each, at) =>
    readGraphs(each, at, classes),
  );
  return [readGraph(raw, path, classes), ...nested.flat()];
}

/** A primitive's value is sent in place of its target's, and so has the same limits. */
function limitPrimitives({ edges }: ComfyGraph): void {
  for (const { source, target, attached } of edges) {
    const value = source.node?.type === PRIMITIVE ? source.node.settings[0] : undefined;
    if (value && attached && !target.node!.idle) value.spec ??= target.port!.spec;
  }
}

/** Extensions add widgets, and links that the file does not record. */
function isPredictable({ role, type, subgraph, nodeClass, layout }: ComfyNode): boolean {
  if (!nodeClass) return role === "boundary" || subgraph !== undefined || EDITOR_TYPES.has(type);
  return nodeClass.isCore && !layout?.unreadable && !nodeClass.declared.some(({ type }) => CAPTURE_WIDGETS.has(type));
}

/** Whether the editor supplies the type. A subgraph type without a definition is left to `missing-subgraph`. */
function isEditorType(type: string, { raw }: ComfyGraph): boolean {
  const group = isLegacyGroup(type)
    ? childOf(asObject(raw.extra).groupNodes, type.slice("workflow>".length))
    : undefined;
  return EDITOR_TYPES.has(type) || isUuid(type) || group !== undefined;
}
