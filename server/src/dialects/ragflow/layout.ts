import { hasNode } from "../../contract/canvas/read";
import type { JsonPath } from "../../syntax/path";
import { asArray, asObject, asString, isEmpty, isObject, type JsonObject, type MaybeJson } from "../../syntax/value";
import { ENTRY_IDS } from "./operators";

/** Where the parts of a file are. */
export interface Layout {
  /** A template wraps its DSL, and a bare graph has none around it. */
  wrapping: "template" | "dsl" | "bare";
  /** The object that holds `graph`, `components` and the run state, and its path. */
  dsl: JsonObject;
  path: JsonPath;
  /** Absent when the file has components alone. */
  canvasPath: JsonPath | undefined;
  hasComponents: boolean;
}

export function layoutOf(value: MaybeJson): Layout {
  const file = asObject(value);
  const isTemplate = isObject(file.dsl) && !("graph" in file || "components" in file);
  const dsl = isTemplate ? asObject(file.dsl) : file;
  const path = isTemplate ? ["dsl"] : [];
  const hasComponents = isObject(dsl.components) && !isEmpty(dsl.components);
  if (!isTemplate && !("graph" in file) && "nodes" in file) {
    return { wrapping: "bare", dsl, path, canvasPath: [], hasComponents };
  }
  const hasCanvas = !hasComponents || asArray(asObject(dsl.graph).nodes).length > 0;
  const canvasPath = hasCanvas ? [...path, "graph"] : undefined;
  return { wrapping: isTemplate ? "template" : "dsl", dsl, path, canvasPath, hasComponents };
}

export function recognise(value: MaybeJson): boolean {
  const { wrapping, dsl } = layoutOf(value);
  if (wrapping === "bare") return hasNode(dsl, isEntryNode);
  return (
    Object.values(asObject(dsl.components)).some(isComponent) ||
    hasNode(dsl.graph, isEntryNode) ||
    ("sys.query" in asObject(dsl.globals) && Array.isArray(asObject(dsl.graph).nodes))
  );
}

export function resembles(has: (...words: string[]) => boolean): boolean {
  return has("components", "obj", "component_name") || has("nodes", "beginNode", "label", "name");
}

function isComponent(entry: MaybeJson): boolean {
  return typeof asObject(asObject(entry).obj).component_name === "string";
}

function isEntryNode({ type, data }: JsonObject): boolean {
  return (type === "beginNode" || type === "fileNode") && ENTRY_IDS.has(asString(asObject(data).label) ?? "");
}
