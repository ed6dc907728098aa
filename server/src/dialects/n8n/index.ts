import type { Dialect, NodeTypeKey, NodeTypeRuling, WorkflowFile } from "../../contract/dialect";
import { isWithin } from "../../syntax/path";
import { NODES_JSON } from "./catalogue/dump";
import { fields } from "./fields";
import type { N8nWorkflow } from "./model";
import { toPrompt } from "./prompt";
import { read, rereadNode } from "./read";
import { findWorkflows } from "./recognise";
import { mentions, references } from "./references";
import { completeText } from "./references/completion";
import { brokenExpression } from "./rules/broken-expression";
import { invalidGroup } from "./rules/invalid-group";
import { misnamedPackage } from "./rules/misnamed-package";
import { misshapenSetting } from "./rules/misshapen-setting";
import { unknownConnectionType } from "./rules/unknown-connection-type";
import { unknownVersion } from "./rules/unknown-version";
import { unmarkedExpression } from "./rules/unmarked-expression";
import { forksOf } from "./run";
import { overrideSchemaError } from "./schema-errors";
import { needs, secrets, traces } from "./sharing";
import { writer } from "./writing/writer";

export const n8n: Dialect<N8nWorkflow, "n8n"> = {
  name: "n8n",
  title: "n8n",
  titleIsId: true,
  markers: ["nodes"],
  recognise: (value) => findWorkflows(value).length > 0,
  resembles: (has) => has("nodes", "typeVersion", "parameters", "position"),
  read,
  rereadNode,
  fields,
  rules: [
    unknownConnectionType,
    unmarkedExpression,
    brokenExpression,
    misnamedPackage,
    unknownVersion,
    misshapenSetting,
    invalidGroup,
  ],
  inapplicable: [
    "unroutable-id",
    "missing-parent",
    "parent-order",
    "unreachable-node",
    "unready-reference",
    "type-mismatch",
  ],
  ruleOnNodeType,
  overrideSchemaError,
  secrets,
  traces,
  needs,
  references,
  mentions,
  completeText,
  forksOf,
  catalogueForm: NODES_JSON,
  toPrompt,
  writer,
};

/** The format has no such key, so one that is not on a node itself is somebody's data, or a node's name. */
function ruleOnNodeType({ workflow }: WorkflowFile, { path }: NodeTypeKey): NodeTypeRuling {
  const graph = workflow.graphs.find((each) => isWithin(path, each.path));
  const [member, ...steps] = path.slice(graph?.path.length);
  if ((member === "connections" || member === "pinData") && steps.length === 1) return { kind: "ignore" };
  const isOnNode = graph && member === "nodes" && steps.length === 2;
  return isOnNode ? { kind: "structure", names: ["type", "node_type_id", "visual_type"] } : { kind: "data" };
}
