import { CANVAS_STRUCTURE, EDGE_SELECTION, nodeState } from "../../contract/canvas/fields";
import { type Field, fieldsOf, FieldTable, layoutOf } from "../../contract/fields";
import { asObject, asString } from "../../syntax/value";
import { isContainerType } from "./model";

const MEASURED = "The editor measures the node again each time it draws it.";
const OWN_HANDLES = "Each kind of node places its own handles.";
const OWN_SIZE = "The size that the author gave the container or the note.";
const END_KIND = "The editor fills it in from the node at that end.";
const IN_CONTAINER = "The editor does not restore it, and offers variables and blocks by it.";
const EDGE_IN_CONTAINER = "It repeats which container the edge's nodes lie in. Not every version restores it.";
const FROM_PLUGIN = "A copy of the plugin's definition, which the editor is not known to restore.";

const IS_MEASURED: Pick<Field, "when" | "condition"> = {
  when: ({ owner }) => owner.type !== "custom-note" && !isContainerType(asString(asObject(owner.data).type)),
  condition: "the node is neither a container nor a note",
};

export const fields = new FieldTable([
  ...nodeState("selected", "dragging", "positionAbsolute"),
  { at: "nodes[].data.selected", kind: "frontend", why: "It reopens the panel of the node that was selected." },
  {
    at: "nodes[].data.*",
    kind: "frontend",
    why: "The editor works it out again on loading.",
    when: ({ key }) => key.startsWith("_"),
    condition: "the key begins with `_`",
  },
  ...fieldsOf("nodes[]", "frontend", { width: MEASURED, height: MEASURED }, IS_MEASURED),
  EDGE_SELECTION,
  { at: "viewport", kind: "frontend", why: "It records the pan and zoom when the file was saved." },
  ...fieldsOf("nodes[]", "redundant", { sourcePosition: OWN_HANDLES, targetPosition: OWN_HANDLES }),
  { at: "edges[].type", kind: "redundant", why: "The editor overwrites it on loading." },
  ...fieldsOf("edges[].data", "redundant", { sourceType: END_KIND, targetType: END_KIND }),
  ...layoutOf("nodes[]", { width: OWN_SIZE, height: OWN_SIZE }),
  ...layoutOf("nodes[].data", {
    width: OWN_SIZE,
    height: OWN_SIZE,
    isInIteration: IN_CONTAINER,
    isInLoop: IN_CONTAINER,
  }),
  ...layoutOf("nodes[].data", { theme: "The colour of a note." }),
  ...layoutOf("edges[]", { targetHandle: "The engine does not read it." }),
  ...layoutOf("edges[].data", {
    isInIteration: EDGE_IN_CONTAINER,
    isInLoop: EDGE_IN_CONTAINER,
    iteration_id: EDGE_IN_CONTAINER,
    loop_id: EDGE_IN_CONTAINER,
  }),
  { at: "edges[].data", kind: "essential", why: "What the editor keeps about the edge.", normalise: () => undefined },
  ...fieldsOf("nodes[]", "essential", {
    type: "It picks the drawing, and the engine knows a note by it. The kind of node is `data.type`.",
    parentId: "The iteration or loop that the editor draws the node in.",
  }),
  ...fieldsOf("nodes[].data", "essential", {
    type: "The kind of node.",
    title: "The name that the editor shows. References use the node's id.",
    iteration_id: "The engine knows the children of an iteration by it.",
    loop_id: "The engine knows the children of a loop by it.",
    start_node_id: "The child at which each round begins.",
    paramSchemas: FROM_PLUGIN,
    output_schema: FROM_PLUGIN,
  }),
  ...CANVAS_STRUCTURE,
]);
