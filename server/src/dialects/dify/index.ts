import type { Dialect, NodeTypeKey, NodeTypeRuling } from "../../contract/dialect";
import { isWithin } from "../../syntax/path";
import { completeText } from "./completion";
import { fields } from "./fields";
import { mentions } from "./mentions";
import { dataOf, type DifyWorkflow, GRAPH_PATH } from "./model";
import { read, rereadNode } from "./read";
import { claims, recognise } from "./recognise";
import { references } from "./references";
import { brokenContainer } from "./rules/broken-container";
import { extraStart, missingEnd, missingStart } from "./rules/ends";
import { malformedReference } from "./rules/malformed-reference";
import { undeclaredOutput } from "./rules/undeclared-output";
import { wrongAppMode } from "./rules/wrong-app-mode";
import { runOf } from "./run";
import { overrideSchemaError } from "./schema-errors";
import { needs } from "./sharing/needs";
import { secrets } from "./sharing/secrets";
import { traces } from "./sharing/traces";
import { writer } from "./writing/writer";

export const dify: Dialect<DifyWorkflow, "dify"> = {
  name: "dify",
  title: "Dify",
  markers: ["nodes", "model_config", "icon_background"],
  recognise,
  resembles: (has) => has("app", "mode", "workflow", "graph", "nodes") || has("rag_pipeline", "graph", "nodes"),
  yaml: { reader: "pyyaml", claims },
  read,
  rereadNode,
  fields,
  rules: [missingStart, extraStart, missingEnd, wrongAppMode, brokenContainer, undeclaredOutput, malformedReference],
  inapplicable: ["unroutable-id", "missing-input", "unknown-input", "invalid-value", "type-mismatch"],
  ruleOnNodeType: (_file, key) => ruleOnNodeType(key),
  overrideSchemaError,
  secrets,
  traces,
  needs,
  references,
  mentions,
  completeText,
  runOf,
  // What the checks of wiring read besides: titles, which the fix of a dead reference offers, and where a body begins.
  steeringOf: (node) => [node.title ?? null, dataOf(node).start_node_id ?? null],
  writer,
};

/** The objects whose keys are names that the user or a plugin chose. */
const NAMED_BY_USER = /^(?:outputs|children|properties|params)$|_(?:parameters|configurations)$/;

function ruleOnNodeType({ path, owner }: NodeTypeKey): NodeTypeRuling {
  const [list, , ...inNode] = path.slice(GRAPH_PATH.length);
  const place = isWithin(path, GRAPH_PATH) && list === "nodes" ? inNode.join(".") : undefined;
  // Dify passes over a key that it does not know.
  if (place === "data.node_type")
    return { kind: "structure", names: ["type"], certain: true, severity: "type" in owner ? "warning" : undefined };
  return { kind: NAMED_BY_USER.test(String(path.at(-2))) ? "ignore" : "data" };
}
