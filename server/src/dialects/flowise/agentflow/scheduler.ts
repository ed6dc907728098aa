// The order in which Flowise runs the nodes of an Agentflow v2, worked out for each way that its decisions can go.
// Branches gate and iterations are closed here as their author meant: where the engine differs, a rule says so.
import type { Graph, GraphEdge, GraphNode } from "../../../graph/model";
import { asString } from "../../../syntax/value";
import { groupBy } from "../../../util/collections";
import { oncePer } from "../../../util/once";
import { inputOf } from "../model";
import {
  branchCountOf,
  branchOf,
  crossesIteration,
  HUMAN_INPUT,
  iterationOf,
  LOOP,
  LOOP_TARGET,
  stepsOf,
} from "./structure";

/** One run of the flow, or of an iteration's body. */
export interface Trace {
  /** When each node first ran. */
  turns: Map<GraphNode, number>;
  /** When each last ran after a loop had jumped back. */
  laterRounds: Map<GraphNode, number>;
  /** The nodes that an edge had reached when the run ended, each with a node that it still waited for. */
  stalled: Map<GraphNode, GraphNode>;
  /** The nodes that were waiting when the run paused for a person, each with the node at which it paused. */
  forgotten: Map<GraphNode, GraphNode>;
  /** The nodes that ran once for each of two edges, with the sources of those. */
  repeated: Map<GraphNode, [GraphNode, GraphNode]>;
}

export interface Schedule {
  traces: readonly Trace[];
  /** There was time to try every way. Otherwise a trace shows what can happen, and nothing shows what cannot. */
  isComplete: boolean;
}

/** The ways multiply with each decision, and a keystroke has time for about this many turns. */
const MAX_TURNS = 20_000;
const MIN_TRACES = 4;
/** Edges that form a cycle could go on for ever. */
const MAX_RUNS_OF_NODE = 6;

/** The schedule of the flow itself under `undefined`, and that of each iteration's body under the iteration. */
export const schedulesOf = oncePer((graph: Graph): ReadonlyMap<GraphNode | undefined, Schedule> => {
  const steps = stepsOf(graph).filter((node) => graph.nodesById.get(node.id) === node);
  const isStep = new Set<GraphNode | undefined>(steps);
  const edges = graph.edges.filter(
    (edge) => isStep.has(edge.source.node) && isStep.has(edge.target.node) && !crossesIteration(graph, edge),
  );
  const scheduler = new Scheduler(graph, edges);
  const traceLimit = Math.max(MIN_TRACES, MAX_TURNS / (steps.length + edges.length));
  const bodies = groupBy(steps, (node) => iterationOf(graph, node) ?? graph);
  return new Map(
    Array.from(bodies, ([owner, nodes]) => [
      owner === graph ? undefined : (owner as GraphNode),
      scheduler.explore(nodes, traceLimit),
    ]),
  );
});

/** The decisions taken so far, as a tree of what has been tried after each. */
interface Fork {
  tried: Fork[];
  branchCount: number;
  isExhausted: boolean;
}

const newFork = (): Fork => ({ tried: [], branchCount: 0, isExhausted: false });

/** A node waits until one source in each of its groups has run. */
type Group = GraphNode | GraphEdge[];

class Scheduler {
  private readonly outgoing: Map<GraphNode, GraphEdge[]>;
  private readonly incoming: Map<GraphNode, GraphEdge[]>;
  private readonly branches: Map<GraphEdge, number | undefined>;
  private readonly branchCounts: Map<GraphNode, number>;
  private readonly groups = new Map<GraphNode, Group>();

  constructor(
    private readonly graph: Graph,
    edges: readonly GraphEdge[],
  ) {
    this.outgoing = groupBy(edges, ({ source }) => source.node);
    this.incoming = groupBy(edges, ({ target }) => target.node);
    this.branches = new Map(edges.map((edge) => [edge, branchOf(edge)]));
    this.branchCounts = new Map(graph.nodes.map((node) => [node, branchCountOf(node)]));
  }

