import { CANVAS_STRUCTURE, EDGE_SELECTION, nodeState } from "../../contract/canvas/fields";
import { fieldsOf, FieldTable } from "../../contract/fields";
import { normaliseHandle } from "./handles";

const FIXED_SIZE = "The size that the author gave the node.";
const OVERWRITTEN = "The editor overwrites it each time it loads the flow.";

export const fields = new FieldTable([
  {
    at: "nodes[].measured",
    kind: "essential",
    why: "A note takes its size from it.",
    when: ({ owner }) => owner.type === "noteNode",
    condition: "the node is a note",
  },
  ...nodeState("selected", "dragging", "resizing", "positionAbsolute", "measured"),
  EDGE_SELECTION,
  ...fieldsOf("edges[]", "frontend", { animated: OVERWRITTEN, className: OVERWRITTEN }),
  ...fieldsOf("nodes[]", "essential", { width: FIXED_SIZE, height: FIXED_SIZE, style: FIXED_SIZE }),
  ...fieldsOf("nodes[].data", "essential", {
    id: "Repeats the node's id. The editor builds handles from this copy.",
    selected_output: "The output that the author chose. It is not selection state.",
    showNode: "Whether the author minimised the node.",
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
  { at: "viewport", kind: "essential", why: "The view when the flow was saved." },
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
