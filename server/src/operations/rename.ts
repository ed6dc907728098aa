import { isInteger, type Scope, writeId } from "../contract/editing";
import { mentionsIn } from "../contract/mentions";
import type { GraphNode } from "../graph/model";
import { printable, quote } from "../text/wording";
import { FlowsiftError } from "../syntax/error";
import { LineIndex } from "../syntax/lines";
import { escapeString } from "../syntax/json/strings";
import { type Edited, editFile, requireSound } from "./edit";
import { requireEditable } from "./select";

export interface Renaming extends Edited {
  notes: string[];
}

/** A shorter id is likely to be an ordinary word too. */
const MIN_TELLING_LENGTH = 8;

/** Changes a node's id wherever it is written. */
export function renameNode(scope: Scope, node: GraphNode, newId: string): Renaming {
  const { file, graph } = scope;
  requireSound(file);
  requireEditable(scope, [node]);
  if (newId === node.id) return { ...editFile(file, []), notes: [] };
  const { dialect } = file;
  const reason =
    refusal(scope, node, newId) ??
    dialect.whyUnroutable?.(newId, "node") ??
    dialect.editing?.refuseRename?.(scope, node, newId);
  if (reason !== undefined) {
    throw new FlowsiftError("refused", `Cannot rename ${quote(node.id)} to ${quote(newId)}. ${reason}`);
  }
  const mentions = mentionsIn(file).filter((mention) => mention.graph === graph && mention.nodeId === node.id);
  const edited = editFile(file, [
    ...(file.dialect.editing?.rename?.(scope, node, newId) ?? []),
    ...mentions.map(({ at }) => writeId(file, at, newId)),
  ]);
  return { ...edited, notes: describeLeftovers(edited.text, node.id) };
}

/** An application can keep ids in its own data, where nobody else can tell them from prose. */
function describeLeftovers(text: string, oldId: string): string[] {
  if (oldId.length < MIN_TELLING_LENGTH) return [];
  const literal = escapeString(oldId);
  const isWhole = (at: number): boolean => !/[\w-]/.test((text[at - 1] ?? "") + (text[at + literal.length] ?? ""));
  let at = text.indexOf(literal);
  while (at !== -1 && !isWhole(at)) at = text.indexOf(literal, at + literal.length);
  if (at === -1) return [];
  const { line } = new LineIndex(text).positionAt(at);
  return [`Line ${line} still says ${quote(oldId)}. It is not known to mean the node there, so it was left alone.`];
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
