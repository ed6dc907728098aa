import { set } from "../../syntax/changes";
import type { JsonPath } from "../../syntax/path";
import { asObject } from "../../syntax/value";
import { highestId, nextNumber } from "../comfyui/counters";
import { roundedSeed } from "../comfyui/rules/rounded-seed";
import { typesClash } from "../comfyui/slot-types";
import type { Dialect, NodeTypeRuling, NodeTypeKey, WorkflowFile } from "../../contract/dialect";
import type { Editing } from "../../contract/editing";
import { FieldTable, fieldsOf } from "../../contract/fields";
import { hasKeys } from "../../contract/shared/canvas";
import { isSecretName, secretsByName } from "../../contract/shared/secret-names";
import { exporting } from "./exporting";
import { findPrompt, read } from "./read";
import { malformedLink } from "./rules/malformed-link";
import { noOutputNode } from "./rules/no-output-node";

const fields = new FieldTable([
  { at: "*.is_changed", kind: "frontend", why: "It is cache data that the server added during an earlier run." },
  ...fieldsOf("*", "essential", {
    class_type: "The node's class.",
    inputs: "A value or a link for each input.",
    _meta: "The node's title. The server ignores it, but the editor shows it.",
  }),
]);

const editing: Editing = {
  freshId: ({ graph }, _, isTaken) => nextNumber(() => highestId(graph.nodes), isTaken),
  // A link is a member of its target, so only its source can move.
  reattach: (_, __, side) => (side === "source" ? [] : undefined),
  addInput(_, node, { id, default: fallback, options }) {
    const value = fallback ?? options?.[0];
    const path = [...node.path, "inputs", id];
    return value === undefined || Array.isArray(value) ? undefined : [set(path, value)];
  },
};

export const comfyuiApi: Dialect = {
  name: "comfyui-api",
  title: "ComfyUI",
  keys: { settings: ["inputs"] },
  markers: ["class_type"],
  recognise: (value) => findPrompt(value) !== undefined,
  resembles: (text) => hasKeys(text, "class_type", "inputs"),
  allowsNonFinite: true,
  read,
  fields,
  rules: [malformedLink, noOutputNode, roundedSeed],
  ruleOnNodeType,
  typesClash,
  secrets,
  editing,
  exporting,
};

function ruleOnNodeType({ workflow }: WorkflowFile, { path }: NodeTypeKey): NodeTypeRuling {
  const { length } = workflow.graphs[0]!.path;
  const isBesidePrompt = length > 0 && path[0] !== "prompt" && path.length > 1;
  if (isBesidePrompt || path[length + 1] === "inputs") return { kind: "data" };
  return { kind: "structure", twins: ["class_type", "node_type_id", "visual_type"] };
}

/** A request carries the account's key for paid nodes in `extra_data`. */
function secrets(file: WorkflowFile): JsonPath[] {
  const names = Object.keys(asObject(file.json.valueAt(["extra_data"])));
  const account = names.filter(isSecretName).map((name) => ["extra_data", name]);
  return [...secretsByName(file), ...account];
}
