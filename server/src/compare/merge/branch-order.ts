// Where layout decides the order of branches, merging positions one by one can give an order that nobody chose.
import type { WorkflowFile } from "../../contract/dialect";
import type { GraphEdit } from "../../contract/graph-edit";
import { nodeRef } from "../../contract/refs";
import type { Scope } from "../../contract/scope";
import { reorderings } from "../forks";
import { mapPair, type Pair } from "../pairing";
import type { MatchedGraph } from "./matching";
import type { Merging } from "./merging";
import { BRANCHES } from "./trio";

/** Puts such branches where the side that reordered them has them. It is a conflict if both did, each in its own way. */
export function branchOrderMoves(merging: Merging, merged: WorkflowFile): GraphEdit[] {
  return merging.graphs.flatMap((graph) => {
    const result = merged.dialect.forksOf && merging.scopeIn(merged, graph);
    return result ? movesIn(merging, graph, result) : [];
  });
}

function movesIn(merging: Merging, graph: MatchedGraph, result: Scope): GraphEdit[] {
  const [changed, lost] = [merging.scope(graph, "base"), result].map((other) => ({
    ours: reorderedAt({ before: merging.scope(graph, "ours"), after: other }),
    theirs: reorderedAt({ before: merging.scope(graph, "theirs"), after: other }),
  }));
  return (result.file.dialect.forksOf?.(result) ?? []).flatMap(({ node: { id }, branches }) => {
    const reorderers = BRANCHES.filter((branch) => changed![branch].has(id));
    const losers = (reorderers.length > 0 ? reorderers : BRANCHES).filter((branch) => lost![branch].has(id));
    if (losers.length === 0) return [];
    const side = reorderers.length === 2 ? merging.winner : losers[0]!;
    const moves = branches.flatMap((node): GraphEdit | [] => {
      const position = graph.graphs[side].nodesById.get(node.id)?.position;
      const isElsewhere =
        position && node.position && (position.x !== node.position.x || position.y !== node.position.y);
      return isElsewhere ? { op: "move", node: nodeRef(result, node), position } : [];
    });
    const subject = `the order of the branches after ${merging.quote(id)}`;
    if (reorderers.length === 2) merging.conflicts.push({ kind: "value", message: `Both sides changed ${subject}.` });
    else if (moves.length > 0) merging.notes.push(`To keep ${subject}, they stand where ${side} has them.`);
    else merging.conflicts.push({ kind: "value", message: `The merge could not keep ${subject} as ${side} has it.` });
    return moves;
  });
}

/** The ids of the nodes whose branches run in another order. By now, an id means the same node in every file. */
function reorderedAt(scopes: Pair<Scope>): Set<string> {
  const forks = mapPair(scopes, (scope) => scope.file.dialect.forksOf?.(scope) ?? []);
  const origins = scopes.after.graph.nodes.flatMap((node) => {
    const origin = scopes.before.graph.nodesById.get(node.id);
    return origin ? [[node, origin] as const] : [];
  });
  return new Set(reorderings(forks, new Map(origins)).map(({ node }) => node.id));
}
