import { connectOnCanvas } from "../../../contract/canvas/writer";
import type { Connection, Writing } from "../../../contract/graph-writer";
import type { Graph } from "../../../graph/model";
import { edgesAt } from "../../../graph/wiring";
import { type Change, replace } from "../../../syntax/changes";
import { refuse } from "../../../syntax/error";
import { quote } from "../../../text/wording";
import { flowOf, startOf } from "../flow";
import { SOURCE, TARGET } from "../ports";
import { sorted } from "./create";
import { CHILD_Z_INDEX, type Members, membershipOf } from "./membership";

export function connect(writing: Writing, wanted: readonly Connection[]): Change[] {
  const connections = wanted.flatMap((connection) => fromMarker(writing, connection));
  for (const connection of connections) refuseCrossing(writing.graph, connection);
  return [
    ...connections.flatMap((connection) => correctEndTypes(writing, connection)),
    ...connectOnCanvas(writing, connections, (connection) => newEdge(writing.graph, connection)),
  ];
}

/** A new edge from a container to its own child means that each round begins there. */
function fromMarker({ graph, note }: Writing, connection: Connection): Connection | [] {
  const { edge, source, target } = connection;
  const isInward = !edge && flowOf(graph).containerOf(target.node!) === source.node;
  const marker = isInward ? startOf(graph, source.node!) : undefined;
  if (!marker || marker.inputs.length > 0) return connection;
  note(`The wire leaves ${quote(marker.id)}, where each round of ${quote(source.nodeId!)} begins.`);
  const isThere = edgesAt(graph, marker, "source").some((each) => each.target.node === target.node);
  return isThere ? [] : { ...connection, source: { nodeId: marker.id, node: marker } };
}

function refuseCrossing(graph: Graph, { source: { node: from }, target: { node: to }, sides }: Connection): void {
  const { containerOf } = flowOf(graph);
  if (sides.length === 0 || !from || !to || containerOf(from) === containerOf(to)) return;
  refuse(`${quote(from.id)} and ${quote(to.id)} are not in the same iteration or loop. Connect the container itself.`);
}

/** The editor fills in an absent `sourceType` or `targetType`, but keeps one that a moved end has made wrong. */
function correctEndTypes({ file }: Writing, connection: Connection): Change[] {
  const { edge, sides } = connection;
  if (!edge) return [];
  return sides.flatMap((side) => {
    const path = [...edge.path, "data", `${side}Type`];
    const { type } = connection[side].node!;
    return type && (file.document.valueAt(path) ?? type) !== type ? replace(path, type) : [];
  });
}

function newEdge(graph: Graph, { source, target }: Connection): Members & { id: string } {
  const container = flowOf(graph).containerOf(source.node!);
  const sourceHandle = source.handle ?? SOURCE;
  return {
    id: [source.nodeId, sourceHandle, target.nodeId, TARGET].join("-"),
    sourceHandle,
    targetHandle: TARGET,
    data: sorted({ isInIteration: false, isInLoop: false, ...membershipOf(container) }),
    zIndex: container ? CHILD_Z_INDEX : 0,
  };
}
