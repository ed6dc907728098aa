import { isDispensable } from "../../contract/canvas/read";
import { withSuppliedField } from "../../contract/canvas/supplied-fields";
import type { SchemaErrorOverride, WorkflowFile } from "../../contract/dialect";
import { type Fix, manualFix, unsafeFix } from "../../contract/rule";
import type { SchemaError } from "../../contract/shape";
import type { Graph } from "../../graph/model";
import { set } from "../../syntax/changes";
import { type JsonPath, PathMap } from "../../syntax/path";
import { asObject, asString } from "../../syntax/value";
import { quote } from "../../text/wording";
import { oncePer } from "../../util/once";

/** Types of field as JSON Schema spells them, with Langflow's spelling. */
const FIELD_TYPES = new Map<unknown, string>([
  ["string", "str"],
  ["integer", "int"],
  ["number", "float"],
  ["boolean", "bool"],
]);

/** Whether a graph was ever on a canvas. One that was built in Python has no positions, edge ids or handle strings. */
export const isLaidOut = oncePer(({ nodes }: Graph) => nodes.some(({ position }) => position !== undefined));

const graphsByPath = oncePer(
  ({ workflow }: WorkflowFile) => new PathMap(workflow.graphs.map((graph) => [graph.path, graph] as const)),
);

export function overrideSchemaError(file: WorkflowFile, error: SchemaError): SchemaErrorOverride {
  const { keyword, path, value } = error;
  const meant = FIELD_TYPES.get(value);
  if (keyword === "not" && meant !== undefined) {
    const message = `The backend refuses a field of type ${quote(value as string)}. Write ${quote(meant)}.`;
    return { message, fixes: () => [unsafeFix(`Change to ${quote(meant)}`, [set(path, meant)])] };
  }
  if (keyword === "required" && path.at(-1) === "_type") return missingClass(file, path);
  if (keyword === "required" && path.at(-1) === "id" && path.at(-2) === "data") {
    const id = asString(file.document.valueAt([...path.slice(0, -2), "id"]));
    return { fixes: () => (id === undefined ? [] : [unsafeFix("Repeat the node's id", [set(path, id)])]) };
  }
  if (!isDispensable(path) && !path.includes("position")) return withSuppliedField(file, error);
  const graph = keyword === "required" ? graphsByPath(file).get(path.slice(0, -3)) : undefined;
  // The editor lays the whole graph out when a node has no position, and no longer does once all have one.
  return withSuppliedField(file, error, { severity: graph && !isLaidOut(graph) ? "hint" : "warning" }, manualFix);
}

function missingClass({ document }: WorkflowFile, path: JsonPath): SchemaErrorOverride {
  const nodePath = path.slice(0, -4);
  const data = asObject(document.valueAt([...nodePath, "data"]));
  const setting = (at: JsonPath, word: string): Fix[] => [unsafeFix(`Set it to ${quote(word)}`, [set(at, word)])];
  if (data.type !== "note") {
    return { fixes: () => (Array.isArray(asObject(data.node).outputs) ? setting(path, "Component") : []) };
  }
  return {
    severity: "warning",
    message: `The backend skips a note only if the node's "type" is "noteNode". Set that, or delete the note.`,
    fixes: () => setting([...nodePath, "type"], "noteNode"),
  };
}
