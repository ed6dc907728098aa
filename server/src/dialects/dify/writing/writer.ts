import { canvasWriter } from "../../../contract/canvas/writer";
import type { Copying, GraphWriter, Writing } from "../../../contract/graph-writer";
import { asId } from "../../../contract/ids";
import { copyRecords } from "../../../contract/writing/copying";
import { vetRenamings } from "../../../contract/writing/node-ids";
import { freePosition } from "../../../contract/writing/positions";
import { renameMentions } from "../../../contract/writing/renaming";
import { append, type Change, Copy, replace } from "../../../syntax/changes";
import { mapObjects } from "../../../syntax/value";
import { PIPELINE_VARIABLES } from "../variables";
import { BLANK_APP } from "./blanks";
import { create } from "./create";
import { adoptPlugins } from "./dependencies";
import { adoptReferences, startingEdges } from "./extraction";
import { idMaker, whyNotId } from "./ids";
import { recordMembership } from "./membership";
import { connect } from "./wiring";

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
  // A container is made blank: its settings name its children, which are not copied.
  adopt: (writing, source, node) =>
    node.role === "container"
      ? create(writing, [{ id: node.id, type: node.type!, position: freePosition(writing.graph) }])
      : [...canvasWriter.adopt(writing, source, node), ...adoptPlugins(writing, source, node)],
  rename(writing, newIds) {
    vetRenamings(newIds, (_node, id) => whyNotId(id));
    return renameMentions(writing, newIds);
  },
  move: (writing, moves) => [
    ...canvasWriter.move(writing, moves),
    ...moves.flatMap((move) => recordMembership(writing, move)),
  ],
  connect,
  complete(writing, nodes, dead) {
    const start = nodes.find(({ type }) => type === "start");
    if (!start) return [];
    return [...adoptReferences(writing, start, dead), ...connect(writing, startingEdges(writing, start, nodes))];
  },
};

/** The inputs of a data source are kept beside the graph. */
function copyPipelineVariables({ file: { document } }: Writing, { newIds }: Copying): Change[] {
  return mapObjects(document.valueAt(PIPELINE_VARIABLES), PIPELINE_VARIABLES, (variable, path) => {
    const id = newIds.get(asId(variable.belong_to_node_id) ?? "");
    if (id === undefined) return undefined;
    return append(PIPELINE_VARIABLES, new Copy(path, [replace([...path, "belong_to_node_id"], id)]));
  });
}
