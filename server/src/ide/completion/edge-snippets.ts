import { edgeIdMaker } from "../../contract/ids";
import type { Scope } from "../../contract/scope";
import { tryEdit } from "../../edits/apply";
import type { Graph, GraphNode } from "../../graph/model";
import { upstreamOf } from "../../graph/traversal";
import { edgesAt } from "../../graph/wiring";
import { usualPairs } from "../../operations/editing/ports";
import { connection } from "../../operations/editing/wiring";
import { samePath } from "../../syntax/path";
import { isObject, type JsonObject } from "../../syntax/value";
import { isQuickToEdit } from "../edits";
import type { Candidate } from "./candidate";

const MAX_EDGES = 30;
const MAX_NODES = 100;

/**
 * The edges that could be drawn, each whole and with the edits to its other records. An empty one to fill in is offered
 * only where an edge is its four names, and nothing more.
 */
export function edgeSnippets(scope: Scope): Candidate[] {
  const blank: Candidate[] = scope.file.dialect.writer.hasPlainEdges
    ? [{ kind: "snippet", label: "edge", value: blankEdge(scope.graph) }]
    : [];
  const ready: Candidate[] = [];
  for (const candidate of isQuickToEdit(scope.file) || blank.length === 0 ? readyEdges(scope) : [])
    if (ready.push(candidate) === MAX_EDGES) break;
  return [...blank, ...ready];
}

/** Nodes that nothing enters come first, and then the newest, which are likeliest to be the ones that are being wired. */
function* readyEdges(scope: Scope): Generator<Candidate> {
  const { file, graph } = scope;
  // An engine that runs containers does not let an edge cross their sides.
  const isPlain = file.dialect.runOf === undefined;
  const nodes = graph.nodes
    .filter(({ role }) => role !== "note")
    .slice(-MAX_NODES)
    .reverse();
  const isEntered = (node: GraphNode): number => Number(edgesAt(graph, node, "target").length > 0);
  for (const source of nodes.toSorted(
    (a, b) => Number(edgesAt(graph, a, "source").length > 0) - Number(edgesAt(graph, b, "source").length > 0),
  )) {
    const before = new Set([source.id, ...upstreamOf(graph.edges, [source.id])]);
    const targets = nodes.filter(
      (node) => !before.has(node.id) && !node.isEntry && (isPlain || node.parent?.id === source.parent?.id),
    );
    for (const target of targets.sort((a, b) => isEntered(a) - isEntered(b))) {
      for (const pair of usualPairs(source, target)) {
        const { output, input } = pair;
        const entering = edgesAt(graph, target, "target").filter((edge) => edge.target.port === input);
        if (entering.some((edge) => input?.takesOneEdge || input?.keepsOneValue || edge.source.node === source))
          continue;
        const changes = tryEdit(file, connection(scope, source, target, pair)) ?? [];
        const own = changes.find((change) => change.kind === "append" && samePath(change.path, graph.edgesPath!));
        if (own?.kind !== "append") continue;
        const name = (node: GraphNode, port?: string): string =>
          port === undefined || port === node.id ? node.id : `${node.id}.${port}`;
        const needs = changes.filter((change) => change !== own);
        if (isObject(own.value))
          yield {
            kind: "snippet",
            label: `edge ${name(source, output?.id)} → ${name(target, input?.id)}`,
            value: own.value,
            needs,
          };
      }
    }
  }
}

/** Each node comes before its handle, so that the handle can be completed in turn. */
function blankEdge(graph: Graph): JsonObject {
  const id = edgeIdMaker(graph)(`edge_${graph.edges.length + 1}`);
  const usesHandles =
    graph.nodes.some(({ outputs }) => outputs.length > 0) ||
    graph.edges.some(({ source }) => source.handle !== undefined);
  const handle = usesHandles ? "" : undefined;
  return { id, source: "", sourceHandle: handle, target: "", targetHandle: handle };
}
