import { type EdgeEnd, type GraphNode, recordsOf } from "../../graph/model";
import { appendEach, type Change, remove, set } from "../../syntax/changes";
import { refuse } from "../../syntax/error";
import { nameMaker } from "../../text/names";
import { quote } from "../../text/wording";
import type { WorkflowFile } from "../dialect";
import type { ConnectionEnd, GraphWriter, NewNode, Writing } from "../graph-writer";
import { asWritten, holdsNumber, idValueOf, writeId } from "../ids";
import { copyRecords } from "./copying";
import { writePosition } from "./positions";
import { renameMentions } from "./renaming";
import { excerptAt } from "../../syntax/exact-value";
import { update } from "../../syntax/update";

/** Writes the records that the model points to, for a format in which each node and edge has one of its own. */
export const recordWriter: GraphWriter = {
  idMaker(_scope, isTaken) {
    const nextName = nameMaker(isTaken);
    return ({ id, type }) => (id !== type ? nextName(id) : isTaken(`${id}_0`) ? nextName(`${id}_0`) : `${id}_0`);
  },

  add(writing, created, copied) {
    requireCopiesOnly(writing, created);
    return copyRecords(writing, copied);
  },

  adopt({ file, graph }, source, { id, path }) {
    const record = excerptAt(source.file.document, path);
    return graph.nodesPath
      ? appendEach(file.document, [[graph.nodesPath, record]])
      : [set([...graph.path, id], record)];
  },

  titleAt: [["data", "label"]],

  remove: (_writing, nodes, edges) => [...nodes.flatMap(recordsOf), ...edges.map(({ path }) => path)].map(remove),

  rename: renameMentions,

  move: (writing, moves) =>
    moves.flatMap(({ node, position, parent }) => [
      ...(position ? writePosition(writing.file, node, position) : []),
      ...(parent === undefined ? [] : writeParent(writing, node, parent)),
    ]),

  /** It moves the ends of edges. The format must write new ones. */
  connect: ({ file }, connections) =>
    connections.flatMap(({ edge, sides, ...ends }) =>
      edge ? sides.flatMap((side) => writeEnd(file, edge[side], ends[side])) : [],
    ),

  set: ({ file: { document } }, assignments) =>
    assignments.flatMap(({ node, name, setting, spec, value = spec?.default }) => {
      const paths = setting ? recordsOf(setting) : (node.settingsPaths ?? []).map((path) => [...path, name]);
      if (paths.length === 0) refuse(`${quote(node.id)} has no setting ${quote(name)}.`);
      if (value === undefined) refuse(`The setting ${quote(name)} of ${quote(node.id)} needs a value.`);
      return paths.flatMap((path) => update(document, path, value));
    }),
};

/** For a format in which a node holds more than its type's name can tell. */
function requireCopiesOnly(writing: Writing, [first]: readonly NewNode[]): void {
  if (first) refuseCreation(writing, first);
}

export function refuseCreation({ file }: Writing, { type }: NewNode): never {
  refuse(`A ${file.dialect.title} node cannot be made from the name ${quote(type)} alone. Copy one instead.`);
}

function writeParent({ file, graph }: Writing, { id, parentPaths = [] }: GraphNode, parent: string | null): Change[] {
  if (parent === null) return parentPaths.map(remove);
  if (parentPaths.length === 0) refuse(`${quote(id)} cannot be put inside another node.`);
  return parentPaths.map((path) => set(path, idValueOf(file, graph.nodesById.get(parent)!)));
}

function writeEnd(file: WorkflowFile, end: EdgeEnd, { nodeId, handle }: ConnectionEnd): Change[] {
  const changes = nodeId === end.nodeId ? [] : [writeId(file, end.at, nodeId!)];
  if (handle === undefined || handle === end.handle || !end.handlePath) return changes;
  return [...changes, set(end.handlePath, holdsNumber(file, { path: end.handlePath }) ? asWritten(handle) : handle)];
}
