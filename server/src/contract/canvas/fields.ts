import { type Field, fieldsOf, layoutOf, noneIfEmpty } from "../fields";

const NODE_STATE = {
  selected: "It records which node was selected when the file was saved.",
  dragging: "It records a drag in progress.",
  resizing: "It records a resize in progress.",
  measured: "The editor measures the node again each time it draws it.",
  positionAbsolute: "The editor computes it from `position`.",
};

/** Rows for the state that React Flow writes on nodes. */
export function nodeState(...keys: (keyof typeof NODE_STATE)[]): Field[] {
  return fieldsOf("nodes[]", "frontend", Object.fromEntries(keys.map((key) => [key, NODE_STATE[key]])));
}

export const EDGE_SELECTION: Field = {
  at: "edges[].selected",
  kind: "frontend",
  why: "It records which edge was selected when the file was saved.",
};

const SIZE = "The size that the author gave the node.";
const SIDE = "The side of the node on which its handles are drawn.";
const STACKING = "It says what is drawn on top.";
const EDGE_LOOK = "The look that the author gave the edge.";

/** What every canvas keeps. List a format's own rows first, since the first row for a position is used. */
export const CANVAS_STRUCTURE: Field[] = [
  ...fieldsOf("", "essential", { nodes: "The nodes of the workflow.", edges: "The connections between the nodes." }),
  ...fieldsOf("nodes[]", "essential", {
    id: "The name by which edges refer to this node.",
    type: "The kind of node.",
    data: "The node's content.",
  }),
  ...fieldsOf("edges[]", "essential", {
    source: "The id of the node that the edge leaves.",
    target: "The id of the node that the edge enters.",
  }),
  ...fieldsOf(
    "edges[]",
    "essential",
    {
      sourceHandle: "The output that the edge leaves by.",
      targetHandle: "The input that the edge enters by.",
    },
    { normalise: noneIfEmpty },
  ),
  ...layoutOf("", { viewport: "The view when the workflow was saved." }),
  ...layoutOf("nodes[]", {
    position: "Where the author placed the node.",
    width: SIZE,
    height: SIZE,
    style: "The look that the author gave the node.",
    sourcePosition: SIDE,
    targetPosition: SIDE,
    zIndex: STACKING,
  }),
  ...layoutOf("edges[]", {
    id: "The edge's own name.",
    style: EDGE_LOOK,
    animated: EDGE_LOOK,
    markerStart: EDGE_LOOK,
    markerEnd: EDGE_LOOK,
    zIndex: STACKING,
  }),
];
