// Setting nodes apart for reuse: as a subgraph where the format has those, and otherwise as a workflow of their own.
import type { GraphEdit } from "../contract/graph-edit";
import { referencesIn } from "../contract/mentions";
import { graphRef, nodeRef, removal } from "../contract/refs";
import type { Scope } from "../contract/scope";
import { applySteps, completeNodes } from "../edits/apply";
import { graphIn } from "../edits/resolve";
import type { EdgeEnd, GraphNode } from "../graph/model";
import { withBelongings } from "../graph/traversal";
import { refuse } from "../syntax/error";
import { quote } from "../text/wording";
import type { Random } from "../util/random";
import { editFile, inSequence, verify } from "./edit";
import type { Exported } from "./export";
import type { Handlers } from "./handlers";
import { requireDistinct, type Selection } from "./select";

export async function promoteNodes(
  { scope, nodes }: Selection,
  widgets: readonly string[],
  handlers: Handlers,
  random: Random,
): Promise<Exported> {
  const { file } = scope;
  const { writer, title } = file.dialect;
  if (widgets.length > 0 && !writer.nest)
    refuse(`${title} has no subgraphs, so ${quote(widgets[0]!)} cannot be promoted.`);
  requireDistinct(scope, nodes);
  const handled = await handlers.editsFor([{ scope, nodes }]);
  if (!writer.nest) return extractWorkflow(scope, nodes, handled, random);

  // The handlers' values must be in place before their nodes move out of reach.
  const prepared = editFile(file, handled);
  const nesting = {
    op: "add",
    graph: graphRef(scope),
    holding: nodes.map((node) => nodeRef(scope, node)),
    widgets,
  } as const;
  const nested = editFile(prepared.file, [nesting], { random, keepsMeaning: "Cannot promote that." });
  const { text, edits, notes } = inSequence(file, prepared, nested);
  return { text, edits, notes };
}

/** The edges that are cut are its inputs and outputs. */
function extractWorkflow(
  scope: Scope,
  chosen: readonly GraphNode[],
  handled: readonly GraphEdit[],
  random: Random,
): Exported {
  const { file, graph } = scope;
  if (graph.id !== undefined) refuse("The selection is inside a group. Choose the group itself.");
  const kept = new Set(
    [...withBelongings(graph, chosen), ...graph.nodes.filter(({ isEntry }) => isEntry)].map(({ id }) => id),
  );
  const edits = graph.nodes.flatMap((node): GraphEdit | [] => {
    if (!kept.has(node.id)) return removal(scope, node);
    return node.parent && !kept.has(node.parent.id) ? { op: "move", node: nodeRef(scope, node), parent: null } : [];
  });
  const part = applySteps(file, [...handled, ...edits], random);

  const rest = { file: part.file, graph: graphIn(part.file, graphRef(scope)) };
  const references = referencesIn(part.file);
  const dead = references.filter(
    ({ kind, name, known }) => kind === "node" && graph.nodesById.has(name) && !known.has(name),
  );
  const completed = completeNodes(rest, rest.graph.nodes, dead, [], random);
  const { text, notes } = verify(file, inSequence(file, part, completed), edits);

  const cuts = graph.edges.flatMap(({ source, target }) => {
    if (!source.node || !target.node || kept.has(source.node.id) === kept.has(target.node.id)) return [];
    return kept.has(target.node.id)
      ? `Input: ${describeEnd(target)}, which was fed by ${describeEnd(source)}.`
      : `Output: ${describeEnd(source)}, which fed ${describeEnd(target)}.`;
  });
  return { text, notes: [...notes, ...cuts.sort()] };
}

function describeEnd({ nodeId, port, handle }: EdgeEnd): string {
  const name = port?.id ?? handle;
  return name === undefined || name === nodeId ? quote(nodeId!) : `${quote(name)} of ${quote(nodeId!)}`;
}