  explore(nodes: readonly GraphNode[], traceLimit: number): Schedule {
    const starts = nodes.filter((node) => !this.incoming.has(node));
    const timesTaken = new Map<GraphNode, number[]>();
    const root = newFork();
    const traces: Trace[] = [];
    while (!root.isExhausted && traces.length < traceLimit) {
      const path = [root];
      // The least used branch goes first, so that a few traces already take every branch.
      const choose = (decision: GraphNode, branchCount: number): number => {
        const fork = Object.assign(path.at(-1)!, { branchCount });
        if (!timesTaken.has(decision)) timesTaken.set(decision, Array<number>(branchCount).fill(0));
        const times = timesTaken.get(decision)!;
        const open = [...times.keys()].filter((branch) => !fork.tried[branch]?.isExhausted);
        const branch = open.reduce((best, each) => (times[each]! < times[best]! ? each : best));
        times[branch]!++;
        path.push((fork.tried[branch] ??= newFork()));
        return branch;
      };
      traces.push(this.run(starts, choose));
      for (const fork of path.reverse())
        fork.isExhausted = fork.tried.filter((each) => each.isExhausted).length === fork.branchCount;
    }
    return { traces, isComplete: root.isExhausted };
  }

  private run(starts: readonly GraphNode[], choose: (decision: GraphNode, branchCount: number) => number): Trace {
    const trace: Trace = {
      turns: new Map(),
      laterRounds: new Map(),
      stalled: new Map(),
      forgotten: new Map(),
      repeated: new Map(),
    };
    const queue: { node: GraphNode; after?: GraphNode; pass: number }[] = starts.map((node) => ({ node, pass: 0 }));
    const arrived = new Map<GraphNode, Set<Group>>();
    const runs = new Map<GraphNode, typeof queue>();
    let passes = 0;
    for (let turn = 0; turn < queue.length; turn++) {
      const entry = queue[turn]!;
      const { node, after, pass } = entry;
      const earlier = runs.get(node) ?? [];
      if (earlier.length === MAX_RUNS_OF_NODE) continue;
      runs.set(node, [...earlier, entry]);
      if (earlier.length === 0) trace.turns.set(node, turn);
      if (pass > 0) trace.laterRounds.set(node, turn);
      const twin = earlier.find((each) => each.pass === pass)?.after;
      if (twin && after && twin !== after) trace.repeated.set(node, [twin, after]);

      if (node.type === HUMAN_INPUT) {
        for (const waiting of [...queue.splice(turn + 1).map((each) => each.node), ...arrived.keys()])
          trace.forgotten.set(waiting, node);
        arrived.clear();
      }
      const branchCount = this.branchCounts.get(node)!;
      const taken = branchCount > 0 ? choose(node, branchCount) : undefined;
      for (const edge of this.outgoing.get(node) ?? []) {
        if ((this.branches.get(edge) ?? taken) !== taken) continue;
        const target = edge.target.node!;
        const groups = (arrived.get(target) ?? new Set()).add(this.groupOf(node));
        arrived.set(target, groups);
        if (groups.size < this.groupCountOf(target)) continue;
        arrived.delete(target);
        queue.push({ node: target, after: node, pass });
      }
      // One more round shows all that further ones would.
      const target = earlier.length === 0 ? this.loopTargetOf(node) : undefined;
      if (target) queue.push({ node: target, pass: ++passes });
    }
    for (const [node, groups] of arrived) {
      trace.stalled.set(
        node,
        this.sourcesOf(node).find((source) => !groups.has(this.groupOf(source)))!,
      );
    }
    return trace;
  }

  private sourcesOf(node: GraphNode): GraphNode[] {
    return this.incoming.get(node)!.map(({ source }) => source.node!);
  }

  private readonly groupCountOf = oncePer(
    (node: GraphNode) => new Set(this.sourcesOf(node).map((source) => this.groupOf(source))).size,
  );

  /**
   * The engine looks back from a source along the first edge into each node, until it finds a decision. Sources that
   * find the same one are alternatives, and share its list of edges as their group. Any other is a group by itself.
   */
  private groupOf(source: GraphNode): Group {
    const chain = new Set<GraphNode>();
    let node: GraphNode | undefined = source;
    while (node && !this.groups.has(node) && !chain.has(node) && this.branchCounts.get(node) === 0) {
      chain.add(node);
      node = this.incoming.get(node)?.[0]!.source.node;
    }
    const found = node && (this.branchCounts.get(node) ? this.outgoing.get(node) : this.groups.get(node));
    for (const each of chain) this.groups.set(each, Array.isArray(found) ? found : each);
    return this.groups.get(source) ?? found!;
  }

  private loopTargetOf(node: GraphNode): GraphNode | undefined {
    if (node.type !== LOOP || Number(inputOf(node, "maxLoopCount") || Infinity) <= 1) return undefined;
    const target = this.graph.nodesById.get(asString(inputOf(node, LOOP_TARGET))?.split("-", 1)[0] ?? "");
    return target && iterationOf(this.graph, target) === iterationOf(this.graph, node) ? target : undefined;
  }
}
