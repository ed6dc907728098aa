// Decides which graphs, nodes and edges of two files are the same ones.
import { type Graph, type GraphEdge, type GraphNode, opposite, type Side, SIDES } from "../graph/model";
import { toPointer } from "../syntax/path";
import { type ComparedValue, fingerprintOf } from "./compared-value";
import { type Age, mapPair, type Pair, Pairing } from "./pairing";

export function matchGraphs(graphs: Pair<readonly Graph[]>): Pairing<Graph> {
  return new Pairing(graphs)
    .by(({ id, uid, path }) => (id !== undefined ? `#${id}` : uid !== undefined ? `=${uid}` : toPointer(path)))
    .by(({ id, uid }, age) =>
      id === undefined && (uid === undefined || graphs[age].length === 1) ? "main" : undefined,
    )
    .byUnique(({ id, title }) => id && title);
}

/** A shorter `uid` may be a number in a list, which says less than the node's name does. */
const MIN_DRAWN_LENGTH = 16;

/** By `uid` and id, and then by likeness: a node that is recognisably the same under another id was renamed. */
export function matchNodes(graphs: Pair<Graph | undefined>, roots: Pair<ComparedValue>): Pairing<GraphNode> {
  const nodes = new Pairing(mapPair(graphs, (graph) => graph?.nodes ?? []))
    .byUnique(({ uid }) => (uid && uid.value.length >= MIN_DRAWN_LENGTH ? uid.value : undefined))
    .byUnique(({ id }) => id)
    .by(({ id, path }, age) => (isInBoth(graphs, id) ? id + fingerprintOf(roots[age].at(path)) : undefined))
    .by(({ id }) => id)
    .byUnique(({ uid, type }) => uid && JSON.stringify([uid.value, type]));
  if (nodes.removed.length === 0 || nodes.added.length === 0 || doUidsTell(nodes)) return nodes;

  const wiring = mapPair(graphs, (graph) => wiringOf(graph!, graphs));
  const kind = ({ id, type, title }: GraphNode): string => JSON.stringify([type, title === id ? null : title]);
  const place = ({ position }: GraphNode): string => (position ? `@${position.x},${position.y}` : "");
  const wires = (node: GraphNode, age: Age, side = ""): string =>
    (wiring[age].get(node) ?? [])
      .filter((wire) => wire.startsWith(side))
      .sort()
      .join();
  const byContentAnd =
    (side: Side) =>
    (node: GraphNode, age: Age): string | undefined =>
      wires(node, age, side) ? content(node, age) + wires(node, age, side) : undefined;
  const content = (node: GraphNode, age: Age): string =>
    kind(node) +
    node.settings
      .map(({ name, path }) => name + fingerprintOf(roots[age].at(path)))
      .sort()
      .join();
  const keptCount = nodes.origins.size;
  nodes
    .byUnique((node) => node.position && kind(node) + place(node))
    .byUnique(content)
    .by((node, age) => content(node, age) + place(node) + wires(node, age))
    .byUnique((node, age) => (wires(node, age) ? kind(node) + wires(node, age) : undefined))
    .byUnique((node, age) =>
      node.position && wires(node, age) ? node.type + place(node) + wires(node, age) : undefined,
    )
    .byUnique(byContentAnd("source"))
    .byUnique(byContentAnd("target"));
  // Where most ids are new, an editor made them, and a new one says nothing about being another node.
  const renamedCount = nodes.origins.size - keptCount;
  return renamedCount > Math.max(keptCount, 1) ? nodes.byUnique(kind) : nodes;
}

/** Whether both files keep the same `uid`s, so that a node with a new one is a new node. */
function doUidsTell({ pairs, removed, added }: Pairing<GraphNode>): boolean {
  const areKept = pairs.every(({ before, after }) => before.uid?.value === after.uid?.value);
  return areKept && pairs.some(({ after }) => after.uid) && [...removed, ...added].every(({ uid }) => uid);
}

/** From the old id of each renamed node to its new one. */
export function newIdsOf({ pairs }: Pairing<GraphNode>): Map<string, string> {
  return new Map(pairs.flatMap(({ before, after }) => (before.id === after.id ? [] : [[before.id, after.id]])));
}

function isInBoth(graphs: Pair<Graph | undefined>, id: string): boolean {
  return graphs.before?.nodesById.has(id) === true && graphs.after?.nodesById.has(id) === true;
}

/** Each node's neighbours, by id where both files have that id and otherwise by type. */
function wiringOf(graph: Graph, graphs: Pair<Graph | undefined>): Map<GraphNode, string[]> {
  const wiring = new Map<GraphNode, string[]>();
  for (const edge of graph.edges) {
    for (const side of SIDES) {
      const { node } = edge[side];
      if (!node || isInBoth(graphs, node.id)) continue;
      const other = edge[opposite(side)].node;
      const wire = side + JSON.stringify(other && isInBoth(graphs, other.id) ? other.id : [other?.type]);
      if (!wiring.get(node)?.push(wire)) wiring.set(node, [wire]);
    }
  }
  return wiring;
}

/** By what they join. `newIds` leads from the old id of each renamed node to its new one. */
export function matchEdges(
  edges: Pair<readonly GraphEdge[]>,
  roots: Pair<ComparedValue>,
  newIds: ReadonlyMap<string, string>,
): Pairing<GraphEdge> {
  const nodeOf = (edge: GraphEdge, side: Side, age: Age): string | undefined => {
    const { nodeId } = edge[side];
    return age === "before" && nodeId !== undefined ? (newIds.get(nodeId) ?? nodeId) : nodeId;
  };
  const byPorts = (edge: GraphEdge, age: Age): string =>
    keyOf(edge, (side) => [nodeOf(edge, side, age), edge[side].port?.id ?? edge[side].handle]);
  const byHandles = (edge: GraphEdge, age: Age): string =>
    keyOf(edge, (side) => {
      const { handlePath, handle } = edge[side];
      return [nodeOf(edge, side, age), handlePath ? roots[age].at(handlePath).value : handle];
    });
  return new Pairing(edges)
    .by((edge, age) => byPorts(edge, age) + edge.id)
    .by(byPorts)
    .by(byHandles)
    .by((edge) => keyOf(edge, (side) => [edge[side].nodeId, edge[side].handle]));
}

/** An edge that is a member of an object is also known by its key. */
function keyOf(edge: GraphEdge, describeEnd: (side: Side) => unknown): string {
  const step = edge.path.at(-1);
  return JSON.stringify([describeEnd("source"), describeEnd("target"), typeof step === "string" ? step : null]);
}
