import { removalWithEdges, type Scope } from "../contract/editing";
import { reopen } from "../dialects/open";
import { type EdgeEnd, type GraphNode, recordsOf } from "../graph/model";
import { withBelongings } from "../graph/traversal";
import { quote } from "../text/wording";
import { remove } from "../syntax/changes";
import { FlowsiftError } from "../syntax/error";
import { deadReferences, describeDeadReferences } from "./delete";
import { editFile } from "./edit";

/** The chosen nodes as a workflow of their own, with the edges that were cut as its inputs and outputs. */
export function extractWorkflow(scope: Scope, chosen: readonly GraphNode[]): { text: string; notes: string[] } {
  const { file, graph } = scope;
  if (graph.id !== undefined) {
    throw new FlowsiftError("refused", "The selection is inside a group. Choose the group itself.");
  }
  const kept = new Set(withBelongings(graph, chosen).map(({ id }) => id));
  for (const id of file.dialect.exporting?.requiredNodes?.(scope) ?? []) kept.add(id);
  const others = graph.nodes.filter(({ id }) => !kept.has(id));
  const orphans = graph.nodes.filter(({ id, parent }) => kept.has(id) && parent && !kept.has(parent.id));
  const detachments = orphans.flatMap(({ path, parent }) => [...recordsOf(parent!), [...path, "extent"]].map(remove));
  const part = reopen(file, editFile(file, [...removalWithEdges(scope, others), ...detachments]).text);
  const gone = new Set(others.map(({ id }) => id));
  const dead = deadReferences(part, gone);
  const adoption = dead.length > 0 ? file.dialect.exporting?.adoptReferences?.(part, dead) : undefined;
  const rest = part.workflow.graphs[file.workflow.graphs.indexOf(graph)];
  const closure = rest && file.dialect.exporting?.closeOff?.({ file: part, graph: rest }, rest.nodes);
  const { text } = editFile(part, [...(adoption?.changes ?? []), ...(closure?.changes ?? [])]);

  const cuts = graph.edges.flatMap(({ source, target }) => {
    if (!source.node || !target.node || kept.has(source.node.id) === kept.has(target.node.id)) return [];
    return kept.has(target.node.id)
      ? `Input: ${describeEnd(target)}, which was fed by ${describeEnd(source)}.`
      : `Output: ${describeEnd(source)}, which fed ${describeEnd(target)}.`;
  });
  return {
    text,
    notes: [
      ...[...cuts, ...(adoption?.notes ?? [])].sort(),
      ...(closure?.notes ?? []),
      ...describeDeadReferences(reopen(part, text), gone),
    ],
  };
}

function describeEnd({ nodeId, port, handle }: EdgeEnd): string {
  const name = port?.id ?? handle;
  return name === undefined || name === nodeId ? quote(nodeId!) : `${quote(name)} of ${quote(nodeId!)}`;
}
