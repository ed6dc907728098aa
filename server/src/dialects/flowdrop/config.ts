import { settingsIn } from "../../contract/canvas/read";
import type { InputSpec, ValueType } from "../../graph/catalogue";
import type { GraphNode } from "../../graph/model";
import {
  asArray,
  asNumber,
  asObject,
  asString,
  childOf,
  isEmpty,
  isObject,
  type JsonObject,
  type MaybeJson,
} from "../../syntax/value";
import { configPathOf } from "./model";
import { DYNAMIC_PORT_KEYS } from "./ports";

/** Keys that the editor or the server reads on a node of any type. */
const RESERVED_KEYS = new Set([
  ...["nodeType", "instanceTitle", "instanceDescription", "instanceBadge", "branches", "ports", "maxRetries"],
  ...Object.values(DYNAMIC_PORT_KEYS).flat(),
]);

const VALUE_TYPES = new Set<unknown>(["string", "number", "integer", "boolean", "array", "object", "null"]);

/** A node's settings and, where the file embeds its type's `configSchema`, what they must be. */
export function readConfig(node: GraphNode, data: JsonObject): Pick<GraphNode, "settings" | "definition"> {
  const settings = settingsIn(data.config, configPathOf(node));
  const { configSchema, description } = asObject(data.metadata);
  if (!isObject(configSchema)) return { settings, definition: undefined };

  const required = new Set(asArray(configSchema.required).filter((key) => typeof key === "string"));
  const specs = new Map<string, InputSpec>();
  for (const id of new Set([...Object.keys(asObject(configSchema.properties)), ...required])) {
    const property = asObject(childOf(configSchema.properties, id));
    specs.set(id, readSpec(id, property, required.has(id), childOf(data.config, id)));
  }
  for (const setting of settings) {
    setting.spec = specs.get(setting.name);
    setting.undeclared = !setting.spec && configSchema.properties != null && !RESERVED_KEYS.has(setting.name);
  }
  const name = node.type ?? node.id;
  const definition = { name, description: asString(description), inputs: [...specs.values()], outputs: node.outputs };
  return { settings, definition };
}

function readSpec(id: string, property: JsonObject, required: boolean, value: MaybeJson): InputSpec {
  const options = asArray(property.enum);
  return {
    id,
    description: asString(property.description),
    required,
    types: typesOf(property, value),
    options: options.length > 0 ? options : undefined,
    min: asNumber(property.minimum),
    max: asNumber(property.maximum),
    minLength: asNumber(property.minLength),
    maxLength: asNumber(property.maxLength),
    default: property.default,
  };
}

/** Nothing for types of FlowDrop's own, such as `mixed`. */
function typesOf({ type }: JsonObject, value: MaybeJson): ValueType[] | undefined {
  const types = Array.isArray(type) ? type : [type];
  if (types.length === 0 || !types.every((each): each is ValueType => VALUE_TYPES.has(each))) return undefined;
  // PHP writes an empty list and an empty map alike.
  const isEither = typeof value === "object" && value !== null && isEmpty(value);
  return isEither && (types.includes("array") || types.includes("object")) ? undefined : types;
}
