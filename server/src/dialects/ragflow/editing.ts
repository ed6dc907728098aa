import { type GraphEdge, type GraphNode, opposite, type Port, type Side } from "../../graph/model";
import { type Random, randomText } from "../../util/random";
import { quote } from "../../text/wording";
import { type Change, remove, set } from "../../syntax/changes";
import type { Editing, Scope } from "../../contract/editing";
import { branchesInto, emptiesBranch } from "./branches";
import { buildComponent } from "./build";
import { linkOf } from "./canvas";
import { subAgentsOf } from "./components";
import { dropEntries, dropEntry } from "./id-lists";
import { relink } from "./links";
import { visitedNodes } from "./mentions";
import { allLists, componentPath, isRun, type Link, linksInto, type RagflowWorkflow } from "./model";
import { currentName, ENTRY_IDS, isContainerStart, isEntryId, prefixOf } from "./operators";

type RagflowScope = Scope<RagflowWorkflow>;

export const editing: Editing<RagflowWorkflow> = {
  freshId,
  refuseRename,
  rename,
  refuseDelete,
  deletionNotes,
  needsEdges: ({ file }, edges) => emptiesBranch(file.workflow, edges),
  remove: removeRecords,
  reattach,
};

/** Letters alone after the prefix, since older servers do not read `_` in a reference. */
function freshId(_: RagflowScope, node: GraphNode, isTaken: (id: string) => boolean, random: Random): string {
  const prefix = prefixOf(node.id) ?? node.type ?? "Node";
  const syllable = (consonants: string): string => randomText(random, consonants, 1) + randomText(random, "aeiou", 1);
  const word = (): string => syllable("BDFGKLMNPRSTVZ") + syllable("bdfgklmnprstvz");
  for (;;) {
    const id = `${prefix}:${word()}${word()}${word()}`;
    if (!isTaken(id)) return id;
  }
}

function refuseRename({ file: { workflow } }: RagflowScope, node: GraphNode, newId: string): string | undefined {
  const { id, type = "" } = node;
  if (isEntryId(id)) return `RAGFlow starts at the node called ${quote(id)}, so it cannot be renamed.`;
  if (isEntryId(newId)) {
    return ENTRY_IDS.get(type) === newId ? undefined : `RAGFlow keeps the id ${quote(newId)} for its entry node.`;
  }
  if (!/^[\w:]{1,300}$/.test(newId)) {
    return 'A RAGFlow id can hold only letters, digits, "_" and ":", or references to it would not resolve.';
  }
  const loadedId = currentName(newId);
  const others = [...workflow.steps.keys(), ...workflow.components.keys()].filter((other) => other !== id);
  const clash = others.find((other) => currentName(other) === loadedId);
  if (clash !== undefined) return `RAGFlow would take ${quote(newId)} for the component ${quote(clash)}.`;
  if (!workflow.layout.canvasPath) return undefined;

  // The editor tells agents and tool boxes by their ids.
  const namesOperator = (name: string): boolean =>
    currentName(prefixOf(name) ?? "").toLowerCase() === currentName(type).toLowerCase() && !name.endsWith(":");
  const prefix = prefixOf(id);
  if (
    namesOperator(id) &&
    prefixOf(loadedId) !== prefixOf(currentName(id)) &&
    !(workflow.isLegacy && namesOperator(newId))
  ) {
    return `The id must keep its prefix, as in ${quote(`${prefix}:${newId.slice(newId.indexOf(":") + 1)}`)}.`;
  }
  if (namesOperator(id) && newId.endsWith(":")) return `The id needs a name after ${quote(`${prefix}:`)}.`;
  const posesAsTool = newId.startsWith("Tool") && !type.startsWith("Tool");
  return posesAsTool ? 'The editor takes any id that begins with "Tool" for a tool box.' : undefined;
}

/** A node that shared its id has no component, and needs one once it has an id of its own. */
function rename({ file }: RagflowScope, node: GraphNode, newId: string): Change[] {
  const { workflow } = file;
  const form = workflow.allSettings[workflow.graph.nodes.indexOf(node)];
  if (!workflow.layout.hasComponents || workflow.steps.get(node.id)?.node === node || !form) return [];
  const step = { node, operator: form.operator, form, isSubAgent: false };
  const component = buildComponent(workflow, step, () => false);
  return isRun(step) ? [set(componentPath(workflow, newId), component)] : [];
}

export function refuseDelete({ graph }: RagflowScope, nodes: readonly GraphNode[]): string | undefined {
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

function deletionNotes({ file }: RagflowScope, nodes: readonly GraphNode[]): string[] {
  return branchesInto(file.workflow, new Set(nodes.map(({ id }) => id))).map(
    ({ name, source }) => `${quote(name)} of ${quote(source)} now leads nowhere. Connect it before running.`,
  );
}

function removeRecords({ file }: RagflowScope, nodes: readonly GraphNode[], edges: readonly GraphEdge[]): Change[] {
  const { workflow } = file;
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

function reattach(
  { file }: RagflowScope,
  edge: GraphEdge,
  side: Side,
  node: GraphNode,
  port?: Port,
): Change[] | undefined {
  const { workflow } = file;
  // Without a canvas, an edge's source is the component that it is written in.
  if (!workflow.layout.canvasPath && side === "source") return undefined;
  const before = linkOf(edge);
  const after = linkOf({
    ...edge,
    [side]: { ...edge[side], nodeId: node.id, node, handle: port?.handle ?? edge[side].handle },
  });
  if (!after) return [];
  const other = edge[opposite(side)].node;
  if (node !== edge[side].node && other && !edge.owns && other.parent?.id !== node.parent?.id) return undefined;
  // Cases are numbered, so a similar handle is no evidence: only the case that already leads there is.
  const cases =
    node === edge.source.node && node.type === "Switch" ? workflow.steps.get(node.id)?.form?.routes : undefined;
  if (cases && !cases.some(({ name, ids }) => name === after.handle && ids.has(after.target))) return undefined;
  if (before?.kind !== "agent" && after.kind !== "agent") return relink(workflow, before ? [before] : [], [after]);
  if (!workflow.layout.hasComponents) return [];
  // Ownership can only be moved to where `components` already has it.
  const owner = workflow.steps.get(after.source)?.params;
  const isListed = owner !== undefined && subAgentsOf(owner).some(({ entry }) => entry.id === after.target);
  return after.kind === "agent" && isListed ? relink(workflow, before ? [before] : [], []) : undefined;
}
