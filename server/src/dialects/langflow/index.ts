import { type JsonPath, parentOf } from "../../syntax/path";
import { asObject } from "../../syntax/value";
import type { Dialect, NodeTypeRuling, NodeTypeKey, WorkflowFile } from "../../contract/dialect";
import { allNodes } from "../../contract/editing";
import { hasKeys, isDispensable } from "../../contract/shared/canvas";
import { completeText } from "./completion";
import { editing, exporting } from "./editing";
import { fields } from "./fields";
import { spellings } from "./handles";
import { mentions, references } from "./mentions";
import { type LangflowWorkflow, read } from "./read";
import { findFlows } from "./recognise";
import { droppedEdge } from "./rules/dropped-edge";
import { handleMismatch } from "./rules/handle-mismatch";
import { typesClash } from "./types";

export const langflow: Dialect<LangflowWorkflow> = {
  name: "langflow",
  title: "Langflow",
  markers: ["nodes"],
  recognise: (value) => findFlows(value).length > 0,
  resembles: (text) => hasKeys(text, "nodes", "genericNode", "template"),
  read,
  fields,
  rules: [handleMismatch, droppedEdge],
  ruleOnNodeType,
  // The editor lays out nodes that have no position.
  overrideSchemaError: (_, { path }) =>
    isDispensable(path) || path.includes("position") ? { severity: "warning" } : undefined,
  typesClash,
  secrets,
  references,
  mentions,
  completeText,
  spellings,
  editing,
  exporting,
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
    const { password, load_from_db } = asObject(file.json.valueAt(parentOf(path)));
    return password === true && load_from_db !== true ? [path] : [];
  });
}
