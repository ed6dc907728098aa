// Edges that are kept in a tree are merged as edges, through the format's writer, and not by value.
import type { WorkflowFile } from "../../contract/dialect";
import type { GraphEdit } from "../../contract/graph-edit";
import { disconnection, graphRef } from "../../contract/refs";
import type { Scope } from "../../contract/scope";
import { tryEdit } from "../../edits/apply";
import { type GraphEdge, portsOn, type Side } from "../../graph/model";
import { connectionOf, type Ends } from "../../graph/traversal";
import { Pairing } from "../pairing";
import { hasRegularEdgeTrees, type MatchedGraph } from "./matching";
import type { Merging } from "./merging";
import { isInAll, type Row } from "./trio";
import { nameOfWire } from "./wording";

/** The edits that leave the result with the wires that both sides kept, and those that either added. */
export function rewirings(merging: Merging, merged: WorkflowFile): GraphEdit[] {
  return merging.graphs.filter(hasRegularEdgeTrees).flatMap((graph) => {
    const scope = merging.scopeIn(merged, graph);
    return scope ? rewire(merging, graph, scope) : [];
  });
}

function rewire(merging: Merging, { edges }: MatchedGraph, scope: Scope): GraphEdit[] {
  const wanted = edges.filter((row) => !row.base || isInAll(row)).map((row) => asMeant(scope, row));
  const { removed, added } = new Pairing({ before: scope.graph.edges, after: wanted }).by(connectionOf);
  const connections = added.flatMap((edge) => {
    const edit = connection(scope, edge);
    if (edge.source.node && edge.target.node && tryEdit(scope.file, edit)) return edit;
    merging.conflicts.push({ kind: "wires", message: `The wire ${nameOfWire(merging, edge)} no longer fits.` });
    return [];
  });
  return [...removed.map((edge) => disconnection(scope, edge)), ...connections];
}

/** A port keeps its name when the other side gives it another number. */
function asMeant({ graph }: Scope, { base, ours, theirs }: Row<GraphEdge>): GraphEdge {
  const edge = (base && connectionOf(base) === connectionOf(ours!) ? theirs : (ours ?? theirs))!;
  const endOn = (side: Side): GraphEdge[Side] => {
    const node = graph.nodesById.get(edge[side].nodeId!);
    const port = node && portsOn(node, side).find(({ id }) => id === edge[side].port?.id);
    return { ...edge[side], node, handle: port?.handle ?? edge[side].handle };
  };
  return { ...edge, source: endOn("source"), target: endOn("target") };
}

function connection(scope: Scope, { source, target }: Ends): GraphEdit {
  const graph = graphRef(scope);
  return {
    op: "connect",
    source: { node: { graph, id: source.nodeId! }, port: source.handle },
    target: { node: { graph, id: target.nodeId! }, port: target.handle },
  };
}
