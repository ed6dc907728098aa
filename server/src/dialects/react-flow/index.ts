import { isWithin } from "../../syntax/path";
import type { Dialect, NodeTypeRuling, NodeTypeKey, WorkflowFile } from "../../contract/dialect";
import { hasKeys, isDispensable } from "../../contract/shared/canvas";
import { secretsByName } from "../../contract/shared/secret-names";
import { fields } from "./fields";
import { mentions } from "./mentions";
import { findCanvases, read } from "./read";

export const reactFlow: Dialect = {
  name: "react-flow",
  title: "React Flow",
  markers: ["nodes"],
  recognise: (value) => findCanvases(value).length > 0,
  // Cytoscape has all the same keys, under `elements`.
  resembles: (text) =>
    hasKeys(text, "nodes", "id", "position", "x", "y", "edges", "source", "target") && !hasKeys(text, "elements"),
  read,
  fields,
  keys: { parent: ["parentId", "parentNode"] },
  rules: [],
  ruleOnNodeType,
  overrideSchemaError: (_, { path }) => (isDispensable(path) ? { severity: "warning" } : undefined),
  secrets: secretsByName,
  mentions,
};

function ruleOnNodeType({ workflow }: WorkflowFile, { path }: NodeTypeKey): NodeTypeRuling {
  const graph = workflow.graphs.find((each) => isWithin(path, each.path));
  const [list, , member] = path.slice(graph?.path.length);
  const onCanvas = graph !== undefined && (list === "nodes" || list === "edges" || list === "node_type");
  // What the application keeps in `data` or beside the canvas is its own.
  if (!(onCanvas || path.length === 1) || member === "data") return { kind: "data" };
  return { kind: "structure" };
}
