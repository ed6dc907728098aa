// An edge holds each handle twice: as an object in `data` for the backend, and as a string for the editor.
import type { GraphEdge, GraphNode, Port, Side } from "../../graph/model";
import { type Change, set } from "../../syntax/changes";
import type { SourceDocument } from "../../syntax/document";
import type { JsonPath } from "../../syntax/path";
import {
  asArray,
  asObject,
  asString,
  isEmpty,
  isObject,
  type JsonObject,
  type JsonValue,
  type MaybeJson,
} from "../../syntax/value";
import { handlesFit, inputTypesOf } from "./types";

export const HANDLE_KEYS = { source: "sourceHandle", target: "targetHandle" } as const;

/** Stands for a quotation mark in the string. */
export const QUOTE_MARK = "œ";

/** Real handles are a few hundred characters long. */
const MAX_HANDLE_LENGTH = 4000;

export interface HandleCopy {
  path: JsonPath;
  written: MaybeJson;
  /** Absent when the copy is missing or cannot be read. */
  handle: JsonObject | undefined;
}

export function copiesOf(
  document: SourceDocument,
  edge: GraphEdge,
  side: Side,
): { object: HandleCopy; string: HandleCopy } {
  const copyAt = (path: JsonPath, read: (written: MaybeJson) => unknown): HandleCopy => {
    const written = document.valueAt(path);
    const handle = read(written);
    return { path, written, handle: isObject(handle) ? handle : undefined };
  };
  return {
    object: copyAt([...edge.path, "data", HANDLE_KEYS[side]], (written) => written),
    string: copyAt([...edge.path, HANDLE_KEYS[side]], decode),
  };
}

function decode(written: MaybeJson): unknown {
  if (typeof written !== "string" || written.length > MAX_HANDLE_LENGTH || !written.includes("{")) return undefined;
  try {
    return JSON.parse(written.replaceAll(QUOTE_MARK, '"'));
  } catch {
    return undefined;
  }
}

/** The port that a copy names in a form that Langflow does not read: by its name alone, or as the other copy would. */
export function looseNameOf({ written }: HandleCopy, side: Side): string | undefined {
  const handle = typeof written === "string" ? decode(written) : written;
  if (isObject(handle)) return portNameOf(handle, side);
  return typeof written === "string" && /^[^{|]{1,300}$/.test(written) ? written : undefined;
}

/** Whether the backend refuses the flow, because the types in this edge's two objects have nothing in common. */
export function isRefused(document: SourceDocument, edge: GraphEdge): boolean {
  const { sourceHandle, targetHandle } = asObject(document.valueAt([...edge.path, "data"]));
  return isObject(sourceHandle) && isObject(targetHandle) && !handlesFit(sourceHandle, targetHandle);
}

/** As the editor writes it: sorted keys and no spaces. */
export function encode(handle: JsonObject): string {
  const sortKeys = (_key: string, value: JsonValue): JsonValue =>
    isObject(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;
  return JSON.stringify(handle, sortKeys).replaceAll('"', QUOTE_MARK);
}

/** The parts of the target's handle, if it is the `types|field|id` that early versions wrote, with no second copy. */
export function earlyHandleParts(document: SourceDocument, edge: GraphEdge): string[] | undefined {
  const { data, targetHandle } = asObject(document.valueAt(edge.path));
  if (!isEmpty(data) || typeof targetHandle !== "string" || targetHandle.includes("{")) return undefined;
  const parts = targetHandle.split("|", 4);
  return parts.length === 3 ? parts : undefined;
}

/** The key that names the port. A loop-back target is an output, and is named as one. */
export function portKeyOf(handle: JsonObject, side: Side): "fieldName" | "name" {
  return side === "target" && "fieldName" in handle ? "fieldName" : "name";
}

export function portNameOf(handle: JsonObject | undefined, side: Side): string | undefined {
  return handle && asString(handle[portKeyOf(handle, side)]);
}

/** Whether the editor draws a handle for this input. */
export function takesEdges(document: SourceDocument, { path }: Port): boolean {
  const entry = asObject(document.valueAt(path!));
  return entry.show !== false && (entry.allows_loop === true || !isEmpty(inputTypesOf(entry)));
}

/** The handle that the editor gives to this port. */
export function handleFor(document: SourceDocument, node: GraphNode, port: Port, side: Side): JsonObject {
  const entry = asObject(document.valueAt(port.path!));
  if (port.path!.at(-2) === "template") {
    return { fieldName: port.id, id: node.id, inputTypes: inputTypesOf(entry), proxy: entry.proxy, type: entry.type };
  }
  const types = asArray(entry.types);
  const chosen = types.length > 1 && typeof entry.selected === "string" ? [entry.selected] : types.slice(0, 1);
  const looped = side === "target" ? asArray(entry.loop_types) : [];
  return { dataType: node.type, id: node.id, name: port.id, output_types: [...chosen, ...looped] };
}

/** Writes both copies of each of these handles. */
export function writeHandles(
  document: SourceDocument,
  edge: GraphEdge,
  handles: readonly [Side, JsonObject][],
): Change[] {
  const dataPath = [...edge.path, "data"];
  const members = handles.map(([side, handle]) => [HANDLE_KEYS[side], handle] as const);
  const objects =
    isObject(document.valueAt(dataPath)) || members.length === 0
      ? members.map(([key, handle]) => set([...dataPath, key], handle))
      : [set(dataPath, Object.fromEntries(members))];
  return [...objects, ...members.map(([key, handle]) => set([...edge.path, key], encode(handle)))];
}

/** The spacing of a handle's string differs from one version of the editor to the next. */
export function normaliseHandle(written: MaybeJson): MaybeJson {
  const handle = decode(written);
  return isObject(handle) ? encode(handle) : written;
}
