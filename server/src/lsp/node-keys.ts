import type { WorkflowFile } from "../contract/dialect";
import type { Graph, NodeInGraph } from "../graph/model";
import { nameOf } from "../operations/graph-names";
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

/** What an edit calls a graph. A file's only one, or one with no name at all, needs none. */
export function subgraphOf(file: WorkflowFile, graph: Graph): string | undefined {
  return (file.workflow.graphs.length > 1 && nameOf({ file, graph })) || undefined;
}
