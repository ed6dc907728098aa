import { type Graph, type GraphEdge, type GraphNode, recordsOf } from "../graph/model";
import type { JsonPath } from "../syntax/path";
import { groupBy } from "../util/collections";
import { type Reordering, reorderings } from "./forks";
import { markClaims, markEdgeIds, markRenames, markWireRecords, unmarkLonePosition, type Version } from "./marking";
import { matchEdges, matchGraphs, matchNodes, newIdsOf } from "./match";
import { mapPair, type Pair, type Pairing } from "./pairing";

/** One graph in both files, or in only one. */
export interface AlignedGraph {
  graphs: Pair<Graph | undefined>;
  nodes: Pairing<GraphNode>;
  edges: Pairing<GraphEdge>;
  moved: GraphNode[];
  /** By the node of the new file whose branches run in another order. */
  reordered: ReadonlyMap<GraphNode, readonly Reordering[]>;
}

/** Pairs up the graphs, nodes and edges of two files, and marks both files accordingly. */
export function align(versions: Pair<Version>): AlignedGraph[] {
  const roots = mapPair(versions, ({ root }) => root);
  const isOrdered = (list: JsonPath | undefined): boolean =>
    list !== undefined && versions.after.marks.at(list).ordered;
  const pairing = matchGraphs(mapPair(versions, ({ file }) => file.workflow.graphs));
  markClaims(versions, pairing, ({ id, path }) => (id === undefined ? [] : [path]), false);

  const matched = [
    ...pairing.pairs,
    ...pairing.removed.map((before) => ({ before, after: undefined })),
    ...pairing.added.map((after) => ({ before: undefined, after })),
  ].map((graphs: Pair<Graph | undefined>) => {
    const nodes = matchNodes(graphs, roots);
    return { graphs, nodes, newIds: newIdsOf(nodes) };
  });
  const renames = matched.filter(({ newIds }) => newIds.size > 0);
  if (renames.length > 0)
    markRenames(versions.before, new Map(renames.map((each) => [each.graphs.before!, each.newIds])));

  return matched.map(({ graphs, nodes, newIds }) => {
    const edges = matchEdges(
      mapPair(graphs, (graph) => graph?.edges ?? []),
      roots,
      newIds,
    );
    if (graphs.before && graphs.after) {
      markEdgeIds(versions.before, graphs.before, edges.pairs);
      markWireRecords(versions.before, graphs.before, edges.removed);
      markWireRecords(versions.after, graphs.after, edges.added);
      markEdgeTrees(versions, { before: graphs.before, after: graphs.after });
    }
    markClaims(versions, nodes, recordsOf, isOrdered(graphs.after?.nodesPath));
    markClaims(
      versions,
      edges,
      ({ path }) => [path],
      isOrdered(graphs.after?.edgesPath),
      ({ source }) => JSON.stringify([source.nodeId, source.handle]),
    );
    for (const pair of nodes.pairs) unmarkLonePosition(versions, pair);
    const moved = nodes.pairs.filter(hasMoved).map(({ after }) => after);
    const forks = mapPair(
      versions,
      ({ file }, age) => (graphs[age] && file.dialect.forksOf?.({ file, graph: graphs[age] })) ?? [],
    );
    const reordered = groupBy(reorderings(forks, nodes.origins), ({ node }) => node);
    return { graphs, nodes, edges, moved, reordered };
  });
}

/** The containers of edges come and go with them, and an empty one is as good as none. */
function markEdgeTrees(versions: Pair<Version>, graphs: Pair<Graph>): void {
  if (!graphs.before.edgeTree?.isRegular || !graphs.after.edgeTree?.isRegular) return;
  for (const age of ["before", "after"] as const) versions[age].marks.at(graphs[age].edgeTree!.path).ignored = true;
}

function hasMoved({ before: { position: from }, after: { position: to } }: Pair<GraphNode>): boolean {
  return from !== undefined && to !== undefined && (from.x !== to.x || from.y !== to.y);
}
