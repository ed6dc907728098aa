import { type Graph, type GraphEdge, type GraphNode, recordsOf } from "../graph/model";
import type { JsonPath } from "../syntax/path";
import { markClaims, markMove, markRenames, markWireRecords, type Version } from "./marking";
import { matchEdges, matchGraphs, matchNodes } from "./match";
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
    const renamed = nodes.pairs.filter(({ before, after }) => before.id !== after.id);
    return { graphs, nodes, renamed, newIds: new Map(renamed.map(({ before, after }) => [before.id, after.id])) };
  });
  const renames = matched.filter(({ renamed }) => renamed.length > 0);
  if (renames.length > 0)
    markRenames(versions.before, new Map(renames.map((each) => [each.graphs.before!, each.newIds])));

  return matched.map(({ graphs, nodes, newIds }) => {
    const edges = matchEdges(graphs, roots, newIds);
    if (graphs.before && graphs.after) {
      markWireRecords(versions.before, graphs.before, edges.removed);
      markWireRecords(versions.after, graphs.after, edges.added);
    }
    markClaims(versions, nodes, recordsOf, isOrdered(graphs.after?.nodesPath));
    markClaims(versions, edges, ({ path }) => [path], isOrdered(graphs.after?.edgesPath));
    const moved = nodes.pairs.filter((pair) => markMove(versions, pair)).map(({ after }) => after);
    return { graphs, nodes, edges, moved };
  });
}
