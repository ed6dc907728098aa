import { repeatedIds } from "../../contract/canvas/repeated-ids";
import type { Mention, Reference } from "../../contract/mentions";
import { SIDES } from "../../graph/model";
import { splitHandle } from "./handles";
import type { FlowdropFile } from "./model";

/** The nodes that the workflow's own inputs and outputs are bound to. */
export function references({ workflow }: FlowdropFile): Reference[] {
  return workflow.flows.flatMap(({ graph, ports }) =>
    ports
      .flatMap(({ bindings }) => bindings)
      .flatMap(({ nodeId, nodeIdPath }): Reference | [] =>
        nodeId === undefined
          ? []
          : { graph, kind: "node", name: nodeId, at: { path: nodeIdPath }, known: graph.nodesById },
      ),
  );
}

export function mentions(file: FlowdropFile): Mention[] {
  const found = repeatedIds(file, ["nodeId"], ["data", "nodeId"]);
  for (const graph of file.workflow.graphs) {
    for (const edge of graph.edges) {
      for (const side of SIDES) {
        const path = edge[side].handlePath!;
        const nodeId = splitHandle(edge[side].handle ?? "", side, edge[side].nodeId)?.nodeId;
        if (nodeId) found.push({ graph, nodeId, at: { path, start: 0, end: nodeId.length }, role: "record" });
      }
    }
  }
  return found;
}
