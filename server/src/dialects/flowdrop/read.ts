import shape from "../../../../schemas/flowdrop.schema.json?shape";
import { makeCanvas, readCanvasEdges, readCanvasNode, readCanvasNodes } from "../../contract/canvas/read";
import type { ReadContext } from "../../contract/dialect";
import type { RuleLevels } from "../../contract/options";
import type { Scope } from "../../contract/scope";
import { type GraphEdge, type GraphNode, type Side, SIDES } from "../../graph/model";
import type { SourceDocument } from "../../syntax/document";
import { type JsonPath, PathMap } from "../../syntax/path";
import { asArray, asObject, asString, type JsonObject, type MaybeJson } from "../../syntax/value";
import { groupBy } from "../../util/collections";
import { readConfig } from "./config";
import { CONFIG_DEPENDENCIES } from "./drupal/dependencies";
import { catalogueOf, type SiteCatalogue, type SiteType } from "./drupal/node-types";
import { configNameOf, siteOf } from "./drupal/site";
import { anchorKeyOf, configPathOf, type Flow, type FlowdropWorkflow } from "./model";
import { readPorts } from "./ports";
import { findParts, type Part } from "./recognise";
import { readWorkflowPorts } from "./workflow-ports";

const SEVERITIES: RuleLevels = {
  "self-edge": "error",
  "duplicate-edge": "error",
  // Ports are known only from a copy of the node type, which can be stale.
  "unknown-handle": "warning",
};

/** The scheduler leaves edges into these inputs out when it looks for cycles. */
const LOOP_INPUT = /-input-(?:loop_back|tool)$/;

type HandlesOf = (nodeId: string, side: Side) => string[];

/** What a node depends on beside its own record. */
interface Surroundings {
  handlesOf: HandlesOf;
  /** The inputs of a node that the workflow's own are bound to. */
  boundOf: (nodeId: string) => MaybeJson[];
  catalogue: SiteCatalogue | undefined;
}

export function read(context: ReadContext): FlowdropWorkflow {
  const { document, options } = context;
  const found = findParts(document.value);
  const parts: Part[] = found.length > 0 ? found : [{ kind: "workflow", path: [] }];
  const site = options.siblings && isConfiguration(context) ? siteOf(options.siblings) : undefined;
  const catalogue = site && catalogueOf(site);
  const flows = parts
    .filter(({ kind }) => kind === "workflow" || kind === "bundled-workflow")
    .map((part) => readFlow(context, part, catalogue));
  return {
    title: flows.length === 1 ? flows[0]!.graph.title : undefined,
    graphs: flows.map(({ graph }) => graph),
    shapes: flows.map(({ graph }) => ({ path: graph.path, shape })),
    severities: site?.isComplete ? { ...SEVERITIES, "unknown-node-type": "error" } : SEVERITIES,
    unordered: [CONFIG_DEPENDENCIES],
    site,
    catalogue,
    flows,
    parts: new PathMap(parts.map((part) => [part.path, part])),
  };
}

function isConfiguration({ document, options }: ReadContext): boolean {
  return configNameOf(options) !== undefined || document.valueAt(["dependencies"]) !== undefined;
}

function readFlow(context: ReadContext, { kind, path }: Part, catalogue: SiteCatalogue | undefined): Flow {
  const { document } = context;
  const object = asObject(document.valueAt(path));
  const edges = readCanvasEdges(document, path);
  for (const edge of edges) edge.mayLoop = LOOP_INPUT.test(edge.target.handle ?? "");
  const [handlesOf, boundOf] = [handlesIn(edges), inputsBoundIn(object)];
  const nodes = readCanvasNodes(
    context,
    path,
    (node, at) => readNode(document, node, at, { handlesOf, boundOf, catalogue }),
    // Most ports are known only from the handles of their edges.
    (id) => [JSON.stringify([...SIDES.map((side) => handlesOf(id, side)), boundOf(id)]), catalogue],
  );
  const graph = makeCanvas({ path, title: asString(object.name) ?? asString(object.label), nodes, edges });
  return { graph, object, bundled: kind === "bundled-workflow", ports: readWorkflowPorts(object, graph) };
}

export function rereadNode(
  { file, graph }: Scope<FlowdropWorkflow>,
  { id, path }: GraphNode,
  object: JsonObject,
): GraphNode | undefined {
  const { document, workflow } = file;
  return readNode(document, object, path, {
    handlesOf: handlesIn(graph.edges.filter(({ source, target }) => source.nodeId === id || target.nodeId === id)),
    boundOf: inputsBoundIn(asObject(document.valueAt(graph.path))),
    catalogue: workflow.catalogue,
  });
}

export function holdersOf({ flows }: FlowdropWorkflow): object[] {
  return flows.flatMap((flow) => [
    ...flow.ports.flatMap((port) => [...port.bindings, port.bindings, port]),
    flow.ports,
    flow,
  ]);
}

function readNode(
  document: SourceDocument,
  object: JsonObject,
  path: JsonPath,
  { handlesOf, boundOf, catalogue }: Surroundings,
): GraphNode | undefined {
  const node = readCanvasNode(document, object, path);
  if (!node) return undefined;
  const data = asObject(object.data);
  const metadata = asObject(data.metadata);
  const anchorKey = anchorKeyOf(metadata);
  node.type = anchorKey && asString(metadata[anchorKey]);
  node.typePath = [...path, "data", "metadata", anchorKey ?? "node_type_id"];
  node.title = asString(asObject(data.config).instanceTitle) || asString(data.label);
  // A 1.x site runs the copy that is embedded, so the type's own file counts only where there is none.
  const isEmbedded = ["inputs", "outputs", "configSchema"].some((key) => metadata[key] != null);
  const filed = isEmbedded ? undefined : catalogue?.get(node.type ?? "");
  const isTool = (): boolean => handlesOf(node.id, "source").some((handle) => handle.endsWith("-output-tool"));
  const type = filed?.ports && asUsed(filed, (id) => isTool() || boundOf(node.id).includes(id));
  if ([metadata.type, node.type, type?.entity.visual_type].includes("note")) node.role = "note";
  node.knownInputs = type !== undefined || metadata.inputs != null;
  node.knownOutputs = type !== undefined || metadata.outputs != null;
  node.inputs = readPorts(node, data, "target", handlesOf(node.id, "target"), type);
  node.outputs = readPorts(node, data, "source", handlesOf(node.id, "source"), type);
  node.settingsPaths = [configPathOf(node)];
  return Object.assign(node, readConfig(node, data, type));
}

/** An input that a caller supplies needs no value. */
function asUsed(type: SiteType, isSupplied: (id: string) => boolean): SiteType {
  return { ...type, inputs: type.inputs.map((spec) => (isSupplied(spec.id) ? { ...spec, required: false } : spec)) };
}

function inputsBoundIn(workflow: JsonObject): Surroundings["boundOf"] {
  const bound = groupBy(asArray(workflow.input_ports).map(asObject), (port) => asString(port.node_id));
  return (id) => (bound.get(id) ?? []).map(({ port }) => port);
}

/** Gives the handles by which edges attach to a node. */
function handlesIn(edges: readonly GraphEdge[]): HandlesOf {
  const edgesOn = (side: Side): Map<string, GraphEdge[]> => groupBy(edges, (edge) => edge[side].nodeId);
  const byNode = { source: edgesOn("source"), target: edgesOn("target") };
  return (id, side) => (byNode[side].get(id) ?? []).flatMap((edge) => edge[side].handle ?? []);
}
