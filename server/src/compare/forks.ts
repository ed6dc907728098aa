// The order in which the branches after a node run, which some engines take from the layout.
import type { Fork } from "../contract/run";
import type { GraphNode } from "../graph/model";
import { groupBy } from "../util/collections";
import type { Pair } from "./pairing";

/** The branches that a node has in both files, in the order of each. All are nodes of the new file. */
export interface Reordering extends Pair<readonly GraphNode[]> {
  node: GraphNode;
}

/** `origins` leads from each node of the new file to its old self. */
export function reorderings(forks: Pair<readonly Fork[]>, origins: ReadonlyMap<GraphNode, GraphNode>): Reordering[] {
  const oldForks = groupBy(forks.before, ({ node }) => node);
  return forks.after.flatMap(({ node, output, branches }) => {
    const old = oldForks.get(origins.get(node)!)?.find((each) => each.output === output);
    const ranks = new Map(old?.branches.map((branch, rank) => [branch, rank]));
    const rankOf = (branch: GraphNode): number | undefined => ranks.get(origins.get(branch)!);
    const after = branches.filter((branch) => rankOf(branch) !== undefined);
    const before = after.toSorted((a, b) => rankOf(a)! - rankOf(b)!);
    return before.some((branch, index) => branch !== after[index]) ? { node, before, after } : [];
  });
}
