import { appendEach, type Change, type NewValue, remove, set } from "../../syntax/changes";
import type { Connection, GraphWriter, Move, Writing } from "../graph-writer";
import { edgeIdMaker, idValueOf, writeId } from "../ids";
import type { Scope } from "../scope";
import { recordWriter } from "../writing/record-writer";
import type { Graph } from "../../graph/model";
import { asObject, sameValue } from "../../syntax/value";
import type { WorkflowFile } from "../dialect";

/** Writes the `{nodes, edges}` canvas that React Flow and Svelte Flow applications have in common. */
export const canvasWriter: GraphWriter = {
  ...recordWriter,
  move: (writing, moves) => moves.flatMap((move) => moveOnCanvas(writing, move)),
  connect: (writing, connections) => connectOnCanvas(writing, connections),
};

function moveOnCanvas(writing: Writing, { node, position, parent }: Move): Change[] {
  const extent = [...node.path, "extent"];
  const isUnplaced = position && !node.position && node.positionPath;
  return [
    ...(isUnplaced ? [set(node.positionPath, { ...position }, "data")] : []),
    ...recordWriter.move(writing, [{ node, parent, position: isUnplaced ? undefined : position }]),
    // It would keep the node inside a container that it no longer has.
    ...(parent === null && writing.file.document.valueAt(extent) === "parent" ? [remove(extent)] : []),
  ];
}

/** The members of a new edge that the format spells in its own way. */
export type EdgeMembers = (connection: Connection) => Record<string, NewValue | undefined> & { id?: string };

export function connectOnCanvas(writing: Writing, connections: readonly Connection[], own?: EdgeMembers): Change[] {
  const { file, graph } = writing;
  const added = Array.from(
    newCanvasEdges(writing, connections, own).values(),
    (edge) => [graph.edgesPath!, edge] as const,
  );
  const renamed = connections.flatMap(({ edge, id }) =>
    edge && id !== undefined ? writeId(file, { path: edge.idPath! }, id) : [],
  );
  return [...recordWriter.connect(writing, connections), ...renamed, ...appendEach(file.document, added)];
}

/** The record of each connection that is new. */
export function newCanvasEdges(
  { file, graph }: Scope,
  connections: readonly Connection[],
  own?: EdgeMembers,
): Map<Connection, NewValue> {
  const edges = new Map<Connection, NewValue>();
  let looks: Record<string, NewValue> | undefined;
  let freeId: ((wanted: string) => string) | undefined;
  for (const connection of connections.filter(({ edge }) => !edge)) {
    const { source, target } = connection;
    const { id, ...members } = own?.(connection) ?? {};
    const usualId = `xy-edge__${source.nodeId}${source.handle ?? ""}-${target.nodeId}${target.handle ?? ""}`;
    edges.set(connection, {
      id: (freeId ??= edgeIdMaker(graph))(id ?? usualId),
      source: idValueOf(file, source.node!),
      sourceHandle: source.handle,
      target: idValueOf(file, target.node!),
      targetHandle: target.handle,
      ...(looks ??= sharedLooks(file, graph)),
      ...members,
    });
  }
  return edges;
}

const LOOKS = ["type", "animated", "markerEnd", "style"];

/** An application draws a new edge as it does all the others. */
function sharedLooks({ document }: WorkflowFile, { edges }: Graph): Record<string, NewValue> {
  const [first = {}, ...others] = edges.map(({ path }) => asObject(document.valueAt(path)));
  const shared = LOOKS.filter((key) => first[key] && others.every((other) => sameValue(other[key], first[key])));
  return Object.fromEntries(shared.map((key) => [key, first[key]!]));
}
