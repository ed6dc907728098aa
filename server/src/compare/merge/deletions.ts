// A node that one side deleted or replaced, and the other built on.
import type { GraphEdit } from "../../contract/graph-edit";
import { referencesIn } from "../../contract/mentions";
import { nodeIdsAt } from "../../contract/owners";
import { nodeRef, removal } from "../../contract/refs";
import type { Scope } from "../../contract/scope";
import { type GraphNode, SIDES } from "../../graph/model";
import { exactValueAt } from "../../syntax/exact-value";
import { type JsonPath, isWithin } from "../../syntax/path";
import { groupBy } from "../../util/collections";
import { oncePer } from "../../util/once";
import { type MatchedGraph, recordsDiffer } from "./matching";
import { emptyPlan, type Merging, type Plan } from "./merging";
import { type Branch, BRANCHES, isInAll, isRemovedBy, otherBranch, type Row } from "./trio";
import { nameOfNode, SIDE_NAMES } from "./wording";

/**
 * If the deletion wins, the other side deletes the node too. If it loses, the base never had the node, which makes it
 * an addition of the other side's, with all its wires.
 */
export function settleDeletions(merging: Merging): void {
  const plan = emptyPlan();
  for (const graph of merging.graphs) for (const deleter of BRANCHES) settleIn(merging, graph, deleter, plan);
  merging.edit(plan);
}

/**
 * An edit of a setting must not land on a node that has since become another, with other settings. Only the winner
 * keeps the node, which makes it that side's addition.
 */
export function settleReplacements(merging: Merging): void {
  const plan = emptyPlan();
  for (const graph of merging.graphs) {
    for (const row of graph.nodes.filter(isInAll)) {
      if (row.ours.type === row.theirs.type) continue;
      const replacer = BRANCHES.find((branch) => isReplacedBy(row.base, row[branch]));
      if (!replacer || !recordsDiffer(merging.versions, row, "base", otherBranch(replacer))) continue;
      const message = `${SIDE_NAMES[replacer]} replaced ${nameOfNode(merging, row.base)} with one of another type, and ${otherBranch(replacer)} edited it.`;
      merging.conflicts.push({ kind: "deletion", message });
      for (const role of ["base", otherBranch(merging.winner)] as const)
        plan[role].push(removal(merging.scope(graph, role), row[role]));
    }
  }
  merging.edit(plan);
}

function isReplacedBy(before: GraphNode, after: GraphNode): boolean {
  const namesOf = ({ settings }: GraphNode): string => settings.map(({ name }) => name).join();
  // Values that go by their place mean something else to every type.
  const isPositional = typeof before.settings[0]?.path.at(-1) === "number";
  return before.type !== after.type && (isPositional || namesOf(before) !== namesOf(after));
}

function settleIn(merging: Merging, graph: MatchedGraph, deleter: Branch, plan: Plan): void {
  const deleted = graph.nodes.filter((row) => isRemovedBy(row, deleter) && row.base!.role !== "boundary");
  if (deleted.length === 0) return;
  const keeper = otherBranch(deleter);
  const [base, kept] = [merging.scope(graph, "base"), merging.scope(graph, keeper)];
  const wired = newlyWired(merging, graph, keeper);

  const disputed = deleted.filter((row) => {
    const node = row[keeper]!;
    const uses = newUses(base, kept, row.base!, node);
    const deeds = {
      "renamed it": node.id !== row.base!.id,
      "edited it": recordsDiffer(merging.versions, row, "base", keeper),
      "wired it": wired.has(node),
      "used it in another node": uses.length > 0,
    };
    const [deed] = Object.entries(deeds).find(([, isDone]) => isDone) ?? [];
    if (!deed) return false;
    const message = `${SIDE_NAMES[deleter]} deleted ${nameOfNode(merging, row.base!)}, and ${keeper} ${deed}.`;
    merging.conflicts.push({ kind: "deletion", message });
    if (merging.winner === deleter) plan[keeper].push(...uses.flatMap((path) => undoing(base, kept, path)));
    return true;
  });

  const loser = merging.winner === deleter ? keeper : "base";
  const scope = merging.scope(graph, loser);
  for (const row of withNeighbours(graph, disputed, deleted)) plan[loser].push(removal(scope, row[loser]!));
}

/** The nodes at the ends of the wires that a branch added or edited. */
function newlyWired(merging: Merging, { edges }: MatchedGraph, branch: Branch): Set<GraphNode | undefined> {
  const own = edges.filter(
    (row) =>
      row[branch] && !row[otherBranch(branch)] && (!row.base || recordsDiffer(merging.versions, row, "base", branch)),
  );
  return new Set(own.flatMap((row) => SIDES.map((side) => row[branch]![side].node)));
}

/** The places where a graph's nodes refer to another, or name it as their parent, by its id. */
const usesIn = oncePer(({ file, graph }: Scope) => {
  const references = referencesIn(file).filter((each) => each.graph === graph && each.kind === "node");
  const uses = [
    ...references.map(({ name, at }) => ({ id: name, path: at.path })),
    ...graph.nodes.flatMap(({ parent }) => parent ?? []),
  ];
  return groupBy(uses, ({ id }) => id);
});

/** Those of a node's uses that are in nodes that did not use it in the base. */
function newUses(base: Scope, kept: Scope, before: GraphNode, after: GraphNode): JsonPath[] {
  const uses = usesIn(kept).get(after.id);
  if (!uses) return [];
  const known = new Set((usesIn(base).get(before.id) ?? []).map(({ path }) => nodeIdsAt(base.file, path)[0]));
  return uses.map(({ path }) => path).filter((path) => !known.has(nodeIdsAt(kept.file, path)[0]));
}

/** Takes back the use of a node at `path`, where the node that uses it was there before or can do without. */
function undoing(base: Scope, kept: Scope, path: JsonPath): GraphEdit[] {
  const user = kept.graph.nodesById.get(nodeIdsAt(kept.file, path)[0] ?? "");
  if (!user) return [];
  const [node, earlier] = [nodeRef(kept, user), base.graph.nodesById.get(user.id)];
  if (user.parent && isWithin(path, user.parent.path)) return [{ op: "move", node, parent: null }];
  const setting = user.settings.find((each) => isWithin(path, each.path))?.name;
  const old = earlier?.settings.find(({ name }) => name === setting);
  if (old?.value === undefined) return [];
  return [{ op: "set", node, setting: old.name, value: exactValueAt(base.file.document, old.path) }];
}

/** A node is of no use without what was deleted around it, so they stay or go together. */
function withNeighbours(
  { graphs: { base } }: MatchedGraph,
  disputed: Row<GraphNode>[],
  deleted: Row<GraphNode>[],
): Set<Row<GraphNode>> {
  const found = new Set(disputed);
  if (found.size === 0) return found;
  const byId = new Map<string | undefined, Row<GraphNode>>(deleted.map((row) => [row.base!.id, row]));
  const ties = [
    ...base.edges.map(({ source, target }) => [source.nodeId, target.nodeId]),
    ...base.nodes.map(({ id, parent }) => [id, parent?.id]),
  ];
  const tiesOf = groupBy([...ties, ...ties.map((tie) => tie.toReversed())], ([from]) => from);
  for (const row of found)
    for (const [, to] of tiesOf.get(row.base!.id) ?? []) if (byId.has(to)) found.add(byId.get(to)!);
  return found;
}
