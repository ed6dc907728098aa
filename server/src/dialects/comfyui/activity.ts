// Which nodes and links take part in a run. A fault in the others does not stop the file from running.
import { groupBy } from "../../util/collections";
import { downstreamOf, findCycles } from "../../graph/traversal";
import { type ComfyGraph, type ComfyNode, INPUT_NODE, type Link, OUTPUT_NODE } from "./model";
import { EDITOR_TYPES, PANELS, SETTER } from "./node-types";
import { validatedIds } from "./policy";
import { instancesIn } from "./subgraphs";

/** Sets `idle` and `unread` on nodes, and `inert` and `mayLoop` on links. `definitions` come innermost first. */
export function markActivity(root: ComfyGraph, definitions: readonly ComfyGraph[], knowsClasses: boolean): void {
  const withOutput = new Set<ComfyGraph | undefined>();
  const isOutput = (node: ComfyNode): boolean =>
    node.mode === "normal" && (node.nodeClass?.isOutput === true || withOutput.has(node.subgraph));
  for (const definition of definitions) if (definition.nodes.some(isOutput)) withOutput.add(definition);

  const flattened = new Set<ComfyGraph | undefined>([root]);
  for (const graph of flattened) {
    for (const node of instancesIn(graph!)) if (node.mode === "normal") flattened.add(node.subgraph);
  }
  const running = new Set<ComfyGraph | undefined>([root]);
  for (const graph of [root, ...definitions.toReversed()]) {
    markLinks(graph, flattened.has(graph));
    const ends = graph.nodes.filter((node) => isOutput(node) || node.id === OUTPUT_NODE);
    const used = graph.edges.filter((link) => !link.inert);
    const feeding = knowsClasses ? validatedIds(ends, used) : undefined;
    for (const node of graph.nodes) {
      node.idle = node.mode !== "normal" || !running.has(graph) || feeding?.has(node.id) === false;
      if (node.subgraph && !node.idle) running.add(node.subgraph);
    }
    allowLoopsPastInstances(graph, used);
  }
}

function markLinks(graph: ComfyGraph, isFlattened: boolean): void {
  for (const node of graph.nodes) {
    const onlyRoutes = node.mode === "bypassed" || (EDITOR_TYPES.has(node.type) && node.type !== SETTER);
    const leadsNowhere = PANELS.has(node.type) || (onlyRoutes && !node.outputs.some((slot) => slot.wired));
    node.unread = !isFlattened || node.mode === "muted" || leadsNowhere;
  }
  for (const link of graph.edges) link.inert = !link.attached || link.target.node!.unread || isRepeated(graph, link);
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
      ({ target }) => target.nodeId === OUTPUT_NODE && instance.outputs[target.port!.index]?.wired,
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
