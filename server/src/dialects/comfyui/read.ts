import shape from "../../../../schemas/comfyui.schema.json?shape";
import { hasNode } from "../../contract/canvas/read";
import type { ReadContext } from "../../contract/dialect";
import type { Scope } from "../../contract/scope";
import type { Draft, GraphNode } from "../../graph/model";
import type { SourceDocument } from "../../syntax/document";
import type { JsonPath } from "../../syntax/path";
import { asArray, asObject, asString, isObject, type JsonObject, mapObjects, type MaybeJson } from "../../syntax/value";
import { markActivity } from "./activity";
import { classesFor, uncheckedNote } from "./catalogue";
import { type ComfyGraph, type ComfyNode, type ComfyWorkflow, outputsOf } from "./model";
import { EDITOR_TYPES, PRIMITIVE } from "./node-types";
import { CAPTURE_WIDGETS } from "./object-info";
import { serverChecks } from "./policy";
import { adoptSpecs, promotedNames, type WidgetInputs, widgetInputs } from "./promoted";
import { readGraph, readNode } from "./read-graph";
import { isEmitted } from "./run/flatten";
import { markRun } from "./run/mark-run";
import { hasUnseenLinks } from "./run/use-everywhere";
import { readSettings, VALUES } from "./settings";
import { innermostFirst } from "./subgraphs";
import { addedValues } from "./table-fit";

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

export function read(context: ReadContext): ComfyWorkflow {
  const { document, options } = context;
  const classes = classesFor(options, "workflow");
  const paths = graphPaths(document, []);
  const definitionIds = new Set(paths.slice(1).flatMap((path) => asString(document.valueAt([...path, "id"])) ?? []));
  const graphs = paths.map((path) => readGraph({ ...context, classes, definitionIds }, path));
  const root = graphs[0]!;
  const definitions = completeInstances(graphs);
  markActivity(root, definitions);
  const { lacksOutput } = markRun(graphs);
  const everyNode = (test: (node: ComfyNode) => boolean): boolean => graphs.every(({ nodes }) => nodes.every(test));
  return {
    graphs,
    root,
    definitions,
    classes,
    lacksOutput,
    shapes: [{ path: [], shape }],
    severities: serverChecks(classes, !classes.builtInFor && !hasUnseenLinks(graphs) && everyNode(isPredictable)),
    allowsNonFinite: true,
    catalogue: classes,
    notes: classes.builtInFor && !everyNode(isDescribed) ? [uncheckedNote(classes, options)] : undefined,
  };
}

/** Instances hold their definition with all its nodes, and a primitive takes its limits from the nodes that it feeds. */
export function rereadNode(
  { file, graph }: Scope<ComfyWorkflow>,
  old: GraphNode,
  object: JsonObject,
): GraphNode | undefined {
  const { root, definitions, classes } = file.workflow;
  if (graph !== root || old.type === PRIMITIVE) return undefined;
  const definitionIds = new Set(definitions.flatMap(({ id }) => id ?? []));
  const node = readNode({ ...file, classes, definitionIds }, object, old.path);
  const { subgraph } = old as ComfyNode;
  if (node && subgraph) {
    giveDefinition(node, subgraph);
    giveSettings(node, widgetInputs(definitions));
  }
  return node;
}

/** A graph, then its definitions at any depth, in file order. */
function graphPaths(document: SourceDocument, path: JsonPath): JsonPath[] {
  const listPath = [...path, "definitions", "subgraphs"];
  return [path, ...mapObjects(document.valueAt(listPath), listPath, (_, at) => graphPaths(document, at)).flat()];
}

/** Gives each instance its definition and its settings, and returns the definitions innermost first. */
function completeInstances([root, ...inFileOrder]: readonly ComfyGraph[]): ComfyGraph[] {
  const byId = new Map(inFileOrder.map((graph) => [graph.id, graph]));
  const draftsIn = ({ nodes }: ComfyGraph): Draft<ComfyNode>[] =>
    nodes.filter(({ subgraphId }) => subgraphId !== undefined);
  for (const instance of [root!, ...inFileOrder].flatMap(draftsIn))
    giveDefinition(instance, byId.get(instance.subgraphId)!);
  const definitions = innermostFirst(inFileOrder);
  const promotable = widgetInputs(definitions);
  for (const instance of [...definitions, root!].flatMap(draftsIn)) giveSettings(instance, promotable);
  return definitions;
}

function giveDefinition(instance: Draft<ComfyNode>, definition: ComfyGraph): void {
  instance.subgraph = definition;
  instance.knownOutputs = instance.outputs.length >= outputsOf(definition).length;
}

function giveSettings(instance: Draft<ComfyNode>, promotable: WidgetInputs): void {
  const names = promotedNames(instance, promotable);
  instance.settings = readSettings(instance, names);
  adoptSpecs(instance, instance.subgraph!, names.length);
}

function isDescribed(node: ComfyNode): boolean {
  const { nodeClass, layout, raw } = node;
  return !isEmitted(node) || (layout !== undefined && addedValues(nodeClass!, layout, raw[VALUES]).length === 0);
}

/** Extensions add widgets, and links that the file does not record. */
function isPredictable({ role, type, subgraph, nodeClass, layout }: ComfyNode): boolean {
  if (!nodeClass) return role === "boundary" || subgraph !== undefined || EDITOR_TYPES.has(type);
  return nodeClass.isCore && !layout?.unreadable && !nodeClass.declared.some(({ type }) => CAPTURE_WIDGETS.has(type));
}
