import { settingsIn } from "../../contract/canvas/read";
import type { InputSpec, NodeType, ValueType } from "../../graph/catalogue";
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
  "requiresConfirmation",
  ...Object.values(DYNAMIC_PORT_KEYS).flat(),
]);

const VALUE_TYPES = new Set<unknown>(["string", "number", "integer", "boolean", "array", "object", "null"]);

/** What the 1.x editor's form for a list leaves beside it, such as `branches-0-name`. */
const FORM_LEFTOVER = /^(\w+)-\d+-\w+$/;

/** A node's settings and, where its type is known from `configSchema` or from the site, what they must be. */
export function readConfig(
  node: GraphNode,
  data: JsonObject,
  type?: NodeType,
): Pick<GraphNode, "settings" | "definition"> {
  const settings = settingsIn(data.config, configPathOf(node));
  const definition = type ?? embeddedType(node, data);
  if (!definition) return { settings, definition };

  const specs = new Map(definition.inputs.map((spec) => [spec.id, spec]));
  const isComplete = type !== undefined || asObject(asObject(data.metadata).configSchema).properties != null;
  for (const setting of settings) {
    setting.spec = specs.get(setting.name);
    if (setting.spec || !isComplete) continue;
    const name = FORM_LEFTOVER.exec(setting.name)?.[1] ?? setting.name;
    setting.undeclared = !specs.has(name) && !RESERVED_KEYS.has(name);
  }
  return { settings, definition };
}

function embeddedType(node: GraphNode, data: JsonObject): NodeType | undefined {
  const { configSchema, description } = asObject(data.metadata);
  if (!isObject(configSchema)) return undefined;
  const required = new Set(asArray(configSchema.required).filter((key) => typeof key === "string"));
  const inputs = Array.from(new Set([...Object.keys(asObject(configSchema.properties)), ...required]), (id) =>
    readSpec(id, asObject(childOf(configSchema.properties, id)), required.has(id), childOf(data.config, id)),
  );
  return {
    name: node.type ?? node.id,
    description: asString(description),
    inputs,
    outputs: node.outputs,
    origin: "file",
  };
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
