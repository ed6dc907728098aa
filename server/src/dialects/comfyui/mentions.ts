import { idAt } from "../../contract/ids";
import type { Mention } from "../../contract/mentions";
import type { JsonPath, Place } from "../../syntax/path";
import { asArray } from "../../syntax/value";
import { appModeMentions } from "./app-mode";
import type { ComfyFile, ComfyGraph, ComfyNode } from "./model";
import { proxiesOf, proxiesPath, QUARANTINE, valuePlaces } from "./promoted";
import { definitionsUsedBy, instancesIn } from "./subgraphs";

/** A list, and the way from one of its entries to a node id. */
type IdList = readonly [list: JsonPath, toId: JsonPath];

const IN_GRAPH: readonly IdList[] = [
  [["floatingLinks"], ["origin_id"]],
  [["floatingLinks"], ["target_id"]],
  [["widgets"], ["id"]],
];

/** These name nodes of the instance's definition. */
const IN_INSTANCE: readonly IdList[] = [
  [["properties", "previewExposures"], ["sourceNodeId"]],
  [
    ["properties", QUARANTINE],
    ["originalEntry", 0],
  ],
];

export interface ListedMention extends Mention {
  /** What means nothing without the node: the list entry that holds the id, and any value kept in step with it. */
  dependents: readonly JsonPath[];
}

export function mentions(file: ComfyFile): ListedMention[] {
  const { document, workflow } = file;
  const find = (lists: readonly IdList[], owner: JsonPath, graph: ComfyGraph): ListedMention[] =>
    lists.flatMap(([list, toId]) =>
      asArray(document.valueAt([...owner, ...list])).flatMap((_, index) => {
        const entry = [...owner, ...list, index];
        const path = [...entry, ...toId];
        return mention(graph, idAt(document, path), { path }, [entry]);
      }),
    );
  return workflow.graphs.flatMap((graph) => [
    ...find(IN_GRAPH, graph.path, graph),
    ...appModeMentions(file, graph),
    ...instancesIn(graph).flatMap((each) => [...find(IN_INSTANCE, each.path, each.subgraph!), ...inProxies(each)]),
  ]);
}

/** A proxy that reaches through a nested instance names the nodes beyond it: `["5", "3: seed"]` or `["5", "seed", "3"]`. */
function inProxies(instance: ComfyNode): ListedMention[] {
  return proxiesOf(instance).flatMap(({ nodeId, name = "", innermostId }, index) => {
    const entry = [...proxiesPath(instance), index];
    const dependents = [entry, ...valuePlaces(instance, index)];
    const found = mention(instance.subgraph, nodeId, { path: [...entry, 0] }, dependents);
    let node = instance.subgraph!.nodesById.get(nodeId ?? "");
    if (node && innermostId !== undefined) {
      const graph = [...definitionsUsedBy([node])].find(({ nodesById }) => nodesById.has(innermostId));
      found.push(...mention(graph, innermostId, { path: [...entry, 2] }, dependents));
    }
    for (const { 1: id = "", index: start } of name.matchAll(/(\d+): /gy)) {
      if (!node?.subgraph) break;
      found.push(...mention(node.subgraph, id, { path: [...entry, 1], start, end: start + id.length }, dependents));
      node = node.subgraph.nodesById.get(id);
    }
    return found;
  });
}

function mention(
  graph: ComfyGraph | undefined,
  nodeId: string | undefined,
  at: Place,
  dependents: readonly JsonPath[],
): ListedMention[] {
  // -1 stands for no node, or for the instance itself.
  return !graph || nodeId === undefined || nodeId === "-1" ? [] : [{ graph, nodeId, at, role: "record", dependents }];
}
