import { canvasWriter } from "../../../contract/canvas/writer";
import type { Assignment, GraphWriter, NewNode, Writing } from "../../../contract/graph-writer";
import { vetRenamings } from "../../../contract/writing/node-ids";
import { renameMentions } from "../../../contract/writing/renaming";
import type { GraphNode } from "../../../graph/model";
import { type Change, replace, set } from "../../../syntax/changes";
import { refuse } from "../../../syntax/error";
import type { JsonValue } from "../../../syntax/value";
import { buildComponent } from "../build";
import { componentPath, formOfNode, isRun, type RagflowWorkflow } from "../model";
import { isOnlyDrawn } from "../operators";
import { paramsOf } from "../params";
import { adoptReferences, closeOff, reconnectEntry } from "./completion";
import { connect } from "./connection";
import { copy } from "./copy";
import { Drawing } from "./drawing";
import { idMaker, whyNotId } from "./ids";
import { removeRecords, whyNotRemovable } from "./removal";

export const writer: GraphWriter<RagflowWorkflow> = {
  ...canvasWriter,
  idMaker,

  add: (writing, created, copied) => [...create(writing, created), ...copy(writing, copied)],

  remove(writing, nodes, edges) {
    const { workflow } = writing.file;
    const reason = whyNotRemovable(workflow, nodes);
    if (reason !== undefined) refuse(reason);
    return [...removeRecords(workflow, nodes, edges), ...canvasWriter.remove(writing, nodes, edges)];
  },

  rename(writing, newIds) {
    const { workflow } = writing.file;
    vetRenamings(newIds, (node, newId) => whyNotId(workflow, node, newId));
    return [
      ...[...newIds].flatMap(([node, id]) => componentForTwin(workflow, node, id)),
      ...renameMentions(writing, newIds),
    ];
  },

  connect,

  set: (writing, assignments) => [
    ...canvasWriter.set(writing, assignments),
    ...assignments.flatMap((assignment) => respeltParam(writing.file.workflow, assignment)),
  ],

  complete: (writing, nodes, dead) => [
    ...adoptReferences(writing, dead),
    ...reconnectEntry(writing, nodes),
    ...closeOff(writing, nodes),
  ],
};

function create(writing: Writing<RagflowWorkflow>, created: readonly NewNode[]): Change[] {
  const { workflow } = writing.file;
  const drawing = new Drawing(writing.file);
  const components = created.flatMap(({ id, type, position, parent }) => {
    drawing.add({ id, operator: type, name: id, form: {} }, position, parent);
    const component = { obj: { component_name: type, params: {} }, downstream: [], upstream: [], parent_id: parent };
    return workflow.layout.hasComponents && !isOnlyDrawn(type) ? set(componentPath(workflow, id), component) : [];
  });
  return workflow.layout.canvasPath && created.length > 0 ? [...components, ...drawing.changes()] : components;
}

/** A node that shared its id has no component, and needs one once it has an id of its own. */
function componentForTwin(workflow: RagflowWorkflow, node: GraphNode, newId: string): Change[] {
  if (!workflow.layout.hasComponents || workflow.steps.get(node.id)?.node === node) return [];
  const form = formOfNode(node);
  const step = { node, operator: form.operator, form, isSubAgent: false };
  return isRun(step)
    ? [
        set(
          componentPath(workflow, newId),
          buildComponent(workflow, step, () => false),
        ),
      ]
    : [];
}

/** The copy in `params` of a setting that the editor spells differently there. */
function respeltParam({ steps }: RagflowWorkflow, { node, name, setting, value }: Assignment): Change[] {
  const { form, params } = steps.get(node.id) ?? {};
  if (
    !form ||
    params?.operator !== form.operator ||
    setting?.copies ||
    name === "tools" ||
    !Object.hasOwn(params.values, name)
  )
    return [];
  const values = { ...form.values, [name]: value as JsonValue };
  return [replace([...params.path, name], paramsOf({ ...form, values })[name] ?? null)];
}
