import type { WorkflowFile } from "../../contract/dialect";
import { type GraphNode, knowsPortsOn, type Port, portsOn, type Side } from "../../graph/model";
import type { JsonPath } from "../../syntax/path";
import { asArray, asObject, asString, type JsonObject, mapObjects } from "../../syntax/value";
import type { SiteType } from "./drupal/node-types";
import { handleOf, splitHandle } from "./handles";
import { configPathOf, PORT_LISTS } from "./model";

/** The config keys under which an author adds ports. */
export const DYNAMIC_PORT_KEYS = { source: ["dynamicOutputs"], target: ["dynamicInputs", "dynamicParameters"] };

/** Ports that a server adds by itself, so that a copy of the node type may lack them. */
export const RESERVED_PORTS = {
  source: ["trigger", "error", "tool", "output"],
  target: ["trigger", "tool", "loop_back", "input"],
};

const CONTROL_PORTS = new Set(["trigger", "error", "tool", "loop_back"]);

/**
 * The ports that the file shows a node to have. Only dynamic ones have an `idPath`: the author names no others.
 * `handles` are those of the node's edges, which are all that a stored workflow says of most ports.
 */
export function readPorts(
  node: GraphNode,
  data: JsonObject,
  side: Side,
  handles: readonly string[],
  type?: SiteType,
): Port[] {
  const listed = (owner: "config" | "metadata", key: string, idKey: string, isDynamic = false): Port[] =>
    mapObjects(asObject(data[owner])[key], [...node.path, "data", owner, key], (entry, path) => {
      const id = asString(entry[idKey]);
      if (!id) return undefined;
      const title = asString(entry.label) ?? asString(entry.name);
      const idPath = isDynamic ? [...path, idKey] : undefined;
      const isSecondary = CONTROL_PORTS.has(id);
      return {
        id,
        handle: handleOf(node.id, side, id),
        isSecondary,
        title,
        type: asString(entry.dataType),
        path,
        idPath,
      };
    });
  const ports = DYNAMIC_PORT_KEYS[side].flatMap((key) => listed("config", key, "name", true));
  const taken = new Set(ports.map(({ handle }) => handle));
  const add = (port: Port): void => {
    if (!taken.has(port.handle)) ports.push(port);
    taken.add(port.handle);
  };
  listed("metadata", PORT_LISTS[side], "id").forEach(add);
  if (side === "source") listed("config", "branches", "name").forEach(add);
  const overrides = asArray(asObject(asObject(data.config).ports)[PORT_LISTS[side]]).map(asObject);
  for (const id of type ? portsOfType(type, data, side) : []) {
    const spec = side === "target" ? type!.inputs.find((each) => each.id === id) : undefined;
    const isHidden = overrides.some((override) => override.id === id && override.exposed === false);
    add({ id, handle: handleOf(node.id, side, id), isSecondary: isHidden || CONTROL_PORTS.has(id), spec });
  }
  const isComplete = knowsPortsOn(node, side);
  if (isComplete)
    for (const id of RESERVED_PORTS[side]) add({ id, handle: handleOf(node.id, side, id), isSecondary: true });
  for (const handle of handles) {
    // A server takes only the port from a handle, and the editor accepts a port alone.
    const id = splitHandle(handle, side, node.id)?.port ?? handle;
    if (!isComplete || taken.has(handleOf(node.id, side, id))) add({ id, handle });
  }
  return ports;
}

/** Those that its file declares, and those that come of a default which the node leaves as it is. */
function portsOfType({ ports, inputs }: SiteType, data: JsonObject, side: Side): string[] {
  const keys = [...DYNAMIC_PORT_KEYS[side], ...(side === "source" ? ["branches"] : [])];
  const defaults = inputs.filter(({ id }) => keys.includes(id) && asObject(data.config)[id] === undefined);
  const named = defaults.flatMap((spec) =>
    asArray(spec.default).flatMap((each) => asString(asObject(each).name) ?? []),
  );
  return [...(ports?.[side] ?? []), ...named];
}

export interface Hiding {
  /** The flag that hides the port. */
  path: JsonPath;
  /** The author hid it. Otherwise its definition does, and nothing overrides that. */
  byOverride: boolean;
}

/** The ports of a node that are not exposed, by id. */
export function hiddenPorts({ document }: WorkflowFile, node: GraphNode, side: Side): Map<string, Hiding> {
  const hidden = new Map<string, Hiding>();
  for (const { id, path } of portsOn(node, side)) {
    if (path && asObject(document.valueAt(path)).exposedByDefault === false) {
      hidden.set(id, { path: [...path, "exposedByDefault"], byOverride: false });
    }
  }
  const listPath = [...configPathOf(node), "ports", PORT_LISTS[side]];
  asArray(document.valueAt(listPath)).forEach((override, index) => {
    const { id, exposed } = asObject(override);
    if (typeof id !== "string") return;
    if (exposed === true) hidden.delete(id);
    if (exposed === false) hidden.set(id, { path: [...listPath, index, "exposed"], byOverride: true });
  });
  return hidden;
}
