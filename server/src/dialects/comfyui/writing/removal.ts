import type { Writing } from "../../../contract/graph-writer";
import type { GraphNode } from "../../../graph/model";
import { type Change, remove } from "../../../syntax/changes";
import { mentions } from "../mentions";
import type { ComfyFile, ComfyGraph, ComfyWorkflow, Link } from "../model";
import { proxiesOf, valuePlaces, widgetInputs } from "../promoted";
import { instancesByDefinition } from "../subgraphs";
import { showId } from "../wording";

/** Removes the list entries that name these nodes, and the values that instances keep in step with them. */
export function forgetNodes(
  file: ComfyFile,
  graph: ComfyGraph,
  nodes: readonly GraphNode[],
  note: Writing["note"],
): Change[] {
  const going = new Set(nodes);
  const ids = new Set<string | undefined>(nodes.map((node) => node.id));
  for (const node of graph.nodes) if (!going.has(node)) ids.delete(node.id);
  if (ids.size === 0) return [];
  const named = mentions(file).filter((mention) => mention.graph === graph && ids.has(mention.nodeId));
  for (const { nodeId, at } of named) {
    if (at.path.includes("linearData")) note(`App Mode no longer shows node ${showId(nodeId)}.`);
  }
  return named.flatMap(({ dependents }) => dependents.map(remove));
}

/** An instance has one value for each input that feeds a widget, so an input that no longer does gives up its place. */
export function realignInstances(workflow: ComfyWorkflow, links: readonly Link[]): Change[] {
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
