import type { GraphWriter, Writing } from "../../../contract/graph-writer";
import { vetRenamings } from "../../../contract/writing/node-ids";
import { recordWriter } from "../../../contract/writing/record-writer";
import { renameMentions } from "../../../contract/writing/renaming";
import type { GraphNode } from "../../../graph/model";
import { type Change, remove } from "../../../syntax/changes";
import { childOf } from "../../../syntax/value";
import { quote } from "../../../text/wording";
import { asN8n, type N8nWorkflow, rootOf } from "../model";
import { KEYED_BY_NAME } from "../references";
import { CORE } from "../type-names";
import { connect, disconnect } from "./connections";
import { adopt, copy, create, idMaker, removeNodes } from "./nodes";

export const writer: GraphWriter<N8nWorkflow> = {
  ...recordWriter,
  titleAt: [],
  blank: { name: "My workflow", nodes: [], connections: {}, settings: { executionOrder: "v1" } },
  idMaker,
  add: (writing, created, copied) => [...create(writing, created), ...copy(writing, copied)],
  adopt,
  remove: (writing, nodes, edges) => [...removeNodes(writing, nodes), ...disconnect(writing, edges)],
  rename,
  connect,
  complete,
};

/** With the workflow's id, importing a part of it would replace the whole. Without a name, the part is nodes to paste. */
function complete({ graph }: Writing, nodes: readonly GraphNode[]): Change[] {
  return nodes.length === graph.nodes.length ? ["id", "name"].map((key) => remove([...graph.path, key])) : [];
}

/** n8n keeps nodes in a plain object, so it refuses the names of that object's own members, in any letter case. */
const RESTRICTED = new Set(
  [...Object.getOwnPropertyNames(Object.prototype), "prototype"].map((name) => name.toLowerCase()),
);

function rename(writing: Writing, newIds: ReadonlyMap<GraphNode, string>): Change[] {
  const root = rootOf(writing);
  const freed = new Set(Array.from(newIds.keys(), ({ id }) => id));
  vetRenamings(newIds, ({ id }, name) => {
    if (RESTRICTED.has(name.toLowerCase())) return "n8n does not allow that name.";
    const [clash] =
      KEYED_BY_NAME.find(([member, prefix]) =>
        [id, name].every((each) => childOf(root[member], prefix + each) !== undefined),
      ) ?? [];
    return clash && !freed.has(name)
      ? `${quote(clash)} has an entry left over under that name. Remove that first.`
      : undefined;
  });
  for (const node of newIds.keys()) {
    if (node.type === `${CORE}.webhook` && !asN8n(node).raw.webhookId)
      writing.note(`${quote(node.id)} has no "webhookId", so its name is part of its address, which changes too.`);
  }
  return renameMentions(writing, newIds);
}
