import shape from "../../../../schemas/flowdrop.schema.json?shape";
import { groupBy } from "../../util/collections";
import { type GraphEdge, type GraphNode, makeGraph, type Side } from "../../graph/model";
import type { JsonDocument } from "../../syntax/json/document";
import { type JsonPath, PathMap } from "../../syntax/path";
import { asObject, asString, type JsonObject, mapObjects } from "../../syntax/value";
import type { RuleLevels } from "../../contract/options";
import { readCanvasEdge, readCanvasNode } from "../../contract/shared/canvas";
import { readConfig } from "./config";
import { anchorKeyOf, type Flow, type FlowdropWorkflow } from "./model";
import { readPorts } from "./ports";
import { findParts, type Part } from "./recognise";
import { readWorkflowPorts } from "./workflow-ports";

const SEVERITIES: RuleLevels = {
  "self-edge": "error",
  "duplicate-edge": "error",
  // Ports are known only from the embedded copy of the node type, which can be stale.
  "unknown-handle": "warning",
};

/** The scheduler leaves edges into these inputs out when it looks for cycles. */
const LOOP_INPUT = /-input-(?:loop_back|tool)$/;

type HandlesOf = (node: GraphNode, side: Side) => string[];

export function read(json: JsonDocument): FlowdropWorkflow {
  const found = findParts(json.value);
  const parts: Part[] = found.length > 0 ? found : [{ kind: "workflow", path: [] }];
  const flows = parts
    .filter(({ kind }) => kind === "workflow" || kind === "bundled-workflow")
    .map((part) => readFlow(asObject(json.valueAt(part.path)), part));
  return {
    title: flows.length === 1 ? flows[0]!.graph.title : undefined,
    graphs: flows.map(({ graph }) => graph),
    shapes: flows.map(({ graph }) => ({ path: graph.path, shape })),
    severities: SEVERITIES,
    flows,
    parts: new PathMap(parts.map((part) => [part.path, part])),
  };
}

function readFlow(object: JsonObject, { kind, path }: Part): Flow {
  const edges = mapObjects(object.edges, [...path, "edges"], readEdge);
  const handlesOf = handlesIn(edges);
  const graph = makeGraph({
    path,
    title: asString(object.name) ?? asString(object.label),
    nodes: mapObjects(object.nodes, [...path, "nodes"], (node, nodePath) => readNode(node, nodePath, handlesOf)),
    edges,
  });
  return { graph, object, bundled: kind === "bundled-workflow", ports: readWorkflowPorts(object, graph) };
}

function readNode(object: JsonObject, path: JsonPath, handlesOf: HandlesOf): GraphNode | undefined {
  const node = readCanvasNode(object, path);
  if (!node) return undefined;
  const data = asObject(object.data);
  const metadata = asObject(data.metadata);
  const anchorKey = anchorKeyOf(metadata);
  node.type = anchorKey && asString(metadata[anchorKey]);
  node.typePath = [...path, "data", "metadata", anchorKey ?? "node_type_id"];
  node.title = asString(asObject(data.config).instanceTitle) || asString(data.label);
  if (metadata.type === "note" || node.type === "note") node.role = "note";
  node.knownInputs = metadata.inputs != null;
  node.knownOutputs = metadata.outputs != null;
  node.inputs = readPorts(node, data, "target", handlesOf(node, "target"));
  node.outputs = readPorts(node, data, "source", handlesOf(node, "source"));
  return Object.assign(node, readConfig(node, data));
}

function readEdge(object: JsonObject, path: JsonPath): GraphEdge {
  const edge = readCanvasEdge(object, path);
  edge.mayLoop = LOOP_INPUT.test(edge.target.handle ?? "");
  return edge;
}

/** Gives the handles by which edges attach to a node. */
function handlesIn(edges: readonly GraphEdge[]): HandlesOf {
  const edgesOn = (side: Side): Map<string, GraphEdge[]> => groupBy(edges, (edge) => edge[side].nodeId);
  const byNode = { source: edgesOn("source"), target: edgesOn("target") };
  return ({ id }, side) => (byNode[side].get(id) ?? []).flatMap((edge) => edge[side].handle ?? []);
}
