import type { InputSpec } from "../../graph/catalogue";
import type { GraphNode } from "../../graph/model";
import { quote } from "../../text/wording";
import { type Change, type NewValue, remove, set } from "../../syntax/changes";
import { asString, isEmpty, isObject } from "../../syntax/value";
import type { Editing, Scope } from "../../contract/editing";
import { handleOf, splitHandle } from "./handles";
import { type Binding, configPathOf, type FlowdropWorkflow, type WorkflowPort } from "./model";
import { hiddenPorts } from "./ports";

const BLANKS: Record<string, NewValue> = { number: 0, integer: 0, boolean: false, array: [], object: {}, null: null };

export const editing: Editing<FlowdropWorkflow> = {
  // A workflow port is a promise to its callers, so it stays, unbound.
  remove: (scope, nodes) => bindingsTo(scope, nodes).flatMap(({ binding }) => binding.records.map(remove)),

  deletionNotes: (scope, nodes) =>
    bindingsTo(scope, nodes).map(({ port, binding }) => {
      const name = `${port.side === "target" ? "input" : "output"} ${quote(asString(port.name) ?? "")}`;
      return `The workflow's ${name} was bound to ${quote(binding.nodeId!)}, and is now unbound.`;
    }),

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

function bindingsTo(
  { file, graph }: Scope<FlowdropWorkflow>,
  nodes: readonly GraphNode[],
): { port: WorkflowPort; binding: Binding }[] {
  const chosen = new Set<GraphNode | undefined>(nodes);
  const ports = file.workflow.flows.find((flow) => flow.graph === graph)?.ports ?? [];
  return ports.flatMap((port) =>
    port.bindings.filter(({ node }) => chosen.has(node)).map((binding) => ({ port, binding })),
  );
}

function startingValue({ default: fallback, options, min, types }: InputSpec): NewValue {
  const blank = BLANKS[types?.[0] ?? "string"];
  return fallback ?? options?.[0] ?? min ?? (blank === undefined ? "" : blank);
}
