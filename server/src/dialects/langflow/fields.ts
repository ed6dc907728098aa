import { CANVAS_STRUCTURE, EDGE_SELECTION, nodeState } from "../../contract/canvas/fields";
import { fieldsOf, layoutOf, FieldTable } from "../../contract/fields";
import { normaliseHandle } from "./handles";

const MINIMISED = "Whether the author minimised the node.";
const OVERWRITTEN = "The editor overwrites it each time it loads the flow.";

export const fields = new FieldTable([
  {
    at: "nodes[].measured",
    kind: "essential",
    layout: true,
    why: "A note takes its size from it.",
    when: ({ owner }) => owner.type === "noteNode",
    condition: "the node is a note",
  },
  ...nodeState("selected", "dragging", "resizing", "positionAbsolute", "measured"),
  EDGE_SELECTION,
  ...fieldsOf("edges[]", "frontend", { animated: OVERWRITTEN, className: OVERWRITTEN }),
  ...layoutOf("nodes[]", { style: "The size that the author gave the node." }),
  ...layoutOf("^", { updated_at: "When the server stored the flow." }),
  ...layoutOf("nodes[].data", { showNode: MINIMISED }),
  ...layoutOf("nodes[].data.node", {
    minimized: MINIMISED,
    last_updated: "When the editor last refreshed the node.",
    "template.backgroundColor": "The colour of a note.",
  }),
  ...fieldsOf("nodes[].data", "essential", {
    id: "Repeats the node's id. The editor builds handles from this copy.",
    selected_output: "The output that the author chose. It is not selection state.",
  }),
  ...fieldsOf("nodes[].data.node", "essential", {
    frozen: "The backend reuses the last result of a frozen node.",
    "outputs[].selected": "The output type that the author chose. It is not selection state.",
    "template._type": "The backend reads it.",
    "template.code.value": "The Python that runs.",
    "template.*.value": "The author's setting.",
    "template.*.show": "The backend skips a field that is not shown.",
    "template.*.load_from_db": "Whether the value is the name of a global variable.",
  }),
  { at: "edges[].data", kind: "essential", why: "The copy of both handles that the backend reads." },
  ...fieldsOf(
    "edges[]",
    "essential",
    {
      sourceHandle: "The output that the edge leaves by, as the editor reads it.",
      targetHandle: "The input that the edge enters by, as the editor reads it.",
    },
    { normalise: normaliseHandle },
  ),
  ...CANVAS_STRUCTURE,
]);
