import { edgeIdMaker, idMaker, type Scope, writeId } from "../contract/editing";
import type { ClonePlan } from "../contract/exporting";
import { mentionsIn } from "../contract/mentions";
import { groupBy } from "../util/collections";
import { type GraphNode, recordsOf } from "../graph/model";
import type { Random } from "../util/random";
import { withBelongings } from "../graph/traversal";
import { append, type Change, Copy, remove, replace, set } from "../syntax/changes";
import { applyEdits } from "../syntax/text-edits";
import { type JsonPath, parentOf, PathMap, samePath } from "../syntax/path";
import { asNumber, childOf, isObject } from "../syntax/value";
import { requireEditable } from "./select";

/** How far below the originals the copies begin, and how tall a node is taken to be when the file does not say. */
const GAP = 50;
const ASSUMED_HEIGHT = 500;

/** Duplicates nodes, with their belongings and the edges among them, as an independent copy. */
export function cloneChanges(scope: Scope, chosen: readonly GraphNode[], reseed: boolean, random: Random): Change[] {
  const { file, graph } = scope;
  const nodes = withBelongings(graph, chosen);
  requireEditable(scope, nodes);
  const freshId = idMaker(scope, random);
  const newIds = new Map(nodes.map((node) => [node.id, freshId(node)]));
  const edges = graph.edges.filter(({ source, target }) => newIds.has(source.nodeId!) && newIds.has(target.nodeId!));
  const changes: Change[] = [];
  const plan: ClonePlan = { nodes, edges, newIds, reseed, random, copyOf: (path) => new Copy(path, changes) };
  const { inCopies = [], elsewhere = [] } = file.dialect.exporting?.clone?.(scope, plan) ?? {};

  const records = new PathMap<JsonPath>();
  const copied: { path: JsonPath; newId?: string }[] = [
    ...nodes.flatMap((node) => recordsOf(node).map((path) => ({ path, newId: newIds.get(node.id) }))),
    ...edges,
  ].filter(({ path }) => !records.enclosing(path) && (records.set(path, path), true));
  for (const change of [inCopies, newEdgeIds(scope, plan), remapping(scope, plan), offsets(scope, plan)].flat()) {
    changes.push(change);
  }
  for (const { path, loss } of file.dialect.fields.removableIn(file)) {
    if (loss === undefined && records.enclosing(path)) changes.push(remove(path));
  }
  const byRecord = groupBy(changes, ({ path }) => records.enclosing(path));

  return [
    ...elsewhere,
    ...copied.map(({ path, newId }) => {
      const copy = new Copy(path, byRecord.get(path));
      const isListed = typeof path.at(-1) === "number";
      return isListed ? append(parentOf(path), copy) : set([...parentOf(path), newId!], copy);
    }),
  ];
}

function remapping({ file, graph }: Scope, { newIds }: ClonePlan): Change[] {
  return mentionsIn(file).flatMap((mention) => {
    const newId = mention.graph === graph ? newIds.get(mention.nodeId) : undefined;
    return newId === undefined ? [] : writeId(file, mention.at, newId);
  });
}

/** An id that spells out its ends follows them. Any other is numbered. */
function newEdgeIds({ file, graph }: Scope, { edges, newIds }: ClonePlan): Change[] {
  const freshId = edgeIdMaker(graph);
  const partial = mentionsIn(file).filter(({ at, nodeId }) => at.start !== undefined && newIds.has(nodeId));
  const byOwner = groupBy(partial, ({ at }) => at.path.at(-2));
  return edges.flatMap(({ id, idPath }) => {
    if (id === undefined || !idPath || typeof file.json.valueAt(idPath) !== "string") return [];
    const edits = (byOwner.get(idPath.at(-2)!) ?? [])
      .filter(({ at }) => samePath(at.path, idPath))
      .map(({ at, nodeId }) => ({ start: at.start!, end: at.end!, text: newIds.get(nodeId)! }))
      .sort((a, b) => a.start - b.start);
    return replace(idPath, freshId(applyEdits(id, edits)));
  });
}

/** Moves the copies clear of everything beside them. A child moves with its parent. */
function offsets({ file, graph }: Scope, { nodes, newIds }: ClonePlan): Change[] {
  const outermost = nodes.filter(({ position, parent }) => position && !(parent && newIds.has(parent.id)));
  const free = outermost.filter(({ parent }) => !parent);
  const top = free.reduce((least, node) => Math.min(least, node.position!.y), Infinity);
  const bottom = graph.nodes.reduce(
    (most, { position, size, parent }) =>
      position && !parent ? Math.max(most, position.y + (size?.height ?? ASSUMED_HEIGHT)) : most,
    -Infinity,
  );
  return outermost.flatMap(({ positionPath, parent }) => {
    const position = positionPath && file.json.valueAt(positionPath);
    const steps = Array.isArray(position) ? [0, 1] : isObject(position) && "x" in position ? ["x", "y"] : ["0", "1"];
    // Inside a container there is no room to go far.
    const distances = [GAP, parent ? GAP : Math.ceil(bottom - top) + GAP];
    return steps.flatMap((step, axis) => {
      const coordinate = asNumber(childOf(position, step));
      return coordinate === undefined ? [] : replace([...positionPath!, step], coordinate + distances[axis]!);
    });
  });
}
