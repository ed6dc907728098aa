import { type FieldContext, fieldsOf, FieldTable, layoutOf, noneIfEmpty } from "../../contract/fields";
import { asObject, isEmpty } from "../../syntax/value";
import { STICKY_NOTE } from "./type-names";

/** n8n's source control compares these with its database, so its files keep them. */
const SAVE_STAMPS = {
  versionId: "It names one save on one instance. An import replaces or ignores it.",
  versionCounter: "It counts the saves on one instance.",
  createdAt: "The database fills it in.",
  updatedAt: "The database fills it in.",
  triggerCount: "The server counts the triggers again.",
};

const isFromSourceControl = ({ owner }: FieldContext): boolean => "owner" in owner;
const isFilled = ({ value }: FieldContext): boolean => !isEmpty(value);

function isInNote({ file, path }: FieldContext): boolean {
  return asObject(file.document.valueAt(path.slice(0, -2))).type === STICKY_NOTE;
}

export const fields = new FieldTable([
  {
    at: "meta.instanceId",
    kind: "frontend",
    why: "It identifies the author's instance, and is stamped on every download.",
  },
  ...fieldsOf("", "essential", SAVE_STAMPS, {
    when: isFromSourceControl,
    condition: "in source control's files",
    layout: true,
  }),
  ...fieldsOf("", "frontend", {
    ...SAVE_STAMPS,
    shared: "It describes the owner's project. An import sets the owner itself.",
    activeVersionId: "It names the published save on one instance. An import resets it.",
    activeVersion: "It is a copy of the published save, which an import ignores.",
  }),
  ...fieldsOf(
    "",
    "lossy",
    {
      pinData: "Pinned items stand in for a node's output in manual runs, and may be the author's test data.",
      staticData: "Triggers keep their place here, so without it they may repeat or skip items.",
    },
    { when: isFilled, condition: "when it has entries" },
  ),
  ...fieldsOf(
    "",
    "essential",
    {
      pinData: "Empty, it is the same as none.",
      staticData: "Empty, it is the same as none.",
      meta: "It links the workflow to its template.",
      tags: "The workflow's labels.",
      nodeGroups: "Nodes that the editor can fold into one, by their ids.",
    },
    { normalise: noneIfEmpty },
  ),
  ...fieldsOf("", "essential", {
    id: "An import updates the workflow with this id, and other workflows call it by this id.",
    active: "An import can be told to obey it.",
    settings: "They change the order of the run, the time zone and the handling of errors.",
  }),
  ...fieldsOf("nodes[]", "essential", {
    webhookId: "It is part of the node's public address.",
    credentials: "An import matches each by its id, and then by its name.",
  }),
  ...layoutOf("nodes[]", {
    id: "It tells that a node was renamed. The editor replaces it on import.",
    position: "A save is refused without it. Where it changes the order of branches, that is a difference.",
  }),
  ...fieldsOf(
    "nodes[].parameters",
    "essential",
    { width: "The note's size.", height: "The note's size.", color: "The note's colour." },
    { when: isInNote, condition: "in a sticky note", layout: true },
  ),
]);
