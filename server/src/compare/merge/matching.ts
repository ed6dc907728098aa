// Finds the same graphs, nodes and edges in three files, and marks the files for merging by value.
import type { WorkflowFile } from "../../contract/dialect";
import { type Graph, type GraphEdge, type GraphNode, recordsOf, SIDES } from "../../graph/model";
import { comesBeforeParent } from "../../graph/traversal";
import { type JsonPath, parentOf } from "../../syntax/path";
import { differ } from "../compare";
import { ComparedValue } from "../compared-value";
import { markWireRecords, pairRecords, type Version, versionOf } from "../marking";
import { matchEdges, matchGraphs, matchNodes, newIdsOf } from "../match";
import { Pairing } from "../pairing";
import { isSame } from "./likeness";
import { isInAll, mapTrio, type Role, ROLES, type Row, rowsOf, type Trio } from "./trio";

/** A graph that all three files have. Any other is merged as a plain value. */
export interface MatchedGraph {
  graphs: Trio<Graph>;
  nodes: Row<GraphNode>[];
  edges: Row<GraphEdge>[];
}

export function matchFiles(files: Trio<WorkflowFile>): MatchedGraph[] {
  const roots = mapTrio(files, ({ document }) => new ComparedValue(document, undefined, document.value));
  const graphs = mapTrio(files, ({ workflow }) => workflow.graphs);
  return rowsOf(graphs, matchGraphs, matchGraphs)
    .filter(isInAll)
    .map((each) => matchGraph(each, roots));
}

function matchGraph(graphs: Trio<Graph>, roots: Trio<ComparedValue>): MatchedGraph {
  const newIds = new Map<Role, Map<string, string>>();
  const nodes = rowsOf(
    mapTrio(graphs, (graph) => graph.nodes),
    (_, branch) => {
      const pairing = matchNodes(
        { before: graphs.base, after: graphs[branch] },
        { before: roots.base, after: roots[branch] },
      );
      newIds.set(branch, newIdsOf(pairing));
      return pairing;
    },
    (added) => new Pairing(added).by(({ id }) => id),
  );
  const edges = rowsOf(
    mapTrio(graphs, (graph) => graph.edges),
    (lists, branch) => matchEdges(lists, { before: roots.base, after: roots[branch] }, newIds.get(branch)!),
    (added) => matchEdges(added, { before: roots.ours, after: roots.theirs }, new Map()),
  );
  return { graphs, nodes, edges };
}

export function markFiles(files: Trio<WorkflowFile>, matched: readonly MatchedGraph[]): Trio<Version> {
  const versions = mapTrio(files, versionOf);
  for (const [index, graph] of matched.entries()) {
    for (const role of ROLES) markGraph(versions[role], role, graph, index);
    markEdgeTree(versions, graph);
    if (needsTheirOrder(graph)) versions.ours.marks.at(graph.graphs.ours.nodesPath ?? []).unordered = false;
  }
  return versions;
}

function markGraph(version: Version, role: Role, { graphs, nodes, edges }: MatchedGraph, graphIndex: number): void {
  const { marks } = version;
  const graph = graphs[role];
  if (graph.id !== undefined) marks.at(graph.path).identity = `graph ${graphIndex}`;
  for (const list of [graph.nodesPath, graph.edgesPath]) if (list) marks.at(list).unordered = !marks.at(list).ordered;

  nodes.forEach(({ [role]: node }, index) => {
    if (!node) return;
    for (const path of recordsOf(node)) marks.at(path).identity = `node ${index}`;
    const valuePath = node.settings[0]?.path;
    if (typeof valuePath?.at(-1) === "number") marks.at(parentOf(valuePath)).isPositional = true;
  });

  const changing: GraphEdge[] = [];
  edges.forEach((row, index) => {
    const edge = row[role];
    if (!edge) return;
    const own = marks.at(edge.path);
    own.identity = `edge ${index}`;
    if (isInAll(row)) return;
    changing.push(edge);
    own.claim = { kept: false, ordered: false };
    // How an end is spelt follows its node, as the number of a slot does, and is no edit of the wire.
    for (const { handlePath, handleCopy } of SIDES.map((side) => edge[side])) {
      for (const path of [handlePath, handleCopy]) if (path) marks.at(path).layout = true;
    }
  });
  markWireRecords(version, graph, changing);
}

/** Merging by value would shift the edges that follow a list that one side dropped, onto other outputs. */
function markEdgeTree(versions: Trio<Version>, graph: MatchedGraph): void {
  const { base, ours } = mapTrio(
    graph.graphs,
    ({ edgeTree }, role) => edgeTree && versions[role].root.at(edgeTree.path),
  );
  if (!base || !ours || isSame(base, ours)) return;
  versions.ours.marks.at(ours.path).contested = hasRegularEdgeTrees(graph) ? "rewired" : "whole";
}

export function hasRegularEdgeTrees({ graphs }: MatchedGraph): boolean {
  return ROLES.every((role) => graphs[role].edgeTree?.isRegular);
}

/** Whether their side put a node in a container, or on the other side of its container in the list. */
function needsTheirOrder({ graphs, nodes }: MatchedGraph): boolean {
  return nodes.some(
    ({ base, theirs }) =>
      theirs?.parent &&
      (base?.parent?.id !== theirs.parent.id ||
        comesBeforeParent(graphs.base, base) !== comesBeforeParent(graphs.theirs, theirs)),
  );
}

/** Whether a node or an edge differs in meaning between two files that both have it. */
export function recordsDiffer(
  versions: Trio<Version>,
  row: Row<{ path: JsonPath; copies?: readonly JsonPath[] }>,
  first: Role,
  second: Role,
): boolean {
  return pairRecords(recordsOf(row[first]!), recordsOf(row[second]!)).some(({ before, after }) =>
    differ(versions[first].root.at(before), versions[second].root.at(after)),
  );
}
