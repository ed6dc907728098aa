import type { SchemaErrorOverride } from "../../contract/dialect";
import { manualFix, safeFix, unsafeFix } from "../../contract/rule";
import type { SchemaError } from "../../contract/shape";
import { remove, set } from "../../syntax/changes";
import type { JsonPath, PathStep } from "../../syntax/path";
import { asArray } from "../../syntax/value";
import type { ComfyFile } from "./model";

/** The editor's validation is advisory, so what it finds is an error only where loading fails or loses something. */
export function overrideSchemaError({ workflow }: ComfyFile, { path, value }: SchemaError): SchemaErrorOverride {
  let start = 0;
  while (path[start] === "definitions" && path.length > start + 3) start += 3;
  const [member, index, key] = path.slice(start);
  const depth = path.length - start;

  if (member === "version" && start === 0) {
    const hasArrayLinks = workflow.root.edges.some((link) => link.isArray);
    const version = hasArrayLinks || "last_node_id" in workflow.root.raw ? 0.4 : 1;
    return {
      severity: hasArrayLinks ? "error" : "warning",
      fixes: () => [unsafeFix(`Set "version" to ${version}`, [set(path, version)])],
    };
  }
  if ((member === "links" || member === "nodes") && index !== undefined && depth === 2 && value === null) {
    return { severity: "error", fixes: () => [safeFix("Remove the null entry", [remove(path)])] };
  }
  if (member === "nodes" && key === "properties" && depth > 3)
    return adviceOnProperty(path, depth === 4 ? path.at(-1) : undefined);
  const breaksNodes = member === "nodes" && (depth <= 2 || (depth === 3 && (key === "id" || key === "type")));
  const isUntypedRow = depth === 2 && asArray(value).length >= 5 && start === 0 && workflow.root.isLegacy;
  const breaksLinks = member === "links" && value !== undefined && depth <= 2 && value !== null && !isUntypedRow;
  const breaksRow = member === "links" && depth === 3 && key !== "type" && key !== "parentId" && key !== 5;
  return { severity: breaksNodes || breaksLinks || breaksRow ? "error" : "warning" };
}

const PACK_FIELDS = new Map<unknown, string>([
  ["cnr_id", "the pack's id in the Comfy Registry"],
  ["aux_id", 'the pack\'s repository as "owner/name"'],
  ["ver", 'a version such as "1.2.0", a commit hash or "unknown"'],
]);

/** What a node says of its pack and its models has no effect on the run. */
function adviceOnProperty(path: JsonPath, key: PathStep | undefined): SchemaErrorOverride {
  const wanted = PACK_FIELDS.get(key);
  if (wanted === undefined) return { severity: "info" };
  return {
    severity: "info",
    message: `"${key}" must be ${wanted}. The workflow runs, but an editor that validates it raises an alert on every load. Correct it, or remove it.`,
    fixes: () => [manualFix(`Remove "${key}"`, [remove(path)])],
  };
}
