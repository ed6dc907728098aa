import { readCanvasNode } from "../../contract/canvas/read";
import type { InputSpec } from "../../graph/catalogue";
import type { GraphNode, Port, Setting } from "../../graph/model";
import type { SourceDocument } from "../../syntax/document";
import type { JsonPath } from "../../syntax/path";
import {
  asArray,
  asObject,
  asString,
  childOf,
  isObject,
  type JsonObject,
  mapObjects,
  type MaybeJson,
  sameValue,
} from "../../syntax/value";
import { asDeclared, type Declared, declaredBy, serverComponent, type ServerComponents } from "./catalogue";
import { isCustom, isLoop } from "./component";
import { isBlank, isExempt, specOf } from "./specs";
import { currentNames, inputTypesOf } from "./types";

/** What a node depends on beyond its own object. */
export interface Surroundings {
  servers: readonly ServerComponents[];
  /** The fields of the group around it, by the id of the node and the name of the field that each stands for. */
  proxies?: ReadonlyMap<string, ReadonlyMap<string, JsonObject>>;
}

/** A field or an output of a component. */
interface Member {
  name: string;
  entry: JsonObject;
  path: JsonPath;
}

interface Field extends Member {
  spec: InputSpec | undefined;
  setting: Setting;
}

/** The editor adds these to a template, and the code does not declare them. */
const ADDED_FIELDS = new Set(["code", "tools_metadata"]);

export function readNode(
  document: SourceDocument,
  object: JsonObject,
  path: JsonPath,
  { servers, proxies }: Surroundings,
): GraphNode | undefined {
  const node = readCanvasNode(document, object, path);
  if (!node) return undefined;
  const data = asObject(object.data);
  const component = asObject(data.node);
  const componentPath = [...path, "data", "node"];
  node.type = asString(data.type);
  node.typePath = [...path, "data", "type"];
  node.title = asString(component.display_name) || undefined;
  node.knownInputs = isObject(component.template);
  if (isObject(asObject(component.flow).data)) node.subgraphId = node.id;
  if (object.type === "noteNode" || data.type === "note") {
    node.role = "note";
    node.settings = [{ name: "text", path: [...componentPath, "description"], value: component.description }];
    return node;
  }

  const declared = declaredBy(serverComponent(servers, node.type), component);
  const fields = Object.entries(asObject(component.template)).flatMap(([name, written]): Field | [] => {
    if (!isObject(written) || name.startsWith("_frontend_")) return [];
    const entry = asDeclared(name, written, declared);
    // A Loop does not mark its list as required, but fails without one.
    const judged = isLoop(node.type) && name === "data" ? { ...entry, required: true } : entry;
    const member = { name, entry: judged, path: [...componentPath, "template", name] };
    return readField(member, node.type, component, declared, proxies?.get(node.id)?.get(name));
  });
  const outputs = mapObjects(component.outputs, [...componentPath, "outputs"], (entry, path) =>
    typeof entry.name === "string" ? { name: entry.name, entry, path } : undefined,
  );
  node.settings = fields.map(({ setting }) => setting);
  node.inputs = [
    ...fields
      .filter(({ name }) => name !== "code")
      .map((field) => readPort(field, inputTypesOf(field.entry), field.spec)),
    ...outputs
      .filter(({ entry }) => entry.allows_loop === true)
      .map((output) => readPort(output, [...asArray(output.entry.types), ...asArray(output.entry.loop_types)])),
  ];
  node.outputs = outputs.map((output) => readPort(output, output.entry.types));
  // Components from before version 1 list no outputs.
  node.knownOutputs = outputs.length > 0;
  node.definition = {
    name: node.type ?? node.id,
    description: asString(component.description),
    inputs: [...fields.flatMap(({ spec }) => spec ?? []), ...absentFields(component, declared)],
    outputs: [],
    // A custom component needs no entry in the server's list.
    origin: isCustom(node.type, component) ? undefined : "file",
  };
  return node;
}

/** `proxy` is the group's field that takes this one's place, and is checked instead. */
function readField(
  member: Member,
  type: string | undefined,
  component: JsonObject,
  declared?: Declared,
  proxy?: JsonObject,
): Field {
  const { name, entry, path } = member;
  const spec = proxy || name === "code" ? undefined : specOf(name, entry, component);
  const setting: Setting = {
    name,
    nameAt: { path, part: "key" },
    path: [...path, "value"],
    value: entry.value,
    // A value cannot supply an input that only an edge can.
    spec: spec?.needsEdge ? undefined : spec,
    blank: isBlank(entry),
    isStock: name === "code" && !isCustom(type, component),
    opaque: proxy ? !sameValue(proxy.value, entry.value) : isExempt(name, entry),
    undeclared: declared?.isFixed && !ADDED_FIELDS.has(name) && childOf(declared.template, name) === undefined,
  };
  return { name, entry, path, spec, setting };
}

/** The fields that the code declares and the template lacks. Each gets the value that the code gives it. */
function absentFields(component: JsonObject, declared: Declared | undefined): InputSpec[] {
  if (!declared?.isFixed) return [];
  return Object.entries(declared.template).flatMap(([name, entry]) => {
    if (!isObject(entry) || name === "code" || childOf(component.template, name) !== undefined) return [];
    return specOf(name, isBlank(entry) ? entry : { ...entry, required: false }, component);
  });
}

function readPort({ name, entry, path }: Member, listed: MaybeJson, spec?: InputSpec): Port {
  const names = asArray(listed).filter((type) => typeof type === "string");
  const own = asString(entry.type);
  // A field also takes an output of its own type.
  const types = own === undefined ? names : [...names, own];
  return {
    id: name,
    handle: name,
    title: asString(entry.display_name),
    type: names.length > 0 ? names.join(" | ") : own,
    types: types.length > 0 ? currentNames(types) : undefined,
    path,
    spec,
    // The editor draws no handle for these until the author brings them out.
    isSecondary: entry.advanced === true || entry.show === false,
    takesOneEdge: !entry.list,
  };
}
