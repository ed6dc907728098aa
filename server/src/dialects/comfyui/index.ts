import type { Dialect, NodeTypeKey, NodeTypeRuling } from "../../contract/dialect";
import { OBJECT_INFO } from "./catalogue";
import { fields } from "./fields";
import { mentions } from "./mentions";
import type { ComfyFile, ComfyWorkflow } from "./model";
import { toPrompt } from "./prompt/prompt";
import { read, recognise, rereadNode } from "./read";
import { linkMismatch } from "./rules/link-mismatch";
import { missingControlValue } from "./rules/missing-control-value";
import { missingSubgraph } from "./rules/missing-subgraph";
import { noOutputNode } from "./rules/no-output-node";
import { recursiveSubgraph } from "./rules/recursive-subgraph";
import { repeatedInput } from "./rules/repeated-input";
import { roundedSeed } from "./rules/rounded-seed";
import { sharedNodeId } from "./rules/shared-node-id";
import { staleCounter } from "./rules/stale-counter";
import { widgetMismatch } from "./rules/widget-mismatch";
import { needs } from "./needs";
import { overrideSchemaError } from "./schema-errors";
import { NAMED_VALUES, VALUES } from "./settings";
import { references, variableOf } from "./variables";
import { SETTER } from "./node-types";
import { writer } from "./writing/writer";

/** The members of a node whose keys its author chooses. */
const AUTHORS_DATA = new Set<unknown>(["inputs", "properties", VALUES, NAMED_VALUES]);

export const comfyui: Dialect<ComfyWorkflow, "comfyui"> = {
  name: "comfyui",
  title: "ComfyUI",
  markers: ["nodes", "last_node_id"],
  recognise,
  resembles: (has) =>
    has("last_node_id", "last_link_id") || has("lastNodeId", "lastLinkId") || has("nodes", "pos", VALUES),
  read,
  rereadNode,
  fields,
  rules: [
    linkMismatch,
    staleCounter,
    missingSubgraph,
    recursiveSubgraph,
    roundedSeed,
    widgetMismatch,
    missingControlValue,
    repeatedInput,
    sharedNodeId,
    noOutputNode,
  ],
  inapplicable: [
    "unroutable-id",
    "missing-parent",
    "parent-order",
    "unreachable-node",
    "unready-reference",
    "empty-input",
    "unknown-input",
  ],
  ruleOnNodeType,
  overrideSchemaError,
  // The id under which the Workspace Manager extension keeps the file.
  traces: () => [{ path: ["extra", "workspace_info"], kind: "id" }],
  needs,
  references,
  mentions,
  catalogueForm: OBJECT_INFO,
  steeringOf: (node) => variableOf(node, SETTER),
  writer,
  toPrompt,
};

function ruleOnNodeType(_: ComfyFile, { path }: NodeTypeKey): NodeTypeRuling {
  const isData = path.some(
    (step, index) => step === "extra" || (path[index - 2] === "nodes" && AUTHORS_DATA.has(step)),
  );
  return isData ? { kind: "data" } : { kind: "structure", twins: ["type", "node_type_id", "visual_type"] };
}
