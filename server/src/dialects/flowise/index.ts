import { isDispensable } from "../../contract/canvas/read";
import { withSuppliedField } from "../../contract/canvas/supplied-fields";
import type { Dialect, NodeTypeKey, NodeTypeRuling, SchemaErrorOverride } from "../../contract/dialect";
import type { SchemaError } from "../../contract/shape";
import { isWithin } from "../../syntax/path";
import { agentflowRun } from "./agentflow/run";
import { chatflowRun } from "./chatflow";
import { completeText } from "./completion";
import { NODE_LIST } from "./components";
import { fields } from "./fields";
import { mentions } from "./mentions";
import type { FlowiseFile, FlowiseWorkflow } from "./model";
import { read, rereadNode } from "./read";
import { ANCHOR_LISTS, findFlows, flowDataIn } from "./recognise";
import { references } from "./references";
import { RULES } from "./rules";
import { needs, passwords, traces } from "./sharing";
import { steeringOf } from "./steering";
import { writer } from "./writer";

export const flowise: Dialect<FlowiseWorkflow, "flowise"> = {
  name: "flowise",
  title: "Flowise",
  markers: ["nodes", "flowData"],
  recognise: (value) => findFlows(value).length > 0 || flowDataIn(value).length > 0,
  resembles: (has) => has("nodes", "inputParams", "inputAnchors"),
  embeddedIn: flowDataIn,
  read,
  rereadNode,
  fields,
  rules: RULES,
  inapplicable: ["unknown-input"],
  ruleOnNodeType,
  overrideSchemaError,
  whyUnroutable: (id, of) =>
    of === "node" && /[-.]/.test(id) ? 'Flowise splits handles at "-" and references at ".".' : undefined,
  secrets: passwords,
  traces,
  needs,
  references,
  mentions,
  completeText,
  runOf: ({ file, graph }) => (file.workflow.agentflows.has(graph) ? agentflowRun : chatflowRun)(graph),
  catalogueForm: NODE_LIST,
  steeringOf,
  writer,
};

/** The server reads no viewport or edge id, and an Agentflow node has only one input to draw an edge to. */
function overrideSchemaError(file: FlowiseFile, error: SchemaError): SchemaErrorOverride {
  const { path } = error;
  const isImplied =
    path.at(-1) === "targetHandle" && [...file.workflow.agentflows].some((graph) => isWithin(path, graph.path));
  return withSuppliedField(file, error, isDispensable(path) || isImplied ? { severity: "warning" } : {});
}

/** What the user fills in, and what a component's author declares. */
const DATA_KEYS = new Set<unknown>(["inputs", "outputs", ...ANCHOR_LISTS]);

function ruleOnNodeType({ workflow }: FlowiseFile, { path }: NodeTypeKey): NodeTypeRuling {
  const graph = workflow.graphs.find((each) => isWithin(path, each.path));
  const [list, , member, key] = path.slice(graph?.path.length);
  if (!graph || (list === "nodes" && member === "data" && DATA_KEYS.has(key))) return { kind: "data" };
  return { kind: "structure", twins: ["type", "name", "node_type_id", "visual_type"] };
}
