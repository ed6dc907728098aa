import { withSuppliedField } from "../../contract/canvas/supplied-fields";
import type { Dialect, SchemaErrorOverride } from "../../contract/dialect";
import type { SchemaError } from "../../contract/shape";
import { fields, reductions } from "./fields";
import { whyUnroutable } from "./handles";
import { mentions, references } from "./mentions";
import type { FlowdropFile, FlowdropWorkflow } from "./model";
import { ruleOnNodeType } from "./node-type";
import { NODE_STATE_KEYS } from "./payloads";
import { holdersOf, read, rereadNode } from "./read";
import { findParts } from "./recognise";
import { rules } from "./rules";
import { needs, secrets, traces } from "./sharing";
import { writer } from "./writer";

export const flowdrop: Dialect<FlowdropWorkflow, "flowdrop"> = {
  name: "flowdrop",
  title: "FlowDrop",
  markers: ["nodes", "flowdrop", "payload", "node_id", "nodeId", "sessionId", ...NODE_STATE_KEYS],
  // Below `language/<code>/`, a file of that name holds only translations.
  fileNames: /(?<![^/]|\blanguage\/[^/]+\/)flowdrop_workflow\.flowdrop_workflow\.(?:[^/]*\.)?(?:jsonc?|ya?ml)$/,
  yaml: {
    reader: "symfony",
    claims: ({ atRoot, anywhere }) =>
      atRoot("nodes") &&
      (atRoot("langcode", "edges") || anywhere("metadata", "node_type_id") || anywhere("executor_plugin")),
  },
  recognise: (value) => findParts(value).length > 0,
  resembles: (has) =>
    has("flowdrop.bundle/v1") || has("nodes", "universalNode") || has("nodes", "data", "metadata", "node_type_id"),
  read,
  rereadNode,
  holdersOf,
  fields,
  reductions,
  rules,
  inapplicable: ["unreachable-node", "unready-reference", "empty-input", "type-mismatch"],
  ruleOnNodeType,
  overrideSchemaError,
  secrets,
  needs,
  traces,
  references,
  mentions,
  whyUnroutable,
  steeringOf: ({ settings }) =>
    settings.flatMap(({ name, value = null }) => (name === "ports" || name === "nodeType" ? [value] : [])),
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
