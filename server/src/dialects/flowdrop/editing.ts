import type { InputSpec } from "../../graph/catalogue";
import { type Change, type NewValue, remove, set } from "../../json/changes";
import { isEmpty, isObject } from "../../json/value";
import type { Editing } from "../editing";
import { handleOf, holdsMarker, splitHandle } from "./handles";
import { configPathOf, type FlowdropWorkflow } from "./model";
import { hiddenPorts } from "./ports";

const BLANKS: Record<string, NewValue> = { number: 0, integer: 0, boolean: false, array: [], object: {}, null: null };

export const editing: Editing<FlowdropWorkflow> = {
  refuseRename: (_scope, _node, newId) =>
    holdsMarker(newId)
      ? 'FlowDrop splits a handle at its first "-input-" or "-output-", so a node id cannot hold those words after a hyphen.'
      : undefined,

  // A workflow port is a promise to its callers, so it stays, unbound.
  remove({ file, graph }, nodes) {
    const removed = new Set(nodes);
    const ports = file.workflow.flows.find((flow) => flow.graph === graph)?.ports ?? [];
    return ports
      .flatMap(({ bindings }) => bindings)
      .flatMap(({ node, records }) => (node && removed.has(node) ? records.map(remove) : []));
  },

  reattach({ file }, edge, side, node, port) {
    const { nodeId, handle = "", handlePath } = edge[side];
    const portId = port?.id ?? splitHandle(handle, side, nodeId)?.port;
    if (portId === undefined) return [];
    return hiddenPorts(file, node, side).has(portId) ? undefined : [set(handlePath!, handleOf(node.id, side, portId))];
  },

  addInput({ file }, node, spec): Change[] | undefined {
    const path = configPathOf(node);
    const config = file.json.valueAt(path);
    const value = startingValue(spec);
    if (isObject(config)) return [set([...path, spec.id], value)];
    if (!isEmpty(config)) return undefined;
    return [set(path, { [spec.id]: value })];
  },
};

function startingValue({ default: fallback, options, min, types }: InputSpec): NewValue {
  const blank = BLANKS[types?.[0] ?? "string"];
  return fallback ?? options?.[0] ?? min ?? (blank === undefined ? "" : blank);
}
