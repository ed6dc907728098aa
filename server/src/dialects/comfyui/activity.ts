// Which nodes and links take part in a run. What is wrong with the others does not stop the file from running.
import type { GraphNode, NodeInGraph } from "../../graph/model";
import { downstreamOf, findCycles } from "../../graph/traversal";
import { edgesAt } from "../../graph/wiring";
import { groupBy } from "../../util/collections";
import { type ComfyGraph, type ComfyNode, INPUT_NODE, type Link, OUTPUT_NODE, type Slot } from "./model";
import { EDITOR_TYPES, PANELS, SETTER } from "./node-types";
import { usableOutputs } from "./policy";
import { instancesIn } from "./subgraphs";

/** Fills each graph's `idle` and `unread`, and sets `inert` and `mayLoop` on links. */
export function markActivity(root: ComfyGraph, definitions: readonly ComfyGraph[], knowsClasses: boolean): void {
  const graphs = [root, ...definitions];
  // For each graph that is part of the prompt, the instances that stand for it.
  const uses = new Map<ComfyGraph, Member[]>([[root, []]]);
  for (const graph of uses.keys()) {
    for (const node of instancesIn(graph).filter(({ mode }) => mode === "normal")) {
      if (!uses.get(node.subgraph!)?.push({ graph, node })) uses.set(node.subgraph!, [{ graph, node }]);
    }
  }
  for (const graph of graphs) markLinks(graph, uses.has(graph));
  const validated = knowsClasses ? validatedNodes(uses) : undefined;
  for (const graph of graphs) {
    for (const node of graph.nodes) {
      if (node.mode !== "normal" || !uses.has(graph) || validated?.has(node) === false) graph.idle.add(node);
    }
    allowLoopsPastInstances(
      graph,
      graph.edges.filter((link) => !link.inert),
    );
  }
}

type Member = NodeInGraph<ComfyGraph>;

/** The output nodes and all that feeds them. Boundaries are crossed slot by slot, as they are in the prompt. */
function validatedNodes(uses: ReadonlyMap<ComfyGraph, readonly Member[]>): Set<GraphNode> {
  const linksInto = (graph: ComfyGraph, node: ComfyNode): Link[] =>
    (edgesAt(graph, node, "target") as Link[]).filter((link) => !link.inert);
  const outputs = [...uses.keys()].flatMap((graph) =>
    graph.nodes.flatMap((node) => (node.mode === "normal" && node.nodeClass?.isOutput ? { graph, node } : [])),
  );
  const validated = new Set<GraphNode>();
  const pending = new Map<Link, ComfyGraph>();
  const follow = (graph: ComfyGraph, node: ComfyNode, isWanted: (slot: Slot) => boolean = () => true): void => {
    validated.add(node);
    for (const link of linksInto(graph, node)) if (isWanted(link.target.port!)) pending.set(link, graph);
  };
  for (const { graph, node } of usableOutputs(outputs, (each) => linksInto(each.graph, each.node).length > 0))
    follow(graph, node);
  for (const [
    {
      source: { node, port },
    },
    graph,
  ] of pending) {
    if (node?.role === "boundary") {
      for (const use of uses.get(graph)!) follow(use.graph, use.node, ({ id }) => id === port?.id);
    } else if (node?.subgraph && node.mode === "normal") {
      validated.add(node);
      follow(node.subgraph, node.subgraph.nodesById.get(OUTPUT_NODE)!, ({ index }) => index === port?.index);
    } else if (node && !validated.has(node)) {
      follow(graph, node);
    }
  }
  // An instance holds values for the nodes inside it. Inner definitions were found last.
  for (const [graph, instances] of [...uses].reverse()) {
    if (graph.nodes.some((node) => validated.has(node))) for (const { node } of instances) validated.add(node);
  }
  return validated;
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
