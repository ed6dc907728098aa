// Taking nodes and edges out of both copies.
import type { GraphEdge, GraphNode } from "../../../graph/model";
import { type Change, remove, set } from "../../../syntax/changes";
import { quote } from "../../../text/wording";
import { buildComponent } from "../build";
import { dropEntries, dropEntry } from "../id-lists";
import { relink } from "../links";
import { visitedNodes } from "../mentions";
import { allLists, componentPath, type Link, linksInto, type RagflowWorkflow } from "../model";
import { isContainerStart, isEntryId } from "../operators";

export function whyNotRemovable({ graph }: RagflowWorkflow, nodes: readonly GraphNode[]): string | undefined {
  const ids = new Set(nodes.map(({ id }) => id));
  for (const { id, type = "", parent } of nodes) {
    if (isEntryId(id)) return `RAGFlow starts at ${quote(id)}, so it cannot be deleted.`;
    if (!isContainerStart(type) || !parent || ids.has(parent.id) || !graph.nodesById.has(parent.id)) continue;
    const hasSpare = graph.nodes.some(
      (each) => each.type === type && each.parent?.id === parent.id && !ids.has(each.id),
    );
    if (!hasSpare) return `${quote(id)} starts each round of ${quote(parent.id)}, and can be deleted only with it.`;
  }
  return undefined;
}

/** What `components` and the routes hold of these nodes and edges, beyond the nodes' own entries. */
export function removeRecords(
  workflow: RagflowWorkflow,
  nodes: readonly GraphNode[],
  edges: readonly GraphEdge[],
): Change[] {
  // Records belong to the first node with an id, and outlive any later one.
  const ids = new Set(nodes.filter((node) => workflow.steps.get(node.id)?.node === node).map(({ id }) => id));
  const cut = new Set(edges);
  const links = [...workflow.outgoing.values()].flat().filter(({ edge }) => cut.has(edge!));
  const betweenSurvivors = links.filter(({ source, target }) => !ids.has(source) && !ids.has(target));
  return [
    ...(ids.size > 0 ? forget(workflow, ids) : []),
    ...relink(workflow, betweenSurvivors, []),
    ...links.flatMap((link) => (link.kind === "agent" ? disown(workflow, link, cut, ids) : [])),
  ];
}

/** Takes ids out of every list, and out of `parent_id`. */
export function forget(workflow: RagflowWorkflow, ids: ReadonlySet<string>): Change[] {
  const orphans = [...workflow.components.values()].filter(({ parentId }) => ids.has(parentId ?? ""));
  return [
    ...dropEntries(allLists(workflow), (id) => ids.has(id)),
    ...visitedNodes(workflow).flatMap((entry) => (ids.has(entry.id) ? dropEntry(entry) : [])),
    ...orphans.map(({ path }) => remove([...path, "parent_id"])),
  ];
}

/** Removes a sub-agent's entry. If the sub-agent itself stays and has no other owner, it becomes a component. */
function disown(
  workflow: RagflowWorkflow,
  link: Link,
  cut: ReadonlySet<GraphEdge>,
  gone: ReadonlySet<string>,
): Change[] {
  const changes = link.entry ? [remove(link.entry)] : [];
  const step = workflow.steps.get(link.target);
  const keeps = ({ edge }: Link): boolean => !cut.has(edge!);
  const isOwned = linksInto(workflow, link.target).some((each) => each.kind === "agent" && keeps(each));
  if (!step?.operator || step.component || isOwned || gone.has(link.target) || !workflow.layout.hasComponents)
    return changes;
  const component = buildComponent(workflow, step, keeps);
  if (gone.has(step.node.parent?.id ?? "")) delete component.parent_id;
  return [...changes, set(componentPath(workflow, link.target), component)];
}
