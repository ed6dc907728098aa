// The keys, beside `parentId`, that say which iteration or loop a node or an edge lies in.
import type { Move, Writing } from "../../../contract/graph-writer";
import type { GraphNode } from "../../../graph/model";
import { type Change, type NewValue, remove, set } from "../../../syntax/changes";
import { dataOf, dataPath, isContainerType, MEMBERSHIP } from "../model";

export type Members = Record<string, NewValue | undefined>;

/** It lifts a child, or an edge between two, above their container. */
export const CHILD_Z_INDEX = 1002;

/** What the `data` of a node or an edge says about the container that it lies in. */
export function membershipOf(container: Pick<GraphNode, "id" | "type"> | undefined): Members {
  if (!isContainerType(container?.type)) return {};
  const { idKey, flagKey } = MEMBERSHIP[container.type];
  return { [flagKey]: true, [idKey]: container.id };
}

const MEMBERSHIP_KEYS = Object.values(MEMBERSHIP).flatMap(({ idKey, flagKey }) => [idKey, flagKey]);

/** Keeps the engine's record of a node's container in step with the editor's. */
export function recordMembership({ graph }: Writing, { node, parent }: Move): Change[] {
  if (parent === undefined) return [];
  const members = membershipOf(graph.nodesById.get(parent ?? ""));
  const zIndex = [...node.path, "zIndex"];
  return [
    parent === null ? remove(zIndex) : set(zIndex, CHILD_Z_INDEX),
    ...MEMBERSHIP_KEYS.flatMap((key) => {
      const value = members[key];
      if (value !== undefined) return set(dataPath(node, key), value);
      return dataOf(node)[key] ? remove(dataPath(node, key)) : [];
    }),
  ];
}
