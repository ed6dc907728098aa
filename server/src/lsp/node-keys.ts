import type { NodeRef } from "../ide/selection";
import type { NodeKey } from "./protocol";
import type { Snapshot } from "./snapshot";

export function keyOf({ uri, file }: Snapshot, { graph, node }: NodeRef): NodeKey {
  return { uri, graph: file.workflow.graphs.indexOf(graph), nodeId: node.id };
}

export function nodeWith({ file }: Snapshot, key: NodeKey): NodeRef | undefined {
  const graph = file.workflow.graphs[key.graph];
  const node = graph?.nodesById.get(key.nodeId);
  return graph && node && { graph, node };
}
