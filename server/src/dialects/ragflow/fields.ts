import { CANVAS_STRUCTURE, EDGE_SELECTION, nodeState } from "../../contract/canvas/fields";
import { fieldsOf, layoutOf, FieldTable } from "../../contract/fields";
import { isObject } from "../../syntax/value";
import type { RagflowWorkflow } from "./model";

const HOVER = "It records whether the pointer was over the edge.";
const SIZE = "The size that the author gave a note or a container.";

export const fields = new FieldTable<RagflowWorkflow>([
  ...nodeState("selected", "dragging", "resizing", "measured", "positionAbsolute"),
  EDGE_SELECTION,
  {
    at: "edges[].data",
    kind: "frontend",
    why: HOVER,
    when: ({ value }) => isObject(value) && "isHovered" in value && Object.keys(value).length === 1,
    condition: "it holds only `isHovered`",
  },
  { at: "edges[].data.isHovered", kind: "frontend", why: HOVER },
  ...layoutOf("edges[]", { type: "It picks the drawing of the edge." }),
  ...layoutOf("nodes[]", { width: SIZE, height: SIZE }),
  ...fieldsOf("nodes[]", "essential", {
    type: "It picks the drawing. What the node does is in `data.label`.",
    dragHandle: "The editor sets it when a note is made, and does not restore it on loading.",
    parentId: "The Iteration or Loop that contains this node.",
    extent: "It keeps a child inside its container.",
  }),
  ...fieldsOf("nodes[].data", "essential", {
    label: "The operator, which says what the node does.",
    name: "The display name. The engine reads it too.",
    form: "The settings, from which the editor rebuilds the component's `params` on saving.",
  }),
  ...CANVAS_STRUCTURE,
]);
