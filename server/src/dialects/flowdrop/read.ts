import shape from "../../../../schemas/flowdrop.schema.json?shape";
import { makeCanvas, readCanvasEdges, readCanvasNode, readCanvasNodes } from "../../contract/canvas/read";
import type { ReadContext } from "../../contract/dialect";
import type { RuleLevels } from "../../contract/options";
import { type GraphEdge, type GraphNode, type Side, SIDES } from "../../graph/model";
import type { SourceDocument } from "../../syntax/document";
import { type JsonPath, PathMap } from "../../syntax/path";
import { asObject, asString, type JsonObject } from "../../syntax/value";
import { groupBy } from "../../util/collections";
import { readConfig } from "./config";
import { anchorKeyOf, configPathOf, type Flow, type FlowdropWorkflow } from "./model";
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

type HandlesOf = (nodeId: string, side: Side) => string[];

export function read(context: ReadContext): FlowdropWorkflow {
  const { document } = context;
  const found = findParts(document.value);
  const parts: Part[] = found.length > 0 ? found : [{ kind: "workflow", path: [] }];
  const flows = parts
    .filter(({ kind }) => kind === "workflow" || kind === "bundled-workflow")
    .map((part) => readFlow(context, part));
  return {
    title: flows.length === 1 ? flows[0]!.graph.title : undefined,
    graphs: flows.map(({ graph }) => graph),
    shapes: flows.map(({ graph }) => ({ path: graph.path, shape })),
    severities: SEVERITIES,
    flows,
    parts: new PathMap(parts.map((part) => [part.path, part])),
  };
}

function readFlow(context: ReadContext, { kind, path }: Part): Flow {
  const { document } = context;
  const object = asObject(document.valueAt(path));
  const edges = readCanvasEdges(document, path);
  for (const edge of edges) edge.mayLoop = LOOP_INPUT.test(edge.target.handle ?? "");
  const handlesOf = handlesIn(edges);
  const nodes = readCanvasNodes(
    context,
    path,
    (node, at) => readNode(document, node, at, handlesOf),
    // Most ports are known only from the handles of their edges.
    (id) => SIDES.map((side) => JSON.stringify(handlesOf(id, side))),
  );
  const graph = makeCanvas({ path, title: asString(object.name) ?? asString(object.label), nodes, edges });
  return { graph, object, bundled: kind === "bundled-workflow", ports: readWorkflowPorts(object, graph) };
}

function readNode(
  document: SourceDocument,
  object: JsonObject,
  path: JsonPath,
  handlesOf: HandlesOf,
): GraphNode | undefined {
  const node = readCanvasNode(document, object, path);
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
  node.inputs = readPorts(node, data, "target", handlesOf(node.id, "target"));
  node.outputs = readPorts(node, data, "source", handlesOf(node.id, "source"));
  node.settingsPaths = [configPathOf(node)];
  return Object.assign(node, readConfig(node, data));
}

/** Gives the handles by which edges attach to a node. */
function handlesIn(edges: readonly GraphEdge[]): HandlesOf {
  const edgesOn = (side: Side): Map<string, GraphEdge[]> => groupBy(edges, (edge) => edge[side].nodeId);
  const byNode = { source: edgesOn("source"), target: edgesOn("target") };
  return (id, side) => (byNode[side].get(id) ?? []).flatMap((edge) => edge[side].handle ?? []);
}
