import { canvasWriter, connectOnCanvas } from "../../contract/canvas/writer";
import type { Assignment, Connection, GraphWriter, NewNode, Writing } from "../../contract/graph-writer";
import type { Scope } from "../../contract/scope";
import { refuseCreation } from "../../contract/writing/record-writer";
import type { InputSpec } from "../../graph/catalogue";
import type { GraphNode } from "../../graph/model";
import { appendEach, type Change, type NewValue, remove, set } from "../../syntax/changes";
import { refuse } from "../../syntax/error";
import { asString, isEmpty, isObject } from "../../syntax/value";
import { nameMaker } from "../../text/names";
import { printable, quote } from "../../text/wording";
import { groupBy } from "../../util/collections";
import { followEdit } from "./drupal/dependencies";
import { isOfVersion2 } from "./drupal/node-types";
import { configNameOf, PREFIXES } from "./drupal/site";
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
  blank(options) {
    const id = configNameOf(options)?.slice(PREFIXES.workflow.length);
    if (id === undefined) return { id: "new_workflow", name: "New workflow", nodes: [], edges: [] };
    return { langcode: "en", status: true, dependencies: {}, id, label: "New workflow", nodes: [], edges: [] };
  },

  follow: followEdit,

  idMaker(_scope, isTaken) {
    const nextName = nameMaker(isTaken);
    // The editor numbers the nodes of a type from 1.
    return ({ id, type }) => nextName(id === type ? `${id}.0` : id);
  },

  add(writing, created, copied) {
    const records = created.map((node) => [writing.graph.nodesPath!, storedNode(writing, node)] as const);
    return [...appendEach(writing.file.document, records), ...canvasWriter.add(writing, [], copied)];
  },

  rename(writing, newIds) {
    for (const [node, id] of newIds) noteTriggers(writing, node, `Change its "node_id" to ${quote(id)}`);
    return canvasWriter.rename(writing, newIds);
  },

  remove(writing, nodes, edges) {
    for (const node of nodes) noteTriggers(writing, node, "Delete it too");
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

/** A node of one of the site's types. FlowDrop 1.x needs more than a type's file gives. */
function storedNode(writing: Writing<FlowdropWorkflow>, node: NewNode): NewValue {
  const { id, type, position } = node;
  const { entity, inputs } = writing.file.workflow.catalogue?.get(type) ?? {};
  if (!entity || !inputs || !isOfVersion2(entity)) refuseCreation(writing, node);
  const defaults = inputs.filter(({ needsEdge }) => !needsEdge).map((spec) => [spec.id, spec.default] as const);
  const data = {
    label: asString(entity.label) ?? type,
    config: Object.fromEntries(defaults),
    metadata: { node_type_id: type },
  };
  return { id, position: { ...position }, data };
}

/** Other files are never written to. */
function noteTriggers({ file, graph, note }: Writing<FlowdropWorkflow>, { id }: GraphNode, advice: string): void {
  const workflowId = asString(file.document.valueAt([...graph.path, "id"])) ?? "";
  for (const name of file.workflow.site?.triggersAt(workflowId, id) ?? [])
    note(`The trigger in ${printable(name)} starts the workflow at ${quote(id)}, and was not changed. ${advice}.`);
}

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
