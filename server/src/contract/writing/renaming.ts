// Giving nodes new ids wherever they are mentioned.
import { type GraphEdge, type GraphNode, SIDES } from "../../graph/model";
import type { Change } from "../../syntax/changes";
import { PathMap } from "../../syntax/path";
import { applyEdits } from "../../syntax/text-edits";
import type { MaybeJson } from "../../syntax/value";
import { groupBy } from "../../util/collections";
import type { WorkflowFile } from "../dialect";
import type { Connection, ConnectionEnd, Writing } from "../graph-writer";
import { writeId } from "../ids";
import { type Mention, mentionsByNode, mentionsIn } from "../mentions";
import type { Scope } from "../scope";

export function writeMention(file: WorkflowFile, { at, spell }: Mention, id: string): Change {
  return writeId(file, at, spell?.(id) ?? id);
}

export function renameMentions(writing: Writing, newIds: ReadonlyMap<GraphNode, string>): Change[] {
  const { file, graph } = writing;
  const [twins, firsts] = [new Map<GraphNode, string>(), new Map<string, string>()];
  for (const [node, id] of newIds) {
    if (graph.nodesById.get(node.id) === node) firsts.set(node.id, id);
    else twins.set(node, id);
  }
  const mentions = [...firsts.keys()].flatMap((id) => mentionsByNode(writing).get(id) ?? []);
  const kept = edgeIdsToKeep(writing, mentions, firsts);
  const isKept = ({ at }: Mention): boolean => at.start !== undefined && kept.has(file.document.valueAt(at.path));
  return [
    ...mentions.flatMap((mention) => (isKept(mention) ? [] : writeMention(file, mention, firsts.get(mention.nodeId)!))),
    ...(twins.size > 0 ? separateTwins(writing, twins) : []),
  ];
}

/** What each edge's id becomes by following these mentions, for the ids that spell out their ends. */
export function respeltEdgeIds(
  { graph }: Scope,
  mentions: readonly Mention[],
  newIds: ReadonlyMap<string, string>,
): Map<GraphEdge, string> {
  const edges = new PathMap(graph.edges.flatMap((edge) => (edge.idPath ? [[edge.idPath, edge] as const] : [])));
  const byEdge = groupBy(mentions, ({ at }) => (at.start === undefined ? undefined : edges.get(at.path)));
  return new Map(
    Array.from(byEdge, ([edge, inId]) => {
      const edits = inId.map(({ at, nodeId }) => ({ start: at.start!, end: at.end!, text: newIds.get(nodeId)! }));
      return [
        edge,
        applyEdits(
          edge.id!,
          edits.sort((a, b) => a.start - b.start),
        ),
      ];
    }),
  );
}

/** An edge's id is only a name, so one that would become another edge's stays as it is. */
function edgeIdsToKeep(
  scope: Scope,
  mentions: readonly Mention[],
  newIds: ReadonlyMap<string, string>,
): Set<MaybeJson> {
  const holders = new Map(scope.graph.edges.map(({ id }) => [id, id]));
  const kept = new Set<MaybeJson>();
  for (const [{ id }, respelt] of respeltEdgeIds(scope, mentions, newIds)) {
    if ((holders.get(respelt) ?? id) === id) holders.set(respelt, id);
    else kept.add(id);
  }
  return kept;
}

/** A node that shares its id takes along what is plainly its own: the mentions inside it, and the edges to its ports. */
function separateTwins(writing: Writing, newIds: ReadonlyMap<GraphNode, string>): Change[] {
  const { file, graph } = writing;
  const twins = new PathMap(Array.from(newIds.keys(), (node) => [node.path, node] as const));
  const inside = mentionsIn(file).flatMap((mention) => {
    const twin = mention.role === "reference" ? undefined : twins.enclosing(mention.at.path);
    return twin?.id === mention.nodeId ? writeMention(file, mention, newIds.get(twin)!) : [];
  });
  const connections = graph.edges.flatMap((edge): Connection | [] => {
    const sides = SIDES.filter((side) => newIds.has(edge[side].node!));
    const [source, target] = SIDES.map((side): ConnectionEnd => {
      const id = newIds.get(edge[side].node!);
      return id === undefined ? edge[side] : { ...edge[side], nodeId: id, node: { ...edge[side].node!, id } };
    });
    return sides.length > 0 ? { edge, sides, source: source!, target: target! } : [];
  });
  return [...inside, ...file.dialect.writer.connect(writing, connections)];
}
