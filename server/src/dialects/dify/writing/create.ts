// The records of new nodes.
import type { NewNode, Writing } from "../../../contract/graph-writer";
import { mentionsByNode } from "../../../contract/mentions";
import { appendEach, type Change, type NewValue } from "../../../syntax/changes";
import { refuse } from "../../../syntax/error";
import { freshName } from "../../../text/names";
import { quote } from "../../../text/wording";
import { isContainerType, MEMBERSHIP } from "../model";
import { blankDataOf } from "./blanks";
import { CHILD_Z_INDEX, type Members, membershipOf } from "./membership";

const CONTAINER_SIZE = { height: 240, width: 800 };
const MARKER_POSITION = { x: 24, y: 68 };

export function create(writing: Writing, created: readonly NewNode[]): Change[] {
  const records = created.flatMap((node) => newNodes(writing, node));
  return appendEach(
    writing.file.document,
    records.map((record) => [writing.graph.nodesPath!, record]),
  );
}

/** A node and, for a container, the marker at which its rounds begin. */
function newNodes(writing: Writing, { id, type, position, parent }: NewNode): NewValue[] {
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

/** Dify exports keys in alphabetical order. */
export function sorted(members: Members): Members {
  return Object.fromEntries(Object.entries(members).sort(([a], [b]) => (a < b ? -1 : 1)));
}
