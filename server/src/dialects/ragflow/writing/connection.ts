// Adding and moving edges in both copies.
import { connectOnCanvas } from "../../../contract/canvas/writer";
import type { Connection, Writing } from "../../../contract/graph-writer";
import { recordWriter } from "../../../contract/writing/record-writer";
import { append, type Change, remove, set } from "../../../syntax/changes";
import { refuse } from "../../../syntax/error";
import { groupBy } from "../../../util/collections";
import { buildSubAgent } from "../build";
import { linkOf } from "../canvas";
import { subAgentsOf } from "../components";
import { addEntries } from "../id-lists";
import { linkRecordsOf, relink } from "../links";
import type { Link, RagflowWorkflow } from "../model";

export function connect(writing: Writing<RagflowWorkflow>, connections: readonly Connection[]): Change[] {
  const { workflow } = writing.file;
  const [removed, added]: [Link[], Link[]] = [[], []];
  const entries: Change[] = [];
  for (const connection of connections) {
    const { edge } = connection;
    const [before, after] = [edge && linkOf(edge, edge), linkOf(connection, edge)];
    if (!after || connection.sides.length === 0) continue;
    vet(workflow, connection, after);
    if (before) removed.push(before);
    added.push(after);
    if (workflow.layout.hasComponents) entries.push(...ownership(workflow, before, after));
  }
  const lists = relink(workflow, removed, added);
  if (workflow.layout.canvasPath) return [...lists, ...entries, ...connectOnCanvas(writing, connections)];
  // Without a canvas, an edge is its entry in the list that the engine follows.
  const records = added
    .flatMap((link) => (link.edge ? [] : linkRecordsOf(workflow, link)))
    .filter(({ list }) => list.isFollowed);
  const appended = [...groupBy(records, ({ list }) => list)].flatMap(([list, own]) =>
    addEntries(
      list,
      own.map(({ id }) => id),
    ),
  );
  return [...lists, ...appended, ...recordWriter.connect(writing, connections)];
}

function vet({ layout, steps }: RagflowWorkflow, { edge, source, target }: Connection, link: Link): void {
  const movesSource = edge && (source.nodeId !== edge.source.nodeId || source.handle !== edge.source.handle);
  if (!layout.canvasPath && movesSource) refuse("Without a canvas, an edge cannot leave the component that lists it.");
  const joinsOthers = source.node !== edge?.source.node || target.node !== edge?.target.node;
  const isFlow = link.kind === "flow" || link.kind === "error";
  if (joinsOthers && isFlow && source.node && target.node && source.node.parent?.id !== target.node.parent?.id) {
    refuse("An edge can join only nodes that are in the same container.");
  }
  const isLostCase =
    movesSource && source.node?.type === "Switch" && source.node === edge.source.node && !edge.source.port;
  const routes = isLostCase ? steps.get(link.source)?.form?.routes : undefined;
  if (routes && !routes.some(({ name, ids }) => name === link.handle && ids.has(link.target))) {
    refuse("Cases are numbered by position, so this edge can only move to the case that already leads to its target.");
  }
}

/** A node that becomes a sub-agent leaves `components` for its owner's `tools`. */
function ownership(workflow: RagflowWorkflow, before: Link | undefined, after: Link): Change[] {
  if (after.kind !== "agent") return before?.kind === "agent" ? refuse("Disconnect the sub-agent first.") : [];
  const [owner, subAgent] = [workflow.steps.get(after.source)?.params, workflow.steps.get(after.target)];
  if (owner && subAgentsOf(owner).some(({ entry }) => entry.id === after.target)) return [];
  const isMoved =
    before && (before.source !== after.source || before.target !== after.target || before.kind !== "agent");
  if (isMoved || owner?.operator !== "Agent" || subAgent?.operator !== "Agent") {
    refuse("A sub-agent is attached by a new edge, from one agent to another.");
  }
  const [tools, entry] = [[...owner.path, "tools"], buildSubAgent(workflow, subAgent)];
  const listing = Array.isArray(owner.values.tools) ? append(tools, entry) : set(tools, [entry]);
  return subAgent.component ? [listing, remove(subAgent.component.path)] : [listing];
}
