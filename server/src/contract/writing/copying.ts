// Duplicating nodes, with the edges among them, as an independent copy.
import { recordsOf } from "../../graph/model";
import { append, type Change, Copy, remove, set } from "../../syntax/changes";
import { type JsonPath, parentOf, PathMap } from "../../syntax/path";
import { groupBy } from "../../util/collections";
import type { Copying } from "../graph-writer";
import { edgeIdMaker, writeId } from "../ids";
import { type Mention, mentionsByNode } from "../mentions";
import type { Scope } from "../scope";
import { writePosition } from "./positions";
import { respeltEdgeIds, writeMention } from "./renaming";

/** How far below the originals the copies begin, and how tall a node is taken to be when the file does not say. */
const GAP = 50;
const ASSUMED_HEIGHT = 500;

/**
 * Copies the records of the nodes and edges. In the copies it follows the new ids, gives edges fresh ones, moves the
 * nodes clear and drops frontend fields. `inCopies` are the format's own changes there, by the paths of the originals.
 */
export function copyRecords(scope: Scope, copying: Copying, inCopies: readonly Change[] = []): Change[] {
  const { nodes, edges, newIds } = copying;
  if (nodes.length === 0) return [];
  const records = new PathMap<JsonPath>();
  const copied: { path: JsonPath; newId?: string }[] = [
    ...nodes.flatMap((node) => recordsOf(node).map((path) => ({ path, newId: newIds.get(node.id) }))),
    ...edges,
  ].filter(({ path }) => !records.enclosing(path) && (records.set(path, path), true));
  const byRecord = groupBy(changesInCopies(scope, copying, inCopies), ({ path }) => records.enclosing(path));
  return copied.map(({ path, newId }) => {
    const copy = new Copy(path, byRecord.get(path));
    const isListed = typeof path.at(-1) === "number";
    return isListed ? append(parentOf(path), copy) : set([...parentOf(path), newId!], copy);
  });
}

/** All that `copyRecords` changes, for a format that copies some other value too. */
export function changesInCopies(scope: Scope, copying: Copying, own: readonly Change[]): Change[] {
  const { file } = scope;
  const { newIds } = copying;
  const mentions = [...newIds.keys()].flatMap((id) => mentionsByNode(scope).get(id) ?? []);
  return [
    ...own,
    ...newEdgeIds(scope, copying, mentions),
    ...mentions.map((mention) => writeMention(file, mention, newIds.get(mention.nodeId)!)),
    ...offsets(scope, copying),
    ...file.dialect.fields.removableIn(file).flatMap(({ path, loss }) => (loss === undefined ? remove(path) : [])),
  ];
}

/** An id that spells out its ends follows them. Any other is numbered. */
function newEdgeIds(scope: Scope, { edges, newIds }: Copying, mentions: readonly Mention[]): Change[] {
  const freshId = edgeIdMaker(scope.graph);
  const respelt = respeltEdgeIds(scope, mentions, newIds);
  return edges.flatMap((edge) =>
    edge.id === undefined || !edge.idPath
      ? []
      : writeId(scope.file, { path: edge.idPath }, freshId(respelt.get(edge) ?? edge.id)),
  );
}

/** Moves the copies clear of everything beside them. A child moves with its parent. */
function offsets({ file, graph }: Scope, { nodes, newIds }: Copying): Change[] {
  const outermost = nodes.filter(({ position, parent }) => position && !(parent && newIds.has(parent.id)));
  const free = outermost.filter(({ parent }) => !parent);
  const top = free.reduce((least, node) => Math.min(least, node.position!.y), Infinity);
  const bottom = graph.nodes.reduce(
    (most, { position, size, parent }) =>
      position && !parent ? Math.max(most, position.y + (size?.height ?? ASSUMED_HEIGHT)) : most,
    -Infinity,
  );
  return outermost.flatMap((node) => {
    const { x, y } = node.position!;
    // Inside a container there is no room to go far.
    return writePosition(file, node, { x: x + GAP, y: y + GAP + (node.parent ? 0 : Math.ceil(bottom - top)) });
  });
}
