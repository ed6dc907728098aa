import type { JsonPath } from "../../json/path";
import { asObject, mapObjects, type MaybeJson, valueAt } from "../../json/value";
import type { Dialect, FaultVerdict, NodeTypeRuling, NodeTypeSite, WorkflowFile } from "../dialect";
import type { ShapeFault } from "../shape";
import { hasKeys } from "../shared/canvas";
import { editing, exporting } from "./editing";
import { fields } from "./fields";
import { mentions, references } from "./mentions";
import { findFlows, read } from "./read";
import { edgeIntoHiddenField } from "./rules/edge-into-hidden-field";
import { handleMismatch } from "./rules/handle-mismatch";

export const langflow: Dialect = {
  name: "langflow",
  title: "Langflow",
  markers: ["nodes"],
  recognise: (value) => findFlows(value).length > 0,
  resembles: (text) => hasKeys(text, "nodes", "genericNode", "template"),
  read,
  fields,
  rules: [handleMismatch, edgeIntoHiddenField],
  ruleOnNodeType,
  judgeFault,
  secrets: ({ json, workflow }) => workflow.graphs.flatMap(({ path }) => secretsIn(json.valueAt(path), path)),
  references,
  mentions,
  editing,
  exporting,
};

/** The backend runs a flow without these, and the editor lays out nodes that have no position. */
function judgeFault(_file: WorkflowFile, { path }: ShapeFault): FaultVerdict | undefined {
  const isEdgeId = path.at(-1) === "id" && path.at(-3) === "edges";
  return isEdgeId || path.includes("viewport") || path.includes("position") ? { severity: "warning" } : undefined;
}

/** A component's fields are named by its author and filled in by the user. */
const DATA_KEYS = new Set<unknown>(["template", "custom_fields", "metadata", "outputs"]);

function ruleOnNodeType(_file: WorkflowFile, { path }: NodeTypeSite): NodeTypeRuling {
  if (path.some((step, index) => DATA_KEYS.has(step) && path[index - 1] === "node")) return { kind: "data" };
  return { kind: "structure", twins: ["type", "node_type_id", "visual_type"] };
}

/** The password fields of a canvas and of the groups on it. With `load_from_db`, a value only names a variable. */
function secretsIn(canvas: MaybeJson, canvasPath: JsonPath): JsonPath[] {
  return mapObjects(asObject(canvas).nodes, [...canvasPath, "nodes"], (node, nodePath) => {
    const path = [...nodePath, "data", "node"];
    const { template, flow } = asObject(valueAt(node, ["data", "node"]));
    const own = Object.entries(asObject(template))
      .filter(([, field]) => asObject(field).password === true && asObject(field).load_from_db !== true)
      .map(([name]) => [...path, "template", name, "value"]);
    return [...own, ...secretsIn(asObject(flow).data, [...path, "flow", "data"])];
  }).flat();
}
