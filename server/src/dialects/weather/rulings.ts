// Weather's answers to the questions that the format-neutral rules ask.
import { withSuppliedField } from "../../contract/canvas/supplied-fields";
import type { NodeTypeKey, NodeTypeRuling, SchemaErrorOverride, WorkflowFile } from "../../contract/dialect";
import { manualFix, safeFix, unsafeFix } from "../../contract/rule";
import type { SchemaError } from "../../contract/shape";
import { replace, set } from "../../syntax/changes";
import { type JsonPath, parentOf } from "../../syntax/path";
import { asArray, asObject, isEmpty, type JsonObject } from "../../syntax/value";

export function ruleOnNodeType(file: WorkflowFile, { path, owner }: NodeTypeKey): NodeTypeRuling {
  if (path.length === 3 && path[0] === "nodes") {
    return { kind: "structure", names: ["type", "node_type_id", "visual_type"], certain: !("type" in owner) };
  }
  // Below a custom key or a value, the keys are somebody's own.
  const isCustom = path[2] === "data" && path.length > 4 && !file.dialect.fields.covers(file, path.slice(0, 4));
  const isData = path.some((step, depth) => (depth === 3 || depth === 5) && DATA_HOLDERS.has(step));
  return isCustom || isData ? { kind: "data" } : { kind: "structure" };
}

const DATA_HOLDERS = new Set<JsonPath[number]>([
  "value",
  "_actualValue",
  "valueDiff",
  "options",
  "signals",
  "executionInfo",
]);

/** What TradingFlow's linter or engine rejects. Its documentation asks for more, but such files run. */
const VITAL =
  /^(?:nodes|edges)?$|^nodes\/#(?:\/(?:id|type|position.*|data))?$|^edges\/|puts(?:\/#(?:\/id)?)?$|outputs\/#\/isDeleted$/;

export function overrideSchemaError(file: WorkflowFile, error: SchemaError): SchemaErrorOverride {
  return withSuppliedField(file, error, ownOverride(file, error));
}

function ownOverride({ document }: WorkflowFile, { keyword, path, value }: SchemaError): SchemaErrorOverride {
  const position = path.map((step) => (typeof step === "number" ? "#" : step)).join("/");
  const isList = /^edges$|puts$/.test(position);
  if (keyword === "required" && isList) {
    if (position !== "edges") return { severity: "warning" };
    // An empty list would make a flow look sound whose wiring is only in the wrong place.
    const fix = mayHoldWiring(asObject(document.value)) ? manualFix : safeFix;
    return { fixes: () => [fix("Add an empty list", [set(path, [])])] };
  }
  const owner = asObject(document.valueAt(parentOf(path)));
  if (keyword === "required" && position === "nodes/#/type" && "node_type" in owner) {
    return { message: 'This node has no "type". Rename its "node_type" to that.' };
  }
  if (keyword === "required" && position === "nodes/#/data" && ("config" in owner || "inputs" in owner)) {
    const shape = "config" in owner ? "the engine's execution shape" : "an older, flat shape";
    return { message: `This node is in ${shape}. In Weather its title, inputs and outputs belong in "data".` };
  }
  if (position === "thumbnailUrl" && keyword === "pattern") {
    return { severity: "warning", message: '"thumbnailUrl" must be a base64 data URI of a PNG, JPEG or WebP image.' };
  }
  if (keyword === "enum" && value === "output" && position.endsWith("collection")) {
    return { severity: "warning", fixes: () => [unsafeFix('Change to "core"', [replace(path, "core")])] };
  }
  if (keyword === "enum" && value === "button") {
    return { severity: "warning", fixes: () => [unsafeFix('Change to "codeInput"', [replace(path, "codeInput")])] };
  }
  return VITAL.test(position) && keyword !== "minItems" ? {} : { severity: "warning" };
}

function mayHoldWiring({ nodes, ...others }: JsonObject): boolean {
  const mirrors = asArray(nodes).map((node) => asObject(asObject(node).data).edges);
  return [...mirrors, ...Object.values(others)].some((value) => typeof value === "object" && !isEmpty(value));
}
