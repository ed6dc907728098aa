import { CANVAS_STRUCTURE, EDGE_SELECTION, nodeState } from "../../contract/canvas/fields";
import type { Reduction } from "../../contract/dialect";
import { type FieldContext, fieldsOf, layoutOf, noneIfEmpty, FieldTable } from "../../contract/fields";
import { remove, renameKey } from "../../syntax/changes";
import { asObject, type JsonObject } from "../../syntax/value";
import { anchorKeyOf, type FlowdropFile, type FlowdropWorkflow, metadataOf } from "./model";

type Context = FieldContext<FlowdropWorkflow>;

const NODE_ID = "A server drops this copy of the node's id, but the 1.x editor builds handles from it.";
const NODE_TYPE = "A server restores the node's `type` from its type id, but the 1.x editor cannot draw it without.";
const METADATA =
  "A server restores the embedded node type from its id, if it knows that type. " +
  "The file may hold the only copy, and FlowDrop 1.x reads it from there.";
const EDGE_LOOK = "FlowDrop stores it with the edge.";

const SAVE_TIME = "When the workflow was saved.";
const FROM_ENDS = "The editor takes it from the edge's ends, to draw it by. It has no effect on a run.";
const ANCHORED = "the node's metadata names its type";
const isAnchored = (data: JsonObject): boolean => anchorKeyOf(asObject(data.metadata)) !== undefined;

/** Importing a bundle makes node types out of its metadata. */
const isReducible = ({ file, path, owner }: Context): boolean =>
  anchorKeyOf(owner) !== undefined && file.workflow.parts.enclosing(path)?.kind !== "bundled-workflow";

export const fields = new FieldTable<FlowdropWorkflow>(
  [
    ...nodeState("selected", "dragging"),
    {
      at: "nodes[].deletable",
      kind: "frontend",
      why: "The editor sets it on every node, and a server drops it on save.",
    },
    EDGE_SELECTION,
    ...fieldsOf("nodes[].data", "frontend", {
      executionInfo: "It records how the node fared in the last run.",
      isProcessing: "It records that the node was running when the file was saved.",
      error: "It records the error of the last run.",
    }),
    ...fieldsOf<FlowdropWorkflow>(
      "nodes[]",
      "lossy",
      { type: NODE_TYPE },
      { when: ({ owner }) => isAnchored(asObject(owner.data)), condition: ANCHORED },
    ),
    { at: "nodes[].nodeId", kind: "lossy", why: NODE_ID },
    { at: "nodes[].data.nodeId", kind: "lossy", why: NODE_ID },
    {
      at: "nodes[].data.metadata.id",
      kind: "lossy",
      why: METADATA,
      when: (context) => isReducible(context) && anchorKeyOf(context.owner) !== "id",
      condition: "`node_type_id` is beside it, outside a bundle",
    },
    ...fieldsOf("nodes[].data.metadata", "essential", {
      node_type_id: "The id of the node's type.",
      id: "The id of the node's type, as FlowDrop 1.x spells it. An unsafe conversion renames it to `node_type_id`.",
      node_type: "A forbidden spelling. Conversion renames it where its meaning is certain.",
    }),
    {
      at: "nodes[].data.metadata.*",
      kind: "lossy",
      why: METADATA,
      when: isReducible,
      condition: `${ANCHORED}, outside a bundle`,
    },
    ...layoutOf("nodes[]", {
      measured: "FlowDrop requires the measured size to survive a save.",
      "data.extensions.ui": "The look that the author gave the node.",
    }),
    ...layoutOf("edges[]", { style: EDGE_LOOK, class: EDGE_LOOK, markerEnd: EDGE_LOOK }),
    ...layoutOf("", {
      created: SAVE_TIME,
      changed: SAVE_TIME,
      "metadata.createdAt": SAVE_TIME,
      "metadata.updatedAt": SAVE_TIME,
      "metadata.versionId": "It changes at every save.",
      "metadata.updateNumber": "It counts the saves.",
      uid: "The Drupal user who saved the workflow.",
    }),
    ...fieldsOf("nodes[].data", "essential", {
      label: "The name that the author gave the node.",
      config: "The author's settings, which must survive a save unchanged.",
      extensions: "Data of other modules, which must survive a save unchanged.",
      metadata: "It names the node's type.",
    }),
    ...layoutOf("edges[].data", {
      targetNodeType: FROM_ENDS,
      targetCategory: FROM_ENDS,
      isToolConnection: FROM_ENDS,
      edgeType: FROM_ENDS,
      "metadata.edgeType": FROM_ENDS,
      "metadata.sourcePortDataType": FROM_ENDS,
    }),
    { at: "edges[].data", normalise: noneIfEmpty, kind: "essential", why: EDGE_LOOK },
    ...fieldsOf("", "essential", {
      uuid: "The workflow's identity in Drupal. With another, an import deletes it and makes it anew.",
      dependencies: "What Drupal must import before the workflow.",
      interface: "The workflow's own inputs and outputs.",
      input_ports: "The workflow's own inputs.",
      output_ports: "The workflow's own outputs.",
    }),
    ...CANVAS_STRUCTURE,
  ],
  "specification",
);

/** The stored form spells the type's id `node_type_id`. */
export function reductions(file: FlowdropFile): Reduction[] {
  const nodes = file.workflow.flows.flatMap(({ graph, bundled }) => (bundled ? [] : graph.nodes));
  return nodes.flatMap((node) => {
    const metadata = metadataOf(file, node);
    // A `node_type` with the same value takes the new name by itself.
    if (anchorKeyOf(metadata) !== "id" || metadata.node_type === metadata.id) return [];
    const path = [...node.path, "data", "metadata"];
    const at = [...path, "id"];
    const blank = "node_type_id" in metadata ? [remove([...path, "node_type_id"])] : [];
    return { at, changes: [...blank, renameKey(at, "node_type_id")], loss: METADATA };
  });
}
