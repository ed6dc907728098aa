import type { JsonPath } from "../../syntax/path";
import { asArray, asObject, isObject, type MaybeJson, valueAt } from "../../syntax/value";

/** A template has a list of node types around its workflow, so the innermost place comes first. */
const PLACES: readonly JsonPath[] = [["workflow", "workflow"], [], ["workflow"], ["data"]];

/** Where the workflows are: one alone or in a template, a list from the command line, or a page from the API. */
export function findWorkflows(value: MaybeJson): JsonPath[] {
  for (const path of PLACES) {
    const found = valueAt(value, path);
    if (isWorkflow(found)) return [path];
    const items = asArray(found);
    if (items.some(isWorkflow))
      return items.flatMap((item, index) => (isObject(item) && "nodes" in item ? [[...path, index]] : []));
  }
  return [];
}

function isWorkflow(value: MaybeJson): boolean {
  const { nodes, connections, edges } = asObject(value);
  if (!Array.isArray(nodes) || (connections === undefined && edges !== undefined)) return false;
  if (nodes.length === 0) return isObject(connections);
  return nodes.some((node) => {
    const { name, type, typeVersion, parameters, position } = asObject(node);
    if (typeof type !== "string") return false;
    if (/^(?:n8n-nodes-|@n8n\/)/.test(type)) return (connections ?? parameters ?? position) !== undefined;
    const isPlaced = type.includes(".") && Array.isArray(position);
    return isObject(connections) && typeof name === "string" && (isPlaced || typeVersion !== undefined);
  });
}
