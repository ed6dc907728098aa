import type { JsonPath } from "../../syntax/path";
import { asObject, childOf } from "../../syntax/value";
import type { Dialect, SchemaErrorOverride } from "../../contract/dialect";
import { allNodes } from "../../contract/editing";
import type { SchemaError } from "../../contract/shape";
import { hasKeys } from "../../contract/shared/canvas";
import { secretsByName } from "../../contract/shared/secret-names";
import { editing } from "./editing";
import { fields, reductions } from "./fields";
import { whyUnroutable } from "./handles";
import { mentions, references } from "./mentions";
import { type FlowdropFile, type FlowdropWorkflow, metadataOf } from "./model";
import { ruleOnNodeType } from "./node-type";
import { NODE_STATE_KEYS } from "./payloads";
import { read } from "./read";
import { findParts } from "./recognise";
import { rules } from "./rules";

export const flowdrop: Dialect<FlowdropWorkflow> = {
  name: "flowdrop",
  title: "FlowDrop",
  markers: ["nodes", "flowdrop", "payload", "node_id", "nodeId", "sessionId", ...NODE_STATE_KEYS],
  ownsFileName: (name) => name.startsWith("flowdrop_workflow.flowdrop_workflow.") && /\.jsonc?$/.test(name),
  recognise: (value) => findParts(value).length > 0,
  resembles: (text) =>
    text.includes('"flowdrop.bundle/') ||
    hasKeys(text, "nodes", "universalNode") ||
    hasKeys(text, "nodes", "data", "metadata", "node_type_id"),
  read,
  fields,
  keys: { settings: ["config"] },
  reductions,
  rules,
  ruleOnNodeType,
  overrideSchemaError,
  secrets,
  references,
  mentions,
  whyUnroutable,
  editing,
};

/** A server saves a workflow whatever these hold. */
const UNCHECKED = new Set<unknown>([
  ...["position", "measured", "type", "label", "description", "metadata", "extensions"],
  ...["sourceHandle", "targetHandle", "branches", "ports"],
]);

function overrideSchemaError({ workflow }: FlowdropFile, { path }: SchemaError): SchemaErrorOverride | undefined {
  const within = path.slice(workflow.parts.enclosing(path)?.path.length);
  // A workflow's `label` is its name, and a dynamic port's `schema` has keys like those of a node.
  if (within[0] === "label" || within.includes("schema")) return undefined;
  return within.some((step) => UNCHECKED.has(step)) ? { severity: "warning" } : undefined;
}

function secrets(file: FlowdropFile): JsonPath[] {
  const passwords = allNodes(file).flatMap((node) => {
    const { properties } = asObject(metadataOf(file, node).configSchema);
    return node.settings.filter(({ name }) => asObject(childOf(properties, name)).format === "password");
  });
  return [...passwords.map(({ path }) => path), ...secretsByName(file)];
}
