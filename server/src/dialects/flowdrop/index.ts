import { withSuppliedField } from "../../contract/canvas/supplied-fields";
import type { Dialect, SchemaErrorOverride } from "../../contract/dialect";
import { allNodes } from "../../contract/scope";
import { secretsByName } from "../../contract/secret-names";
import type { SchemaError } from "../../contract/shape";
import type { JsonPath } from "../../syntax/path";
import { asObject, childOf } from "../../syntax/value";
import { fields, reductions } from "./fields";
import { whyUnroutable } from "./handles";
import { mentions, references } from "./mentions";
import { type FlowdropFile, type FlowdropWorkflow, metadataOf } from "./model";
import { ruleOnNodeType } from "./node-type";
import { NODE_STATE_KEYS } from "./payloads";
import { read } from "./read";
import { findParts } from "./recognise";
import { rules } from "./rules";
import { writer } from "./writer";

export const flowdrop: Dialect<FlowdropWorkflow, "flowdrop"> = {
  name: "flowdrop",
  title: "FlowDrop",
  markers: ["nodes", "flowdrop", "payload", "node_id", "nodeId", "sessionId", ...NODE_STATE_KEYS],
  fileNames: /^flowdrop_workflow\.flowdrop_workflow\.(?:.*\.)?jsonc?$/,
  recognise: (value) => findParts(value).length > 0,
  resembles: (has) =>
    has("flowdrop.bundle/v1") || has("nodes", "universalNode") || has("nodes", "data", "metadata", "node_type_id"),
  read,
  fields,
  reductions,
  rules,
  inapplicable: ["unreachable-node", "unready-reference", "unknown-node-type", "empty-input", "type-mismatch"],
  ruleOnNodeType,
  overrideSchemaError,
  secrets,
  references,
  mentions,
  whyUnroutable,
  writer,
};

/** A server saves a workflow whatever these hold. */
const UNCHECKED = new Set<unknown>([
  ...["position", "measured", "type", "label", "description", "metadata", "extensions"],
  ...["sourceHandle", "targetHandle", "branches", "ports"],
]);

function overrideSchemaError(file: FlowdropFile, error: SchemaError): SchemaErrorOverride | undefined {
  const { path } = error;
  const within = path.slice(file.workflow.parts.enclosing(path)?.path.length);
  // A workflow's `label` is its name, and a dynamic port's `schema` has keys like those of a node.
  if (within[0] === "label" || within.includes("schema")) return undefined;
  return withSuppliedField(file, error, within.some((step) => UNCHECKED.has(step)) ? { severity: "warning" } : {});
}

function secrets(file: FlowdropFile): JsonPath[] {
  const passwords = allNodes(file).flatMap((node) => {
    const { properties } = asObject(metadataOf(file, node).configSchema);
    return node.settings.filter(({ name }) => asObject(childOf(properties, name)).format === "password");
  });
  return [...passwords.map(({ path }) => path), ...secretsByName(file)];
}
