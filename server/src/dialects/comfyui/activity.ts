// Which links the editor follows in building a prompt. What is wrong with the others does not stop it.
import { downstreamOf, findCycles } from "../../graph/traversal";
import { groupBy } from "../../util/collections";
import { type ComfyGraph, INPUT_NODE, type Link, OUTPUT_NODE } from "./model";
import { EDITOR_TYPES, PANELS, SETTER } from "./node-types";
import { instancesIn } from "./subgraphs";

/** Fills each graph's `unread`, and sets `inert` and `mayLoop` on links. */
export function markActivity(root: ComfyGraph, definitions: readonly ComfyGraph[]): void {
  const inPrompt = new Set([root]);
  for (const graph of inPrompt) {
    for (const { mode, subgraph } of instancesIn(graph)) if (mode === "normal") inPrompt.add(subgraph!);
  }
  for (const graph of [root, ...definitions]) {
    markLinks(graph, inPrompt.has(graph));
    allowLoopsPastInstances(
      graph,
      graph.edges.filter((link) => !link.inert),
    );
  }
}

function markLinks(graph: ComfyGraph, isInPrompt: boolean): void {
  for (const node of graph.nodes) {
    const onlyRoutes = node.mode === "bypassed" || (EDITOR_TYPES.has(node.type) && node.type !== SETTER);
    const leadsNowhere = PANELS.has(node.type) || (onlyRoutes && !node.outputs.some((slot) => graph.wired.has(slot)));
    if (!isInPrompt || node.mode === "muted" || leadsNowhere) graph.unread.add(node);
  }
  for (const link of graph.edges)
    link.inert = !link.attached || graph.unread.has(link.target.node!) || isRepeated(graph, link);
}

/** Whether a later row has the same id and origin, so that it makes no difference which is read. */
function isRepeated({ linksById }: ComfyGraph, link: Link): boolean {
  const last = linksById.get(link.id ?? "");
  return last !== undefined && last !== link && last.source.port === link.source.port;
}

/** A path may leave an instance and come back to an input that the outputs in use do not all depend on. */
function allowLoopsPastInstances(graph: ComfyGraph, links: readonly Link[]): void {
  const entering = links.filter((link) => link.target.node?.subgraph);
  if (entering.length === 0 || findCycles(graph.nodes, links).length === 0) return;
  for (const [instance, group] of groupBy(entering, (link) => link.target.node)) {
    const inner = instance.subgraph!.edges.filter((link) => link.attached);
    const inUse = inner.filter(
      ({ target }) => target.nodeId === OUTPUT_NODE && graph.wired.has(instance.outputs[target.port!.index]!),
    );
    for (const link of group) {
      const first = inner.filter(
        ({ source }) => source.nodeId === INPUT_NODE && source.port?.id === link.target.port?.id,
      );
      const starts = first.flatMap(({ target }) => target.nodeId ?? []);
      const reached = new Set<string | undefined>([...starts, ...downstreamOf(inner, starts)]);
      link.mayLoop = !inUse.every((last) => first.includes(last) || reached.has(last.source.nodeId));
    }
  }
}
