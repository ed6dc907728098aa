import type { Dialect, NodeTypeKey, NodeTypeRuling, WorkflowFile } from "../../contract/dialect";
import { ALL_COMPONENTS } from "./catalogue";
import { completeText } from "./completion";
import { fields } from "./fields";
import { mentions, references } from "./mentions";
import { holdersOf, type LangflowWorkflow, read, rereadNode } from "./read";
import { findFlows } from "./recognise";
import { brokenLoop } from "./rules/broken-loop";
import { crowdedInput } from "./rules/crowded-input";
import { droppedEdge } from "./rules/dropped-edge";
import { emptyVariable } from "./rules/empty-variable";
import { handleMismatch } from "./rules/handle-mismatch";
import { invalidPrompt } from "./rules/invalid-prompt";
import { mergedBranches } from "./rules/merged-branches";
import { misleadingId } from "./rules/misleading-id";
import { missingCode } from "./rules/missing-code";
import { outdatedComponent } from "./rules/outdated-component";
import { secondInput } from "./rules/second-input";
import { runOf } from "./run";
import { overrideSchemaError } from "./schema-errors";
import { needs, secrets, traces } from "./sharing";
import { codeOf, componentOf } from "./component";
import { writer } from "./writer";

export const langflow: Dialect<LangflowWorkflow, "langflow"> = {
  name: "langflow",
  title: "Langflow",
  markers: ["nodes"],
  recognise: (value) => findFlows(value).length > 0,
  resembles: (has) => has("nodes", "genericNode", "template") || has("nodes", "template", "_type", "outputs"),
  read,
  rereadNode,
  holdersOf,
  fields,
  rules: [
    handleMismatch,
    droppedEdge,
    brokenLoop,
    crowdedInput,
    emptyVariable,
    invalidPrompt,
    mergedBranches,
    misleadingId,
    missingCode,
    outdatedComponent,
    secondInput,
  ],
  inapplicable: ["unroutable-id", "unready-reference"],
  ruleOnNodeType,
  overrideSchemaError,
  runOf,
  catalogueForm: ALL_COMPONENTS,
  secrets,
  traces,
  needs,
  references,
  mentions,
  completeText,
  steeringOf: (node, { document }) => codeOf(componentOf(document, node)),
  writer,
};

/** A component's fields are named by its author and filled in by the user. */
const DATA_KEYS = new Set<unknown>(["template", "custom_fields", "metadata", "outputs"]);

function ruleOnNodeType(_file: WorkflowFile, { path }: NodeTypeKey): NodeTypeRuling {
  if (path.some((step, index) => DATA_KEYS.has(step) && path[index - 1] === "node")) return { kind: "data" };
  return { kind: "structure", twins: ["type", "node_type_id", "visual_type"] };
}
