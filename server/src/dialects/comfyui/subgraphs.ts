// How a file's subgraph definitions use one another.
import { groupBy } from "../../util/collections";
import type { ComfyGraph, ComfyNode, ComfyWorkflow } from "./model";

export function instancesIn(graph: ComfyGraph): ComfyNode[] {
  return graph.nodes.filter((node) => node.subgraph);
}

export function instancesByDefinition({ graphs }: ComfyWorkflow): Map<ComfyGraph, ComfyNode[]> {
  return groupBy(graphs.flatMap(instancesIn), (node) => node.subgraph);
}

/** The definitions that these nodes need, at any depth. */
export function definitionsUsedBy(nodes: readonly ComfyNode[]): Set<ComfyGraph> {
  const used = new Set(nodes.flatMap((node) => node.subgraph ?? []));
  for (const definition of used) for (const node of instancesIn(definition)) used.add(node.subgraph!);
  return used;
}

/** Each definition before those that use it. Those caught in a recursion come last. */
export function innermostFirst(definitions: readonly ComfyGraph[]): ComfyGraph[] {
  const uses = definitions.flatMap((user) => instancesIn(user).map(({ subgraph }) => ({ user, subgraph })));
  const usesOf = groupBy(uses, ({ subgraph }) => subgraph);
  const waiting = new Map(definitions.map((definition) => [definition, instancesIn(definition).length]));
  const ordered = new Set(definitions.filter((definition) => waiting.get(definition) === 0));
  for (const definition of ordered) {
    for (const { user } of usesOf.get(definition) ?? []) {
      waiting.set(user, waiting.get(user)! - 1);
      if (waiting.get(user) === 0) ordered.add(user);
    }
  }
  return [...new Set([...ordered, ...definitions])];
}
