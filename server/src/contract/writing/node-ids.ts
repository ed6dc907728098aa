// Choosing ids for nodes.
import type { GraphNode } from "../../graph/model";
import { refuse } from "../../syntax/error";
import { quote } from "../../text/wording";
import { makeRandom, type Random } from "../../util/random";
import type { IdModel } from "../graph-writer";
import { mentionsByNode } from "../mentions";
import type { Scope } from "../scope";

/** Hands out ids, each once, that nothing in the graph names. A dangling edge would otherwise come to life. */
export function nodeIdMaker(scope: Scope, random: Random = makeRandom(0)): (like: IdModel) => string {
  const mentioned = mentionsByNode(scope);
  const given = new Set<string>();
  const next = scope.file.dialect.writer.idMaker(scope, (id) => given.has(id) || mentioned.has(id), random);
  return (like) => {
    const id = next(like);
    given.add(id);
    return id;
  };
}

/** Something that an engine looks for inside ids, to tell what kind of node has them. */
export interface IdWord {
  pattern: RegExp;
  /** Completes "An id that holds this word …". */
  meaning: string;
}

/** Why the engine would take the node for another kind under its new id. Coming to agree with its type is no harm. */
export function whyMisread(words: readonly IdWord[], { id, type = "" }: IdModel, newId: string): string | undefined {
  for (const { pattern, meaning } of words) {
    const [before, after] = [pattern.test(id), pattern.test(newId)];
    if (before === after || after === pattern.test(type)) continue;
    return `An id that holds ${quote(pattern.source)} ${meaning}, so the new one must ${after ? "not hold" : "keep"} that.`;
  }
  return undefined;
}

/** Refuses the first renaming that `whyNot` gives a reason against. */
export function vetRenamings(
  newIds: ReadonlyMap<GraphNode, string>,
  whyNot: (node: GraphNode, newId: string) => string | undefined,
): void {
  for (const [node, newId] of newIds) {
    const reason = whyNot(node, newId);
    if (reason !== undefined) refuse(`Cannot rename ${quote(node.id)} to ${quote(newId)}. ${reason}`);
  }
}
