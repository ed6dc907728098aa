import type { WorkflowFile } from "../contract/dialect";
import type { Graph, NodeInGraph } from "../graph/model";
import type { NodeKey } from "./protocol";
import type { Snapshot } from "./snapshot";

export function keyOf({ uri, file }: Snapshot, { graph, node }: NodeInGraph): NodeKey {
  return { uri, graph: file.workflow.graphs.indexOf(graph), nodeId: node.id };
}

export function nodeWith({ file }: Snapshot, key: NodeKey): NodeInGraph | undefined {
  const graph = file.workflow.graphs[key.graph];
  const node = graph?.nodesById.get(key.nodeId);
  return graph && node && { graph, node };
}

/** What an edit calls a graph. The main one needs no name. */
export function subgraphOf({ workflow }: WorkflowFile, graph: Graph): string | undefined {
  return graph.id ?? (workflow.graphs.length > 1 ? graph.title : undefined);
}
