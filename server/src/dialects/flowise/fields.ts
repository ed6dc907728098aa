import { CANVAS_STRUCTURE, EDGE_SELECTION, nodeState } from "../../contract/canvas/fields";
import { fieldsOf, layoutOf, noneIfEmpty, FieldTable } from "../../contract/fields";

const MEASURED = "The editor measures the node again each time it draws it.";
const ITERATION_SIZE = "An iteration takes its size from it.";
const DRAWN_EDGE = "The editor colours the edge from it, and does not restore it.";
const SAVE_TIME = "When the server stored the flow.";
const DRAWN = "The editor draws the node from it, and does not restore it.";

export const fields = new FieldTable([
  ...nodeState("selected", "dragging", "resizing", "positionAbsolute"),
  { at: "nodes[].data.selected", kind: "frontend", why: "It records which node was highlighted." },
  ...fieldsOf(
    "nodes[]",
    "frontend",
    { width: MEASURED, height: MEASURED },
    { when: ({ owner }) => owner.type !== "iteration", condition: "the node is not an iteration" },
  ),
  EDGE_SELECTION,
  ...layoutOf("nodes[]", { width: ITERATION_SIZE, height: ITERATION_SIZE, style: ITERATION_SIZE }),
  ...layoutOf("^", { createdDate: SAVE_TIME, updatedDate: SAVE_TIME }),
  ...layoutOf("nodes[].data", { color: DRAWN }),
  ...layoutOf("edges[]", { zIndex: "It lifts an edge above the iteration that it lies in." }),
  {
    at: "edges[].data.label",
    kind: "essential",
    why: "The label that the editor draws on the edge.",
    normalise: noneIfEmpty,
  },
  ...layoutOf("edges[].data", { sourceColor: DRAWN_EDGE, targetColor: DRAWN_EDGE }),
  ...fieldsOf("nodes[]", "essential", {
    parentNode: "The server finds the body of an iteration by it.",
    extent: "It keeps the node inside its iteration.",
  }),
  ...fieldsOf("nodes[].data", "essential", {
    id: "Repeats the node's id. The server reads this copy.",
    name: "The component that runs.",
    label: "The node's name. API overrides are keyed by it.",
    category: "The server picks end nodes and memory by it.",
    version: "The version of the component that the settings were made for.",
    inputs: "The author's settings.",
    inputParams: "It looks like a form's schema, but the server reads it to decide where to put variables.",
    inputAnchors: "They define the handles that edges enter by.",
    outputAnchors: "They define the handles that edges leave by, and the server picks branches through them.",
    outputs: "The output that the author chose.",
    hideInput: DRAWN,
    hideOutput: DRAWN,
  }),
  ...fieldsOf("edges[]", "essential", {
    type: "It selects the edge with the delete button, and the editor does not restore it.",
    data: "The edge's label and colours, which are set only when it is first connected.",
  }),
  ...CANVAS_STRUCTURE,
]);
