import { canvasesIn } from "../../contract/canvas/find";
import { hasNode } from "../../contract/canvas/read";
import type { JsonPath } from "../../syntax/path";
import { asArray, asObject, asString, isObject, type JsonObject, type MaybeJson } from "../../syntax/value";
import { isWellFormed } from "./handles";
import { type PayloadKind, payloadKindOf } from "./payloads";

/** A workflow or a runtime payload, somewhere in a file. */
export interface Part {
  kind: "workflow" | "bundled-workflow" | PayloadKind;
  path: JsonPath;
}

/** The keys under which responses and exports hold their content. */
const WRAPPERS = "data payload flow workflow workflows snapshot jobs messages items result results".split(" ");
const MAX_WRAPPING = 4;

/** Every workflow and payload in a value, whether alone, in a list, in an API envelope or in a bundle. */
export function findParts(root: MaybeJson): Part[] {
  const parts: Part[] = [];
  const visit = (value: MaybeJson, path: JsonPath, besideWorkflow = false): void => {
    if (path.length > MAX_WRAPPING) return;
    if (Array.isArray(value)) {
      const hasWorkflow = value.some((item) => isObject(item) && isWorkflow(item));
      value.forEach((item, index) => isObject(item) && visit(item, [...path, index], hasWorkflow));
    }
    if (!isObject(value)) return;
    const kind = isWorkflow(value) || (besideWorkflow && "nodes" in value) ? "workflow" : payloadKindOf(value);
    if (asString(value.format)?.startsWith("flowdrop.bundle/")) {
      parts.push({ kind: "bundled-workflow", path: [...path, "payload", "flow"] });
    } else if (kind) {
      parts.push({ kind, path });
    } else {
      for (const key of WRAPPERS) if (key in value) visit(value[key], [...path, key]);
      for (const [id, status] of Object.entries(asObject(value.node_statuses))) {
        visit(status, [...path, "node_statuses", id]);
      }
    }
  };
  visit(root, []);
  if (parts.length > 0) return parts;
  return canvasesIn(root).flatMap(({ object, path }) => (isWorkflow(object) ? { kind: "workflow", path } : []));
}

function isWorkflow(object: JsonObject): boolean {
  if (asObject(object.metadata).format === "flowdrop") return true;
  if (!("nodes" in object)) return false;
  const edges = asArray(object.edges).filter(isObject);
  return (
    isDrupalEntity(object) ||
    hasNode(object, isFlowdropNode) ||
    edges.some((edge) => asString(edge.class)?.startsWith("flowdrop--edge--")) ||
    (hasNode(object, (node) => looseTypeOf(node) !== undefined) && edges.some(hasFlowdropHandles))
  );
}

/** Drupal's bookkeeping is all that marks an empty workflow. */
function isDrupalEntity(object: JsonObject): boolean {
  const hasAll = (...keys: string[]): boolean => keys.every((key) => key in object);
  return hasAll("edges") && (hasAll("langcode", "uuid", "label") || hasAll("created", "changed", "uid"));
}

function isFlowdropNode(node: JsonObject): boolean {
  const metadata = asObject(asObject(node.data).metadata);
  if (node.type === "universalNode" || "node_type_id" in metadata || "executor_plugin" in metadata) return true;
  // The editor numbers its ids: `chat_output.1`.
  const isNumbered = /[a-z]\.\d+$/i.test(asString(node.id)?.slice(-20) ?? "");
  return isNumbered && looseTypeOf(node) !== undefined && ("config" in asObject(node.data) || "node_type" in metadata);
}

/** The type under a name that other applications use too. */
function looseTypeOf(node: JsonObject): string | undefined {
  const metadata = asObject(asObject(node.data).metadata);
  return asString(metadata.id) ?? asString(metadata.node_type);
}

function hasFlowdropHandles({ source, sourceHandle, target, targetHandle }: JsonObject): boolean {
  return (
    isWellFormed(asString(sourceHandle) ?? "", asString(source) ?? "", "source") &&
    isWellFormed(asString(targetHandle) ?? "", asString(target) ?? "", "target")
  );
}
