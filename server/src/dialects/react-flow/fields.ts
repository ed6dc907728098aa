import { CANVAS_STRUCTURE, EDGE_SELECTION, nodeState } from "../../contract/canvas/fields";
import { fieldsOf, FieldTable } from "../../contract/fields";

const FIXED_SIZE = "React Flow 12 reads it as a fixed size, and the file does not say which version will open it.";

export const fields = new FieldTable([
  ...nodeState("selected", "dragging", "resizing", "measured", "positionAbsolute"),
  EDGE_SELECTION,
  ...fieldsOf("nodes[]", "essential", {
    width: FIXED_SIZE,
    height: FIXED_SIZE,
    parentId: "The node that contains this one.",
    parentNode: "The node that contains this one, as React Flow 11 spells it.",
    style: "The look that the author gave the node.",
    className: "The look that the author gave the node.",
  }),
  ...fieldsOf("edges[]", "essential", {
    type: "It selects how the edge is drawn, and only some applications restore it.",
    animated: "The look that the author gave the edge.",
    data: "The application's own data.",
  }),
  { at: "viewport", kind: "essential", why: "Applications may restore the view from it." },
  ...CANVAS_STRUCTURE,
]);
