// Which nodes n8n's engine runs, and in what order.
import type { Fork } from "../../contract/run";
import type { Scope } from "../../contract/scope";
import type { Graph, GraphNode, Port, Starvation } from "../../graph/model";
import { reachedFrom } from "../../graph/order";
import { remove } from "../../syntax/changes";
import { asObject } from "../../syntax/value";
import { quote } from "../../text/wording";
import { groupBy } from "../../util/collections";
import { asN8n, rootOf } from "./model";
import { CORE, isFromCommunity, isTrigger } from "./type-names";

const isDisabled = (node: GraphNode): boolean => asN8n(node).raw.disabled === true;

export function triggersOf({ nodes }: Graph): GraphNode[] {
  return nodes.filter((node) => isTrigger(node.type ?? "") && !isDisabled(node));
}

/** The disabled nodes, and those that no trigger leads to. With no trigger, any node may be run by hand. */
export function idleNodes(graph: Graph): Set<GraphNode> {
  const triggers = triggersOf(graph);
  const reached = triggers.length > 0 ? reachedAfter(graph, triggers) : undefined;
  return new Set(
    graph.nodes.filter((node) => node.role === "step" && (isDisabled(node) || reached?.has(node) === false)),
  );
}

function reachedAfter({ nodes, edges }: Graph, triggers: readonly GraphNode[]): Set<GraphNode> {
  const next = new Map<GraphNode, GraphNode[]>();
  for (const { aside, source, target } of edges) {
    // A sub-node runs when its user does.
    const [from, to] = aside ? [target.node, source.node] : [source.node, target.node];
    if (!from || !to || aside === "unfollowed" || (aside && isDisabled(from))) continue;
    if (!next.get(from)?.push(to)) next.set(from, [to]);
  }
  // A community package may call its triggers anything.
  const doubtful = nodes.filter(({ type = "" }) => isFromCommunity(type));
  return reachedFrom([...triggers, ...doubtful], (node) => next.get(node) ?? []);
}

/** n8n passes over a sub-node that is disabled, so a required input that has no other is as good as unconnected. */
export function starvedInputs({ edges }: Graph): Map<Port, Starvation[]> {
  const serving = edges.filter(
    ({ aside, source, target }) => aside === "serves" && source.node && target.port?.spec?.required,
  );
  const starved = new Map<Port, Starvation[]>();
  for (const [port, own] of groupBy(serving, ({ target }) => target.port)) {
    if (!own.every(({ source }) => isDisabled(source.node!))) continue;
    const { id, path } = own[0]!.source.node!;
    const at = [...path, "disabled"];
    const repair = { title: `Enable ${quote(id)}`, changes: [remove(at)] };
    starved.set(port, [{ why: `${quote(id)} is disabled. Enable it, or connect another.`, at, repair }]);
  }
  return starved;
}

/** In the order `v1`, branches run from the top of the canvas down, and then from the left. Otherwise, as listed. */
export function forksOf(scope: Scope): Fork[] {
  const isByPosition = asObject(rootOf(scope).settings).executionOrder === "v1";
  const flow = scope.graph.edges.filter(({ aside, target }) => !aside && target.node);
  return [...groupBy(flow, ({ source }) => source.node)].flatMap(([node, edges]) => {
    // A loop sends items to one of its outputs at a time.
    const areOutputsRivals = isByPosition && node.type !== `${CORE}.splitInBatches`;
    return [...groupBy(edges, ({ source }) => (areOutputsRivals ? "" : source.handle))].flatMap(([output, own]) => {
      const branches = [...new Set(own.map(({ target }) => target.node!))];
      if (branches.length < 2) return [];
      return { node, output: output || undefined, branches: isByPosition ? branches.sort(byPosition) : branches };
    });
  });
}

const ORIGIN = { x: 0, y: 0 };

function byPosition({ position: a = ORIGIN }: GraphNode, { position: b = ORIGIN }: GraphNode): number {
  return a.y - b.y || a.x - b.x;
}
