// Makes each id mean the same node in all three files.
import { trialWriting } from "../../contract/graph-writer";
import { mentionsIn } from "../../contract/mentions";
import { allNodes } from "../../contract/scope";
import { renameMentions } from "../../contract/writing/renaming";
import { type GraphNode, nodesByUid, SIDES } from "../../graph/model";
import { type Change, replace } from "../../syntax/changes";
import { codeOf } from "../../syntax/error";
import { nameMaker } from "../../text/names";
import { groupBy } from "../../util/collections";
import { makeRandom } from "../../util/random";
import { type MatchedGraph, recordsDiffer } from "./matching";
import { emptyPlan, type Merging } from "./merging";
import { BRANCHES, isAddedBy, isInAll, type Role, ROLES, type Row } from "./trio";

/** Carries each side's renames to the other files, and renumbers their nodes whose ids ours has used. */
export function agreeOnNodeIds(merging: Merging): void {
  // A new id can make two additions differ that were alike, if one of them refers to that node.
  for (let isDone = false; !isDone;) {
    const plan = emptyPlan();
    const given = new Set<string>();
    for (const graph of merging.graphs) {
      const newIds = newIdsIn(merging, graph, given);
      for (const role of ROLES) {
        const own = [...newIds].flatMap(([{ [role]: node }, id]) =>
          node && node.id !== id ? [[node, id] as const] : [],
        );
        // Graphs can share a counter, and the first change to it wins, which must be that of the highest id.
        if (own.length > 0) plan[role] = [...renaming(merging, graph, role, new Map(own)), ...plan[role]];
      }
    }
    isDone = !merging.edit(plan);
  }
}

/** Gives a node that their side added another `uid`, if ours has used that one. */
export function separateUids(merging: Merging): void {
  const plan = emptyPlan();
  for (const { graphs, nodes } of merging.graphs) {
    const nextUid = nameMaker((uid) => ROLES.some((role) => nodesByUid(graphs[role]).has(uid)));
    const ourUids = new Set(nodes.flatMap(({ base, ours }) => (base ? [] : (ours?.uid?.value ?? []))));
    for (const row of nodes) {
      const uid = isAddedBy(row, "theirs") ? row.theirs!.uid : undefined;
      if (uid && ourUids.has(uid.value)) plan.theirs.push(replace(uid.path, nextUid(uid.value)));
    }
  }
  merging.edit(plan);
}

function newIdsIn(merging: Merging, graph: MatchedGraph, given: Set<string>): Map<Row<GraphNode>, string> {
  const isFirstWithId = (row: Row<GraphNode>): boolean =>
    ROLES.every((role) => !row[role] || graph.graphs[role].nodesById.get(row[role].id) === row[role]);
  const strangers = strangersIn(merging, graph);
  const rows = graph.nodes.filter(isFirstWithId).flatMap((row) =>
    strangers.has(row)
      ? [
          { ...row, theirs: undefined },
          { ...row, ours: undefined },
        ]
      : row,
  );

  const newIds = new Map<Row<GraphNode>, string>();
  for (const row of rows) if (isInAll(row)) newIds.set(row, wantedId(merging, row.base.id, row.ours.id, row.theirs.id));
  const idOf = (row: Row<GraphNode>): string | undefined => newIds.get(row) ?? (row.ours ?? row.theirs)?.id;
  const ourIds = new Set(rows.flatMap((row) => (row.ours && idOf(row) === row.ours.id ? row.ours.id : [])));

  let freshId: ((like: GraphNode) => string) | undefined;
  for (const row of rows) {
    const id = idOf(row);
    if (id === undefined || id === row.ours?.id || !ourIds.has(id)) continue;
    const fresh = (freshId ??= idMakerFor(merging, graph, given))(row.theirs!);
    // A node that our side deleted keeps its id in the base, so that its new one counts as an edit.
    newIds.set(isInAll(row) ? row : { ...row, base: undefined }, fresh);
    merging.notes.push(`Both sides gave a node the id ${merging.quote(id)}. Theirs is now ${merging.quote(fresh)}.`);
  }
  return newIds;
}

function wantedId(merging: Merging, base: string, ours: string, theirs: string): string {
  if (ours === base) return theirs;
  if (theirs === base || theirs === ours) return ours;
  const [old, ourId, theirId] = [base, ours, theirs].map((id) => merging.quote(id));
  merging.conflicts.push({
    kind: "rename",
    message: `Both sides renamed the node ${old}: ours to ${ourId}, theirs to ${theirId}.`,
  });
  return merging.winner === "ours" ? ours : theirs;
}

/** The additions that share an id and are not one node: they differ, or each side wired its own in its own way. */
function strangersIn(merging: Merging, { nodes, edges }: MatchedGraph): Set<Row<GraphNode>> {
  const shared = new Map(nodes.flatMap((row) => (!row.base && row.ours && row.theirs ? [[row.ours.id, row]] : [])));
  if (shared.size === 0) return new Set();
  const ends = edges.flatMap((row) =>
    row.base ? [] : SIDES.map((side) => ({ row, id: (row.ours ?? row.theirs)![side].nodeId })),
  );
  const wires = groupBy(ends, ({ id }) => id);
  const strangers = new Set(
    [...shared.values()].filter(
      (row) =>
        row.ours!.type !== row.theirs!.type ||
        BRANCHES.every((branch) => wires.get(row.ours!.id)?.some((end) => isAddedBy(end.row, branch))) ||
        recordsDiffer(merging.versions, row, "ours", "theirs"),
    ),
  );
  // A wire that both sides added is two wires once a node at its end is two nodes.
  for (const stranger of strangers) {
    for (const { row } of wires.get(stranger.ours!.id) ?? []) {
      const neighbours = row.ours && row.theirs ? SIDES.map((side) => shared.get(row.ours![side].nodeId!)) : [];
      for (const neighbour of neighbours) if (neighbour) strangers.add(neighbour);
    }
  }
  return strangers;
}

/** Hands out ids that no node of any file has, and that no dangling edge would come to mean. */
function idMakerFor(merging: Merging, graph: MatchedGraph, given: Set<string>): (like: GraphNode) => string {
  const { files } = merging;
  const taken = new Set<string | undefined>(mentionsIn(files.theirs).map(({ nodeId }) => nodeId));
  for (const { id } of [...allNodes(files.base), ...allNodes(files.ours)]) taken.add(id);
  for (const { source, target } of graph.graphs.ours.edges) taken.add(source.nodeId).add(target.nodeId);
  const isTaken = (id: string): boolean => taken.has(id) || given.has(id);
  const next = files.ours.dialect.writer.idMaker(merging.scope(graph, "ours"), isTaken, makeRandom(0));
  return (like) => {
    const id = next(like);
    given.add(id);
    return id;
  };
}

function renaming(merging: Merging, graph: MatchedGraph, role: Role, newIds: Map<GraphNode, string>): Change[] {
  const writing = trialWriting(merging.scope(graph, role));
  try {
    return writing.file.dialect.writer.rename(writing, newIds);
  } catch (error) {
    if (codeOf(error) !== "refused") throw error;
    // One side has already chosen this id, whatever the format thinks of it.
    return renameMentions(writing, newIds);
  }
}
