import { SIDES } from "../../graph/model";
import { asString } from "../../json/value";
import type { Mention, Reference } from "../mentions";
import { asId } from "../shared/canvas";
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

export function mentions({ json, workflow }: FlowdropFile): Mention[] {
  const found: Mention[] = [];
  for (const graph of workflow.graphs) {
    for (const { id, path: nodePath } of graph.nodes) {
      for (const owner of [nodePath, [...nodePath, "data"]]) {
        const path = [...owner, "nodeId"];
        if (asId(json.valueAt(path)) === id) found.push({ graph, nodeId: id, at: { path }, role: "record" });
      }
    }
    for (const edge of graph.edges) {
      for (const side of SIDES) {
        const path = edge[side].handlePath!;
        const nodeId = splitHandle(asString(json.valueAt(path)) ?? "", side, edge[side].nodeId)?.nodeId;
        if (nodeId) found.push({ graph, nodeId, at: { path, start: 0, end: nodeId.length }, role: "record" });
      }
    }
  }
  return found;
}
