// What RAGFlow allows of a node's id.
import type { IdModel } from "../../../contract/graph-writer";
import type { Scope } from "../../../contract/scope";
import { type IdWord, whyMisread } from "../../../contract/writing/node-ids";
import type { GraphNode } from "../../../graph/model";
import { quote } from "../../../text/wording";
import { groupBy } from "../../../util/collections";
import { oncePer } from "../../../util/once";
import { type Random, randomText } from "../../../util/random";
import type { RagflowWorkflow } from "../model";
import { currentName, ENTRY_IDS, isEntryId, prefixOf } from "../operators";

/** From `is_resume` in the engine's `canvas.py`. */
const ID_WORDS: readonly IdWord[] = [
  { pattern: /UserFillUp/i, meaning: "is how RAGFlow knows where a paused run resumes" },
];

/** Letters alone after the prefix, since older servers do not read `_` in a reference. */
export function idMaker(_scope: Scope, isTaken: (id: string) => boolean, random: Random): (like: IdModel) => string {
  const syllable = (consonants: string): string => randomText(random, consonants, 1) + randomText(random, "aeiou", 1);
  const word = (): string => syllable("BDFGKLMNPRSTVZ") + syllable("bdfgklmnprstvz");
  return (like) => {
    const entryId = ENTRY_IDS.get(like.type ?? "");
    if (entryId !== undefined && !isTaken(entryId)) return entryId;
    for (;;) {
      const id = `${prefixOf(like.id) ?? like.type ?? "Node"}:${word()}${word()}${word()}`;
      if (!isTaken(id)) return id;
    }
  };
}

/** The ids of nodes and components, by what the server calls them after loading. */
const idsByLoadedId = oncePer(({ steps, components }: RagflowWorkflow) =>
  groupBy([...steps.keys(), ...components.keys()], currentName),
);

export function whyNotId(workflow: RagflowWorkflow, node: GraphNode, newId: string): string | undefined {
  const { id, type = "" } = node;
  if (isEntryId(id) && workflow.graph.nodesById.get(id) === node)
    return `RAGFlow starts at the node called ${quote(id)}, so it cannot be renamed.`;
  if (isEntryId(newId)) {
    return ENTRY_IDS.get(type) === newId ? undefined : `RAGFlow keeps the id ${quote(newId)} for its entry node.`;
  }
  if (!/^[\w:]{1,300}$/.test(newId)) {
    return 'A RAGFlow id can hold only letters, digits, "_" and ":", or references to it would not resolve.';
  }
  const clash = idsByLoadedId(workflow)
    .get(currentName(newId))
    ?.find((other) => other !== id);
  if (clash !== undefined) return `RAGFlow would take ${quote(newId)} for the component ${quote(clash)}.`;
  return (workflow.layout.canvasPath && whyNotDrawable(workflow, node, newId)) ?? whyMisread(ID_WORDS, node, newId);
}

/** The editor tells agents and tool boxes by their ids. */
function whyNotDrawable(
  { isLegacy }: RagflowWorkflow,
  { id, type = "" }: GraphNode,
  newId: string,
): string | undefined {
  const namesOperator = (name: string): boolean =>
    currentName(prefixOf(name) ?? "").toLowerCase() === currentName(type).toLowerCase() && !name.endsWith(":");
  const prefix = prefixOf(id);
  const changesPrefix = prefixOf(currentName(newId)) !== prefixOf(currentName(id));
  if (namesOperator(id) && changesPrefix && !(isLegacy && namesOperator(newId))) {
    return `The id must keep its prefix, as in ${quote(`${prefix}:${newId.slice(newId.indexOf(":") + 1)}`)}.`;
  }
  if (namesOperator(id) && newId.endsWith(":")) return `The id needs a name after ${quote(`${prefix}:`)}.`;
  const posesAsTool = newId.startsWith("Tool") && !type.startsWith("Tool");
  return posesAsTool ? 'The editor takes any id that begins with "Tool" for a tool box.' : undefined;
}
