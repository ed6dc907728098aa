import type { GraphEdge, GraphNode, Port, Side } from "../../graph/model";
import { type Change, remove, replace } from "../../syntax/changes";
import { type Editing, isInteger, type Scope } from "../../contract/editing";
import { lastId, LinkIds, nextNumber, raiseCounters } from "./counters";
import { asWritten, citationPath, citationsIn, cite, forgetLinks, repoint, uncite } from "./links";
import { mentions } from "./mentions";
import { type ComfyFile, type ComfyGraph, type ComfyNode, type ComfyWorkflow, graphOf, type Link } from "./model";
import { proxiesOf, valuePlaces, widgetInputs } from "./promoted";
import { instancesByDefinition } from "./subgraphs";

type ComfyScope = Scope<ComfyWorkflow>;

export const editing: Editing<ComfyWorkflow> = {
  freshId: ({ file }, _, isTaken) => nextNumber(() => lastId(file.workflow, "node"), isTaken),
  refuseRename,
  rename,
  remove: (scope, nodes, edges) => [
    ...forgetLinks(scope.file.json, graphOf(scope), edges as readonly Link[]),
    ...forgetNodes(scope.file, graphOf(scope), nodes),
    ...realignInstances(scope.file.workflow, edges as readonly Link[]),
  ],
  reattach,
  renumberEdge,
};

function refuseRename(_: ComfyScope, __: GraphNode, newId: string): string | undefined {
  if (isInteger(newId) && Number(newId) < 0) return "ComfyUI keeps negative ids for itself.";
  return newId.includes(":") ? "A colon separates the ids of nested nodes in a ComfyUI prompt." : undefined;
}

function rename(scope: ComfyScope, node: GraphNode, newId: string): Change[] {
  const graph = graphOf(scope);
  const changes = isInteger(newId) ? raiseCounters(scope.file.workflow, "node", Number(newId)) : [];
  const first = graph.nodesById.get(node.id)!;
  if (first === node) return changes;
  // Of two nodes with one id, this one takes along the links that only its own slots record.
  for (const [side, slots] of [
    ["source", "outputs"],
    ["target", "inputs"],
  ] as const) {
    const shared = new Set(citationsIn([first], slots).map(({ id }) => id));
    for (const { id } of citationsIn([node as ComfyNode], slots)) {
      const end = graph.linksById.get(id)?.[side];
      if (end?.nodeId === node.id && !shared.has(id)) changes.push(replace(end.at.path, asWritten(newId)));
    }
  }
  return changes;
}

/** Removes the list entries that name these nodes, and the values that instances keep in step with them. */
export function forgetNodes(file: ComfyFile, graph: ComfyGraph, nodes: readonly GraphNode[]): Change[] {
  const going = new Set(nodes);
  const ids = new Set<string | undefined>(nodes.map((node) => node.id));
  for (const node of graph.nodes) if (!going.has(node)) ids.delete(node.id);
  if (ids.size === 0) return [];
  const named = mentions(file).filter((mention) => mention.graph === graph && ids.has(mention.nodeId));
  return named.flatMap(({ dependents }) => dependents.map(remove));
}

/** An instance has one value for each input that feeds a widget, so an input that no longer does gives up its place. */
function realignInstances(workflow: ComfyWorkflow, links: readonly Link[]): Change[] {
  const before = widgetInputs(workflow.definitions);
  const after = widgetInputs(workflow.definitions, new Set(links));
  return [...instancesByDefinition(workflow)].flatMap(([definition, instances]) => {
    const kept = new Set(after.get(definition));
    const positional = instances.filter((instance) => proxiesOf(instance).length === 0);
    return before
      .get(definition)!
      .flatMap((name, index) =>
        kept.has(name) ? [] : positional.flatMap((each) => valuePlaces(each, index).map(remove)),
      );
  });
}

function reattach(scope: ComfyScope, edge: GraphEdge, side: Side, to: GraphNode, port?: Port): Change[] | undefined {
  const link = edge as Link;
  const node = to as ComfyNode;
  const slots = side === "source" ? "outputs" : "inputs";
  const slot = node[slots].find(({ handle }) => handle === (port ?? link[side]).handle);
  if (!slot?.path || link.id === undefined) return undefined;
  const isRecorded = slot.cited.includes(link.id);
  if (side === "target" && slot.cited.length > 0 && !isRecorded) return undefined;
  const stale = citationsIn(graphOf(scope).nodes, slots).filter((each) => each.id === link.id && each.slot !== slot);
  return [...repoint(link, side, { node, slot }), ...stale.map(uncite), ...(isRecorded ? [] : [cite(slot, link.id)])];
}

function renumberEdge(scope: ComfyScope, edge: GraphEdge): Change[] {
  const link = edge as Link;
  const ids = new LinkIds(scope.file.workflow);
  const id = ids.next();
  const twins = graphOf(scope).edges.filter((other) => other !== link && other.id === link.id);
  const records = (["source", "target"] as const).flatMap((side) => {
    const { node, port: slot } = link[side];
    const position = slot?.cited.lastIndexOf(link.id) ?? -1;
    if (!node || !slot || position === -1) return [];
    const isShared = slot.cited.indexOf(link.id) === position && twins.some((twin) => twin[side].port === slot);
    if (!isShared) return replace(citationPath({ node, slot, id, position }), asWritten(id));
    return side === "source" ? cite(slot, id) : [];
  });
  return [replace(link.idPath!, asWritten(id)), ...records, ...ids.counterChanges()];
}
