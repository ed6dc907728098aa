import { CANVAS_STRUCTURE, EDGE_SELECTION, nodeState } from "../../contract/canvas/fields";
import { fieldsOf, layoutOf, noneIfEmpty, FieldTable } from "../../contract/fields";

const SAVE_TIME = "When the application saved the file.";
const FIXED_SIZE = "React Flow 12 reads it as a fixed size, and the file does not say which version will open it.";

export const fields = new FieldTable([
  ...nodeState("selected", "dragging", "resizing", "measured", "positionAbsolute"),
  EDGE_SELECTION,
  ...layoutOf("nodes[]", { width: FIXED_SIZE, height: FIXED_SIZE }),
  ...fieldsOf("nodes[]", "essential", {
    parentId: "The node that contains this one.",
    parentNode: "The node that contains this one, as React Flow 11 spells it.",
    className: "The look that the author gave the node.",
  }),
  {
    at: "edges[].type",
    kind: "essential",
    why: "It selects how the edge is drawn, and only some applications restore it.",
    normalise: (type) => (type === "default" ? undefined : type),
  },
  { at: "edges[].data", kind: "essential", why: "The application's own data.", normalise: noneIfEmpty },
  ...layoutOf("edges[]", { interactionWidth: "How near the pointer must be to pick the edge." }),
  ...layoutOf("", { createdAt: SAVE_TIME, updatedAt: SAVE_TIME }),
  { at: "nodeCounter", kind: "essential", layout: "counter", why: "The application numbers new nodes from it." },
  ...CANVAS_STRUCTURE,
]);
