import type { JsonPath } from "../../json/path";
import { asArray } from "../../json/value";
import type { Mention } from "../mentions";
import { asId } from "../shared/canvas";
import type { ComfyFile, ComfyGraph } from "./model";
import { PROXIES, QUARANTINE } from "./promoted";
import { instancesIn } from "./subgraphs";

/** A list, and the way from one of its entries to a node id. */
type IdList = readonly [list: JsonPath, toId: JsonPath];

const IN_GRAPH: readonly IdList[] = [
  [["floatingLinks"], ["origin_id"]],
  [["floatingLinks"], ["target_id"]],
  [["widgets"], ["id"]],
  [["extra", "linearData", "inputs"], [0]],
  [["extra", "linearData", "outputs"], []],
];

/** These name nodes of the instance's definition. */
const IN_INSTANCE: readonly IdList[] = [
  [["properties", PROXIES], [0]],
  [["properties", "previewExposures"], ["sourceNodeId"]],
  [
    ["properties", QUARANTINE],
    ["originalEntry", 0],
  ],
];

export interface ListedMention extends Mention {
  /** The list entry that holds it, which means nothing without the node. */
  entry: JsonPath;
}

export function mentions({ json, workflow }: ComfyFile): ListedMention[] {
  const find = (lists: readonly IdList[], owner: JsonPath, graph: ComfyGraph): ListedMention[] =>
    lists.flatMap(([list, toId]) =>
      asArray(json.valueAt([...owner, ...list])).flatMap((_, index) => {
        const entry = [...owner, ...list, index];
        const path = [...entry, ...toId];
        const nodeId = asId(json.valueAt(path));
        // -1 stands for no node, or for the instance itself.
        return nodeId === undefined || nodeId === "-1" ? [] : { graph, nodeId, at: { path }, role: "record", entry };
      }),
    );
  return workflow.graphs.flatMap((graph) => [
    ...find(IN_GRAPH, graph.path, graph),
    ...instancesIn(graph).flatMap((instance) => find(IN_INSTANCE, instance.path, instance.subgraph!)),
  ]);
}
