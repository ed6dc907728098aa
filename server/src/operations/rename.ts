import { isInteger, type Scope, writeId } from "../dialects/editing";
import { mentionsIn } from "../dialects/mentions";
import type { GraphNode } from "../graph/model";
import { printable, quote } from "../graph/wording";
import { FlowsiftError } from "../json/error";
import { type Edited, editFile, requireSound } from "./edit";
import { requireEditable } from "./select";

/** Changes a node's id wherever it is written. */
export function renameNode(scope: Scope, node: GraphNode, newId: string): Edited {
  const { file, graph } = scope;
  requireSound(file);
  requireEditable(scope, [node]);
  if (newId === node.id) return editFile(file, []);
  const reason = refusal(scope, node, newId) ?? file.dialect.editing?.refuseRename?.(scope, node, newId);
  if (reason !== undefined) {
    throw new FlowsiftError("refused", `Cannot rename ${quote(node.id)} to ${quote(newId)}. ${reason}`);
  }
  const mentions = mentionsIn(file).filter((mention) => mention.graph === graph && mention.nodeId === node.id);
  return editFile(file, [
    ...(file.dialect.editing?.rename?.(scope, node, newId) ?? []),
    ...mentions.map(({ at }) => writeId(file, at, newId)),
  ]);
}

function refusal({ file, graph }: Scope, node: GraphNode, newId: string): string | undefined {
  if (graph.nodesById.has(newId)) return "Another node already has that id.";
  if (newId.trim() === "") return "An id cannot be empty.";
  if (newId !== newId.trim() || printable(newId) !== newId) {
    return "An id cannot hold control characters, or begin or end with a space.";
  }
  const isNumbered = node.idAt.part !== "key" && typeof file.json.valueAt(node.idAt.path) === "number";
  return isNumbered && !isInteger(newId)
    ? "This id is a number, so the new one must be a whole number too."
    : undefined;
}
