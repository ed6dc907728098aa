import { isDispensable } from "../../contract/canvas/read";
import { withSuppliedField } from "../../contract/canvas/supplied-fields";
import { credentialInputs, typeNeed } from "../../contract/common-needs";
import type { Dialect, NodeTypeKey, NodeTypeRuling, Workflow, WorkflowFile } from "../../contract/dialect";
import type { Need } from "../../contract/needs";
import { allNodes } from "../../contract/scope";
import { isWithin } from "../../syntax/path";
import { fields } from "./fields";
import { mentions } from "./mentions";
import { findCanvases, read, rereadNode } from "./read";
import { numericId } from "./rules/numeric-id";
import { writer } from "./writer";

export const reactFlow: Dialect<Workflow, "react-flow"> = {
  name: "react-flow",
  title: "React Flow",
  markers: ["nodes"],
  recognise: (value) => findCanvases(value).length > 0,
  // Cytoscape has all the same keys, under `elements`.
  resembles: (has) => has("nodes", "id", "position", "x", "y", "edges", "source", "target") && !has("elements"),
  read,
  rereadNode,
  fields,
  rules: [numericId],
  inapplicable: [
    "unroutable-id",
    "dead-reference",
    "unreachable-node",
    "unready-reference",
    "unknown-node-type",
    "missing-input",
    "empty-input",
    "unknown-input",
    "invalid-value",
    "type-mismatch",
  ],
  ruleOnNodeType,
  overrideSchemaError: (file, error) =>
    withSuppliedField(file, error, isDispensable(error.path) ? { severity: "warning" } : {}),
  needs,
  mentions,
  writer,
};

function ruleOnNodeType({ workflow }: WorkflowFile, { path }: NodeTypeKey): NodeTypeRuling {
  const graph = workflow.graphs.find((each) => isWithin(path, each.path));
  const [list, , member] = path.slice(graph?.path.length);
  const onCanvas = graph !== undefined && (list === "nodes" || list === "edges" || list === "node_type");
  // What the application keeps in `data` or beside the canvas is its own.
  if (!(onCanvas || path.length === 1) || member === "data") return { kind: "data" };
  return { kind: "structure" };
}

/** The application must supply a component for any other. */
const OWN_TYPES = new Set<unknown>(["default", "input", "output", "group"]);

function needs(file: WorkflowFile): Need[] {
  const custom = allNodes(file).filter(({ type }) => !OWN_TYPES.has(type));
  return [...custom.flatMap((node) => typeNeed(node)), ...credentialInputs(file)];
}
