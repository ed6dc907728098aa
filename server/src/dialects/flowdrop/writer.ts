import { canvasWriter, connectOnCanvas } from "../../contract/canvas/writer";
import type { Assignment, Connection, GraphWriter } from "../../contract/graph-writer";
import type { Scope } from "../../contract/scope";
import type { InputSpec } from "../../graph/catalogue";
import type { GraphNode } from "../../graph/model";
import { type Change, type NewValue, remove, set } from "../../syntax/changes";
import { refuse } from "../../syntax/error";
import { asString, isEmpty, isObject } from "../../syntax/value";
import { quote } from "../../text/wording";
import { groupBy } from "../../util/collections";
import { handleOf, splitHandle } from "./handles";
import { type Binding, configPathOf, type FlowdropFile, type FlowdropWorkflow, type WorkflowPort } from "./model";
import { hiddenPorts } from "./ports";

const BLANKS: Record<string, NewValue> = { number: 0, integer: 0, boolean: false, array: [], object: {}, null: null };

export const writer: GraphWriter<FlowdropWorkflow> = {
  ...canvasWriter,

  hasPlainEdges: true,
  titleAt: [
    ["data", "label"],
    ["data", "config", "instanceTitle"],
  ],
  blank: { id: "new_workflow", name: "New workflow", nodes: [], edges: [] },

  remove(writing, nodes, edges) {
    // A workflow port is a promise to its callers, so it stays, unbound.
    const unbinding = bindingsTo(writing, nodes).flatMap(({ port, binding }) => {
      const name = `${port.side === "target" ? "input" : "output"} ${quote(asString(port.name) ?? "")}`;
      writing.note(`The workflow's ${name} was bound to ${quote(binding.nodeId!)}, and is now unbound.`);
      return binding.records.map(remove);
    });
    return [...unbinding, ...canvasWriter.remove(writing, nodes, edges)];
  },

  connect: (writing, connections) =>
    connectOnCanvas(
      writing,
      connections.map((connection) => withFullHandles(writing.file, connection)),
    ),

  set(writing, assignments) {
    const absent = groupBy(assignments, ({ node, setting }) => (setting ? undefined : node));
    return [
      ...canvasWriter.set(
        writing,
        assignments.filter(({ setting }) => setting),
      ),
      ...[...absent].flatMap(([node, own]) => addSettings(writing.file, node, own)),
    ];
  },
};

function withFullHandles(file: FlowdropFile, connection: Connection): Connection {
  const full = { ...connection };
  for (const side of connection.sides) {
    const { node, port, handle } = connection[side];
    const portId = port?.id ?? splitHandle(handle ?? "", side, connection.edge?.[side].nodeId)?.port ?? handle;
    if (portId === undefined) continue;
    if (hiddenPorts(file, node!, side).has(portId))
      refuse(`The port ${quote(portId)} of ${quote(node!.id)} is not exposed.`);
    full[side] = { ...connection[side], handle: handleOf(node!.id, side, portId) };
  }
  return full;
}

function addSettings({ document }: FlowdropFile, node: GraphNode, assignments: readonly Assignment[]): Change[] {
  const path = configPathOf(node);
  const config = document.valueAt(path);
  const members = assignments.map(
    ({ name, spec, value = startingValue(spec ?? { id: name }) }) => [name, value] as const,
  );
  if (isObject(config)) return members.map(([name, value]) => set([...path, name], value));
  if (!isEmpty(config)) refuse(`The "config" of ${quote(node.id)} is not an object.`);
  return [set(path, Object.fromEntries(members))];
}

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
