import { canvasWriter, connectOnCanvas } from "../../../contract/canvas/writer";
import type { Connection, Copying, GraphWriter, Move, NewNode, Writing } from "../../../contract/graph-writer";
import { asId } from "../../../contract/ids";
import type { Scope } from "../../../contract/scope";
import { copyRecords } from "../../../contract/writing/copying";
import { vetRenamings } from "../../../contract/writing/node-ids";
import { freePosition } from "../../../contract/writing/positions";
import { renameMentions } from "../../../contract/writing/renaming";
import type { GraphNode } from "../../../graph/model";
import { edgesAt } from "../../../graph/wiring";
import { append, appendEach, type Change, Copy, remove, replace, set } from "../../../syntax/changes";
import { refuse } from "../../../syntax/error";
import { excerptAt } from "../../../syntax/exact-value";
import { forEachString, mapObjects } from "../../../syntax/value";
import { quote } from "../../../text/wording";
import { flowOf, startOf } from "../flow";
import { dataOf, dataPath, MEMBERSHIP } from "../model";
import { pluginsIn } from "../plugins";
import { PIPELINE_VARIABLES } from "../variables";
import { BLANK_APP } from "./blanks";
import { CHILD_Z_INDEX, membershipOf, newEdge, newNodes } from "./create";
import { adoptReferences, startingEdges } from "./extraction";
import { idMaker, whyNotId } from "./ids";

export const writer: GraphWriter = {
  ...canvasWriter,
  blank: BLANK_APP,
  titleAt: [["data", "title"]],
  hasPlainEdges: true,
  idMaker,
  add: (writing, created, copied) => [
    ...create(writing, created),
    ...copyRecords(writing, copied),
    ...copyPipelineVariables(writing, copied),
  ],
  // A container's settings all concern its body, which stays behind.
  adopt: (writing, source, node) =>
    node.role === "container"
      ? create(writing, [{ id: node.id, type: node.type!, position: freePosition(writing.graph) }])
      : [...canvasWriter.adopt(writing, source, node), ...adoptPlugins(writing, source, node)],
  rename(writing, newIds) {
    vetRenamings(newIds, (_node, id) => whyNotId(id));
    return renameMentions(writing, newIds);
  },
  move: (writing, moves) => [...canvasWriter.move(writing, moves), ...moves.flatMap((move) => enrol(writing, move))],
  connect,
  complete(writing, nodes, dead) {
    const start = nodes.find(({ type }) => type === "start");
    if (!start) return [];
    return [...adoptReferences(writing, start, dead), ...connect(writing, startingEdges(writing, start, nodes))];
  },
};

function create(writing: Writing, created: readonly NewNode[]): Change[] {
  const records = created.flatMap((node) => newNodes(writing, node));
  return appendEach(
    writing.file.document,
    records.map((record) => [writing.graph.nodesPath!, record]),
  );
}

/** Import offers to install only the plugins that `dependencies` lists. A provider's name begins with its plugin's. */
function adoptPlugins({ file }: Writing, source: Scope, node: GraphNode): Change[] {
  const names: string[] = [];
  forEachString(dataOf(node), [], (text) => names.push(text));
  const present = new Set(pluginsIn(file.document).keys());
  const lacking = [...pluginsIn(source.file.document)].filter(
    ([plugin]) => !present.has(plugin) && names.some((name) => name.startsWith(`${plugin}/`)),
  );
  return appendEach(
    file.document,
    lacking.map(([, path]) => [["dependencies"], excerptAt(source.file.document, path)]),
  );
}

/** The inputs of a data source are kept beside the graph. */
function copyPipelineVariables({ file: { document } }: Writing, { newIds }: Copying): Change[] {
  return mapObjects(document.valueAt(PIPELINE_VARIABLES), PIPELINE_VARIABLES, (variable, path) => {
    const id = newIds.get(asId(variable.belong_to_node_id) ?? "");
    if (id === undefined) return undefined;
    return append(PIPELINE_VARIABLES, new Copy(path, [replace([...path, "belong_to_node_id"], id)]));
  });
}

const MEMBERSHIP_KEYS = Object.values(MEMBERSHIP).flatMap(({ idKey, flagKey }) => [idKey, flagKey]);

/** Keeps the engine's record of a node's container in step with the editor's. */
function enrol({ graph }: Writing, { node, parent }: Move): Change[] {
  if (parent === undefined) return [];
  const members = membershipOf(graph.nodesById.get(parent ?? ""));
  const zIndex = [...node.path, "zIndex"];
  return [
    parent === null ? remove(zIndex) : set(zIndex, CHILD_Z_INDEX),
    ...MEMBERSHIP_KEYS.flatMap((key) => {
      const value = members[key];
      if (value !== undefined) return set(dataPath(node, key), value);
      return dataOf(node)[key] ? remove(dataPath(node, key)) : [];
    }),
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

function connect(writing: Writing, wanted: readonly Connection[]): Change[] {
  const { file, graph } = writing;
  const connections = wanted.flatMap((connection) => fromMarker(writing, connection));
  const { containerOf } = flowOf(graph);
  for (const { source, target, sides } of connections) {
    if (sides.length > 0 && source.node && target.node && containerOf(source.node) !== containerOf(target.node)) {
      refuse(
        `${quote(source.node.id)} and ${quote(target.node.id)} are not in the same iteration or loop. Connect the container itself.`,
      );
    }
  }
  // The editor fills in the kind of a node at an end, but does not correct it.
  const kinds = connections.flatMap(({ edge, sides, ...ends }) =>
    sides.flatMap((side) => {
      const [path, type] = [edge && [...edge.path, "data", `${side}Type`], ends[side].node!.type];
      return path && type && (file.document.valueAt(path) ?? type) !== type ? replace(path, type) : [];
    }),
  );
  return [...kinds, ...connectOnCanvas(writing, connections, (connection) => newEdge(graph, connection))];
}
