import { isDispensable } from "../../contract/canvas/read";
import { withSuppliedField } from "../../contract/canvas/supplied-fields";
import type { Dialect, NodeTypeKey, NodeTypeRuling, WorkflowFile } from "../../contract/dialect";
import { manualFix } from "../../contract/rule";
import { allNodes } from "../../contract/scope";
import { type JsonPath, parentOf } from "../../syntax/path";
import { asObject } from "../../syntax/value";
import { completeText } from "./completion";
import { fields } from "./fields";
import { mentions, references } from "./mentions";
import { type LangflowWorkflow, read } from "./read";
import { findFlows } from "./recognise";
import { droppedEdge } from "./rules/dropped-edge";
import { handleMismatch } from "./rules/handle-mismatch";
import { writer } from "./writer";

export const langflow: Dialect<LangflowWorkflow, "langflow"> = {
  name: "langflow",
  title: "Langflow",
  markers: ["nodes"],
  recognise: (value) => findFlows(value).length > 0,
  resembles: (has) => has("nodes", "genericNode", "template"),
  read,
  fields,
  rules: [handleMismatch, droppedEdge],
  ruleOnNodeType,
  // The editor lays the whole graph out when a node has no position, and no longer does once all have one.
  overrideSchemaError: (file, error) => {
    const isTolerated = isDispensable(error.path) || error.path.includes("position");
    return withSuppliedField(file, error, isTolerated ? { severity: "warning" } : {}, manualFix);
  },
  secrets,
  references,
  mentions,
  completeText,
  writer,
};

/** A component's fields are named by its author and filled in by the user. */
const DATA_KEYS = new Set<unknown>(["template", "custom_fields", "metadata", "outputs"]);

function ruleOnNodeType(_file: WorkflowFile, { path }: NodeTypeKey): NodeTypeRuling {
  if (path.some((step, index) => DATA_KEYS.has(step) && path[index - 1] === "node")) return { kind: "data" };
  return { kind: "structure", twins: ["type", "node_type_id", "visual_type"] };
}

/** The values of password fields. With `load_from_db`, a value only names a variable. */
function secrets(file: WorkflowFile): JsonPath[] {
  const settings = allNodes(file).flatMap((node) => node.settings);
  return settings.flatMap(({ path }) => {
    const { password, load_from_db } = asObject(file.document.valueAt(parentOf(path)));
    return password === true && load_from_db !== true ? [path] : [];
  });
}
