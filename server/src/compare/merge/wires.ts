// Wires that the two sides disagree about.
import type { WorkflowFile } from "../../contract/dialect";
import type { GraphEdit } from "../../contract/graph-edit";
import { disconnection, reattachment } from "../../contract/refs";
import { type GraphEdge, portsOn, SIDES } from "../../graph/model";
import { groupBy } from "../../util/collections";
import { type MatchedGraph, recordsDiffer } from "./matching";
import { emptyPlan, type Merging } from "./merging";
import { type Branch, BRANCHES, isAddedBy, isRemovedBy, otherBranch } from "./trio";
import { nameOfEnd, nameOfWire, SIDE_NAMES } from "./wording";

/** One wire that each side moved to its own place. It must come before the edges get new ids. */
export function settleMovedWires(merging: Merging): void {
  settleRivals(merging, ({ edges }) => {
    const gone = new Map(edges.flatMap(({ base, ours, theirs }) => (ours || theirs ? [] : [[base!.id, base!]])));
    const originOf = (edge: GraphEdge): GraphEdge | undefined => {
      const origin = edge.id === undefined ? undefined : gone.get(edge.id);
      return SIDES.some((side) => origin?.[side].nodeId === edge[side].nodeId) ? origin : undefined;
    };
    return {
      placeOf: (edge) => originOf(edge)?.id,
      describe: (ours, theirs) =>
        `Both sides moved the wire ${nameOfWire(merging, originOf(ours)!)}: ` +
        `ours to ${nameOfWire(merging, ours)}, theirs to ${nameOfWire(merging, theirs)}.`,
    };
  });
}

export function settleCrowdedInputs(merging: Merging): void {
  settleRivals(merging, () => ({
    placeOf: ({ target: { nodeId, port } }) =>
      port?.takesOneEdge || port?.keepsOneValue ? JSON.stringify([nodeId, port.id]) : undefined,
    describe: (ours, theirs) =>
      `Both sides wired ${nameOfEnd(merging, ours.target)}, which takes one ${ours.target.port!.takesOneEdge ? "wire" : "value"}: ` +
      `ours from ${nameOfEnd(merging, ours.source)}, theirs from ${nameOfEnd(merging, theirs.source)}.`,
  }));
}

interface Rivalry {
  /** The same for wires that exclude each other. */
  placeOf: (edge: GraphEdge) => string | undefined;
  describe: (ours: GraphEdge, theirs: GraphEdge) => string;
}

function settleRivals(merging: Merging, rivalryIn: (graph: MatchedGraph) => Rivalry): void {
  const plan = emptyPlan();
  const loser = otherBranch(merging.winner);
  for (const graph of merging.graphs) {
    const { placeOf, describe } = rivalryIn(graph);
    const theirWires = groupBy(addedWires(graph, "theirs"), placeOf);
    for (const [place, ours] of groupBy(addedWires(graph, "ours"), placeOf)) {
      const theirs = theirWires.get(place);
      if (!theirs) continue;
      merging.conflicts.push({ kind: "wires", message: describe(ours[0]!, theirs[0]!) });
      for (const edge of { ours, theirs }[loser]) plan[loser].push(disconnection(merging.scope(graph, loser), edge));
    }
  }
  merging.edit(plan);
}

export function addedWires({ edges }: MatchedGraph, branch: Branch): GraphEdge[] {
  return edges.filter((row) => isAddedBy(row, branch)).map((row) => row[branch]!);
}

/** A wire that one side removed and the other edited is settled as a deleted node is. */
export function settleRemovedWires(merging: Merging): void {
  const plan = emptyPlan();
  for (const graph of merging.graphs) {
    for (const remover of BRANCHES) {
      const keeper = otherBranch(remover);
      const loser = merging.winner === remover ? keeper : "base";
      for (const row of graph.edges) {
        if (!isRemovedBy(row, remover) || !recordsDiffer(merging.versions, row, "base", keeper)) continue;
        const message = `${SIDE_NAMES[remover]} removed the wire ${nameOfWire(merging, row.base!)}, and ${keeper} edited it.`;
        merging.conflicts.push({ kind: "deletion", message });
        plan[loser].push(disconnection(merging.scope(graph, loser), row[loser]!));
      }
    }
  }
  merging.edit(plan);
}

/** Where a wire names a port by its number, the other side may have put another port there. */
export function reattachments(merging: Merging, merged: WorkflowFile): GraphEdit[] {
  return merging.graphs.flatMap((graph) => {
    const scope = merging.scopeIn(merged, graph);
    const meant = graph.edges.flatMap(({ base, ours, theirs }) => (base ? [] : (ours ?? theirs ?? [])));
    if (!scope || meant.length === 0) return [];
    const byId = new Map(scope.graph.edges.map((edge) => [edge.id, edge]));
    return meant.flatMap((intended) => {
      const edge = intended.id === undefined ? undefined : byId.get(intended.id);
      return SIDES.flatMap((side) => {
        const { node, handlePath } = edge?.[side] ?? {};
        const number = handlePath && merged.document.valueAt(handlePath);
        if (!node || node.id !== intended[side].nodeId || typeof number !== "number") return [];
        const ports = portsOn(node, side).filter(({ id }) => id === intended[side].port?.id);
        const isAstray = ports.length === 1 && ports[0]!.handle !== String(number);
        return isAstray ? reattachment(scope, edge!, side, node, ports[0]!.handle) : [];
      });
    });
  });
}
