import { canvasWriter } from "../../../contract/canvas/writer";
import type { Assignment, GraphWriter } from "../../../contract/graph-writer";
import { vetRenamings } from "../../../contract/writing/node-ids";
import { renameMentions } from "../../../contract/writing/renaming";
import type { GraphNode } from "../../../graph/model";
import { type Change, replace, set } from "../../../syntax/changes";
import { refuse } from "../../../syntax/error";
import type { JsonValue } from "../../../syntax/value";
import { buildComponent } from "../build";
import { componentPath, formOfNode, isRun, type RagflowWorkflow } from "../model";
import { paramsOf } from "../params";
import { adoptReferences, closeOff, reconnectEntry } from "./completion";
import { connect } from "./connection";
import { copy } from "./copy";
import { drawnForm } from "./drawing";
import { idMaker, whyNotId } from "./ids";
import { removeRecords, whyNotRemovable } from "./removal";
import { freePosition } from "../../../contract/writing/positions";
import { BLANK, create } from "./create";

export const writer: GraphWriter<RagflowWorkflow> = {
  ...canvasWriter,
  idMaker,

  add: (writing, created, copied) => [...create(writing, created), ...copy(writing, copied)],

  adopt(writing, source, node) {
    const { form, params } = source.file.workflow.steps.get(node.id)!;
    const values = form ? form.values : params && drawnForm(params);
    return create(writing, [{ id: node.id, type: node.type ?? "", position: freePosition(writing.graph) }], values);
  },

  titleAt: [["data", "name"]],
  blank: BLANK,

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
    ...assignments.flatMap((assignment) => respeltParam(writing.file.workflow, assignment)),
    ...canvasWriter.set(writing, assignments),
  ],

  complete: (writing, nodes, dead) => [
    ...adoptReferences(writing, dead),
    ...reconnectEntry(writing, nodes),
    ...closeOff(writing, nodes),
  ],
};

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
