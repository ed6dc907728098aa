import { type Graph, type GraphEdge, type GraphNode, recordsOf } from "../graph/model";
import type { JsonPath } from "../syntax/path";
import { markClaims, markEdgeIds, markRenames, markWireRecords, unmarkLonePosition, type Version } from "./marking";
import { matchEdges, matchGraphs, matchNodes, newIdsOf } from "./match";
import { mapPair, type Pair, type Pairing } from "./pairing";

/** One graph in both files, or in only one. */
export interface AlignedGraph {
  graphs: Pair<Graph | undefined>;
  nodes: Pairing<GraphNode>;
  edges: Pairing<GraphEdge>;
  moved: GraphNode[];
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
    return { graphs, nodes, edges, moved };
  });
}

function hasMoved({ before: { position: from }, after: { position: to } }: Pair<GraphNode>): boolean {
  return from !== undefined && to !== undefined && (from.x !== to.x || from.y !== to.y);
}
