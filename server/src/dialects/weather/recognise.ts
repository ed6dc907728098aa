import { hasNode } from "../../contract/canvas/read";
import { asArray, asObject, isObject, type JsonObject, type MaybeJson } from "../../syntax/value";
import { BUILT_IN } from "./catalogue";

const COLLECTIONS = new Set<MaybeJson>(["input", "compute", "trade", "core"]);
const TELLING_KEYS = ["isDeepEdit", "isFlowExecuting"];

/** Weather's conversion removes fields that other React Flow applications need, so a type name alone is not enough. */
export function recognise(value: MaybeJson): boolean {
  const { nodes, thumbnailUrl } = asObject(value);
  const isBlankFlow = Array.isArray(nodes) && nodes.length === 0 && "edges" in asObject(value);
  if (hasNode(value, isWeatherNode) || (isBlankFlow && typeof thumbnailUrl === "string")) return true;
  return hasNode(value, isJustBegun) && !hasNode(value, (node) => "config" in node);
}

/** A node of a known type of which nothing more has been typed. */
function isJustBegun(node: JsonObject): boolean {
  return BUILT_IN.has(node.type as string) && Object.keys(node).every((key) => ["id", "type", "version"].includes(key));
}

function isWeatherNode(node: JsonObject): boolean {
  const data = asObject(node.data);
  if (TELLING_KEYS.some((key) => key in data)) return true;
  const type = node.type ?? node.node_type;
  const hasPorts = Array.isArray(data.inputs) || Array.isArray(data.outputs);
  if (hasPorts && COLLECTIONS.has(data.collection)) return true;
  if (typeof type !== "string" || !type.endsWith("_node")) return false;
  if (asArray(data.inputs).some((input) => isObject(input) && "inputType" in input)) return true;
  // The engine's execution shape has the same types, with `config` in the place of `data`.
  const isOtherShape = "config" in node || (!hasPorts && "label" in data);
  return BUILT_IN.has(type) && !isOtherShape && ("position" in node || "data" in node);
}

export function resembles(has: (...words: string[]) => boolean): boolean {
  if (!has("nodes")) return false;
  const namesType = [...BUILT_IN.keys()].some((type) => has(type));
  return has("collection", "inputType") || has("isDeepEdit") || (namesType && has("position"));
}
