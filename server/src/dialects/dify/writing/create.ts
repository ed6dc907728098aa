// The records of new nodes and edges. Their keys are in alphabetical order, as Dify exports them.
import type { Connection, NewNode, Writing } from "../../../contract/graph-writer";
import { mentionsByNode } from "../../../contract/mentions";
import type { Graph, GraphNode } from "../../../graph/model";
import type { NewValue } from "../../../syntax/changes";
import { refuse } from "../../../syntax/error";
import { freshName } from "../../../text/names";
import { quote } from "../../../text/wording";
import { flowOf } from "../flow";
import { isContainerType, MEMBERSHIP } from "../model";
import { SOURCE, TARGET } from "../read-node";
import { blankDataOf } from "./blanks";

type Members = Record<string, NewValue | undefined>;

/** It lifts a child, or an edge between two, above their container. */
export const CHILD_Z_INDEX = 1002;

const CONTAINER_SIZE = { height: 240, width: 800 };
const MARKER_POSITION = { x: 24, y: 68 };

/** What the `data` of a node or an edge says about the container that it lies in. */
export function membershipOf(container: Pick<GraphNode, "id" | "type"> | undefined): Members {
  if (!isContainerType(container?.type)) return {};
  const { idKey, flagKey } = MEMBERSHIP[container.type];
  return { [flagKey]: true, [idKey]: container.id };
}

/** A node and, for a container, the marker at which its rounds begin. */
export function newNodes(writing: Writing, { id, type, position, parent }: NewNode): NewValue[] {
  const blank =
    blankDataOf(type) ??
    refuse(`A ${quote(type)} node cannot be made from its name alone. Name a file that has one, to make it like.`);
  const container = writing.graph.nodesById.get(parent ?? "");
  const data = { ...blank, ...membershipOf(container), desc: "", title: titleFor(type), type };
  const node = { id, parentId: parent, position: { ...position }, type: "custom", zIndex: container && CHILD_Z_INDEX };
  if (type === "loop-end") return [sorted({ ...node, data: sorted(data), type: "custom-simple" })];
  if (!isContainerType(type)) return [sorted({ ...node, data: sorted(data) })];

  const isTaken = (name: string): boolean => mentionsByNode(writing).has(name);
  const markerId = isTaken(`${id}start`) ? freshName(`${id}start`, isTaken) : `${id}start`;
  return [
    sorted({ ...node, ...CONTAINER_SIZE, data: sorted({ ...data, ...CONTAINER_SIZE, start_node_id: markerId }) }),
    {
      data: { desc: "", [MEMBERSHIP[type].flagKey]: true, title: "", type: `${type}-start` },
      draggable: false,
      id: markerId,
      parentId: id,
      position: MARKER_POSITION,
      selectable: false,
      type: `custom-${type}-start`,
      zIndex: CHILD_Z_INDEX,
    },
  ];
}

function titleFor(type: string): string {
  return type.replaceAll("-", " ").replace(/^(?:llm|http|.)/, (start) => start.toUpperCase());
}

function sorted(members: Members): Members {
  return Object.fromEntries(Object.entries(members).sort(([a], [b]) => (a < b ? -1 : 1)));
}

export function newEdge(graph: Graph, { source, target }: Connection): Members & { id: string } {
  const container = flowOf(graph).containerOf(source.node!);
  const sourceHandle = source.handle ?? SOURCE;
  return {
    id: [source.nodeId, sourceHandle, target.nodeId, TARGET].join("-"),
    sourceHandle,
    targetHandle: TARGET,
    data: sorted({ isInIteration: false, isInLoop: false, ...membershipOf(container) }),
    zIndex: container ? CHILD_Z_INDEX : 0,
  };
}
