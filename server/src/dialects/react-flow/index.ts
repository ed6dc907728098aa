import { isWithin, type JsonPath } from "../../json/path";
import type { Dialect, NodeTypeRuling, WorkflowFile } from "../dialect";
import { hasKeys } from "../shared/canvas";
import { secretsByName } from "../shared/secret-names";
import { fields } from "./fields";
import { findCanvases, read } from "./read";

export const reactFlow: Dialect = {
  name: "react-flow",
  title: "React Flow",
  markers: ["nodes"],
  recognise: (value) => findCanvases(value).length > 0,
  resembles: (text) => hasKeys(text, "nodes", "id", "position", "x", "y", "edges", "source", "target"),
  read,
  fields,
  rules: [],
  ruleOnNodeType,
  // The library draws a graph without these, or with a wrong value in their place.
  judgeFault: (_, { path }) => (path.includes("viewport") || isEdgeId(path) ? { severity: "warning" } : undefined),
  secrets: secretsByName,
};

function isEdgeId(path: JsonPath): boolean {
  return path.at(-1) === "id" && path.at(-3) === "edges";
}

function ruleOnNodeType({ workflow }: WorkflowFile, { path }: { path: JsonPath }): NodeTypeRuling {
  const graph = workflow.graphs.find((each) => isWithin(path, each.path));
  const [list, , member] = path.slice(graph?.path.length);
  const onCanvas = graph !== undefined && (list === "nodes" || list === "edges" || list === "node_type");
  // What the application keeps in `data` or beside the canvas is its own.
  if (!(onCanvas || path.length === 1) || member === "data") return { kind: "data" };
  return { kind: "structure" };
}
