import shape from "../../../../schemas/dify.schema.json?shape";
import { makeCanvas, readCanvasEdges, readCanvasNodes } from "../../contract/canvas/read";
import type { ReadContext } from "../../contract/dialect";
import type { Scope } from "../../contract/scope";
import { type Graph, type GraphEdge, type GraphNode, portFor } from "../../graph/model";
import { reachedFrom } from "../../graph/order";
import { edgesAt } from "../../graph/wiring";
import type { SourceDocument } from "../../syntax/document";
import { asObject, asString, isObject, type JsonObject } from "../../syntax/value";
import { flowOf } from "./flow";
import { CATALOGUE } from "./kinds";
import { type DifyWorkflow, GRAPH_PATH, GRAPHLESS_MODES } from "./model";
import { asHandle, FAIL_BRANCH, isBranching, SOURCE, TARGET } from "./ports";
import { readNode } from "./read-node";

const MODES = new Map<unknown, DifyWorkflow["mode"]>([
  ["workflow", "workflow"],
  ["advanced-chat", "chatflow"],
]);

export function read(context: ReadContext): DifyWorkflow {
  const { app, rag_pipeline: pipeline, kind } = asObject(context.document.value);
  const isPipeline = kind === "rag_pipeline" || isObject(pipeline);
  const { name, mode } = asObject(isPipeline ? pipeline : app);
  return {
    title: asString(name),
    mode: isPipeline ? "pipeline" : MODES.get(mode),
    graphs: GRAPHLESS_MODES.has(mode) ? [] : [readGraph(context)],
    shapes: [{ path: [], shape }],
    catalogue: CATALOGUE,
    ignoresEdgeIds: true,
    // The editor's React Flow 11 places a child wherever in the list its parent is.
    severities: { "parent-order": "hint" },
  };
}

export function rereadNode({ file }: Scope, { path }: GraphNode, object: JsonObject): GraphNode | undefined {
  return readNode(file.document, object, path);
}

function readGraph(context: ReadContext): Graph {
  const { document } = context;
  const nodes = readCanvasNodes(context, GRAPH_PATH, (object, path) => readNode(document, object, path));
  const graph = makeCanvas({ path: GRAPH_PATH, nodes, edges: readCanvasEdges(document, GRAPH_PATH) });
  graph.wired = new Set(graph.edges.flatMap((edge) => attach(document, edge).flatMap(({ port }) => port ?? [])));
  graph.idle = flowOf(graph).idle;
  markNeeded(graph);
  return graph;
}

/** Without its only edge a node is never reached, and a join after it waits for ever. */
function markNeeded(graph: Graph): void {
  const entering = (node: GraphNode): readonly GraphEdge[] => edgesAt(graph, node, "target");
  const joins = graph.nodes.filter((node) => entering(node).length > 1);
  for (const node of reachedFrom(joins, (each) => entering(each).flatMap(({ source }) => source.node ?? []))) {
    const [only, another] = entering(node);
    if (only && !another && !node.isEntry && !graph.idle.has(node)) only.isNeeded = true;
  }
}

/** The engine reads no target handle, and a source handle only to tell branches apart. A note is no node to it. */
function attach(document: SourceDocument, { source, target }: GraphEdge): GraphEdge["source"][] {
  const written = asHandle(document.valueAt(source.handlePath!)) ?? SOURCE;
  const from = source.node;
  if (!from || !from.knownOutputs || from.role === "note" || isBranching(from)) source.handle = written;
  else if (written !== FAIL_BRANCH) source.handle = from.outputs[0]?.handle;
  else source.toleratedBecause = `Its "error_strategy" is not "${FAIL_BRANCH}", so the edge is taken when it succeeds.`;
  target.handle = !target.node || target.node.role === "note" ? TARGET : target.node.inputs[0]?.handle;
  source.port = from && portFor(from, "source", source.handle);
  target.port = target.node && portFor(target.node, "target", target.handle);
  return [source, target];
}
