import type { Dialect, NodeTypeKey, NodeTypeRuling, WorkflowFile } from "../../contract/dialect";
import { fieldsOf, FieldTable } from "../../contract/fields";
import { OBJECT_INFO } from "../comfyui/catalogue";
import { noOutputNode } from "../comfyui/rules/no-output-node";
import { roundedSeed } from "../comfyui/rules/rounded-seed";
import { toPrompt } from "./prompt";
import { findPrompt, type PromptWorkflow, read, rereadNode } from "./read";
import { malformedLink } from "./rules/malformed-link";
import { notAPrompt } from "./rules/not-a-prompt";
import { overrideSchemaError } from "./schema-errors";
import { needs, traces } from "./sharing";
import { writer } from "./writer";

const fields = new FieldTable([
  { at: "*.is_changed", kind: "frontend", why: "It is cache data that the server added during an earlier run." },
  ...fieldsOf("*", "essential", {
    class_type: "The node's class.",
    inputs: "A value or a link for each input.",
    _meta: "The node's title. The server ignores it, but the editor shows it.",
  }),
]);

export const comfyuiApi: Dialect<PromptWorkflow, "comfyui-api"> = {
  name: "comfyui-api",
  title: "ComfyUI",
  markers: ["class_type"],
  recognise: (value) => findPrompt(value) !== undefined,
  resembles: (has) => has("class_type", "inputs"),
  read,
  rereadNode,
  fields,
  rules: [malformedLink, noOutputNode, notAPrompt, roundedSeed],
  inapplicable: [
    "duplicate-edge",
    "unroutable-id",
    "missing-parent",
    "parent-order",
    "dead-reference",
    "unreachable-node",
    "unready-reference",
    "empty-input",
  ],
  ruleOnNodeType,
  overrideSchemaError,
  traces,
  needs,
  catalogueForm: OBJECT_INFO,
  toPrompt,
  writer,
};

function ruleOnNodeType({ workflow }: WorkflowFile, { path }: NodeTypeKey): NodeTypeRuling {
  const { length } = workflow.graphs[0]!.path;
  const isBesidePrompt = length > 0 && path[0] !== "prompt" && path.length > 1;
  if (isBesidePrompt || path[length + 1] === "inputs") return { kind: "data" };
  return { kind: "structure", twins: ["class_type", "node_type_id", "visual_type"] };
}
