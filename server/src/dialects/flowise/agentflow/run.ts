// What the schedules of an Agentflow v2 mean for its nodes and references.
import type { Run, Verdict } from "../../../contract/run";
import type { Graph, GraphNode } from "../../../graph/model";
import { quote } from "../../../text/wording";
import { oncePer } from "../../../util/once";
import { type Schedule, schedulesOf, type Trace } from "./scheduler";
import { iterationOf } from "./structure";

const PASSED_ON = "Flowise then passes the braces on as text.";

export const agentflowRun = oncePer((graph: Graph): Run => ({
  unreached: new Map([...schedulesOf(graph).values()].flatMap(unreachedIn)),
  whyUnready(source, reader) {
    const iteration = iterationOf(graph, reader);
    const standIn = standInFor(graph, source, iteration);
    if (!standIn) {
      return {
        why: `The nodes inside ${quote(iteration?.id ?? "")} see only each other's results. Pass the value through the flow's state.`,
      };
    }
    const shortfall = shortfallOf(graph, [standIn], reader);
    if (shortfall === "always")
      return { why: `It comes later, or on another branch. ${PASSED_ON} Refer to a node that runs before.` };
    if (shortfall === "on a branch")
      return {
        why: `It runs on only some of the branches that lead here. On the others, Flowise passes the braces on as text. Have each branch put its result in the flow's state.`,
      };
    return shortfall && { severity: "info", why: `That holds in the first round of the loop. ${PASSED_ON}` };
  },
}));

function unreachedIn({ traces, isComplete }: Schedule): [GraphNode, Verdict][] {
  if (!isComplete) return [];
  const causes = traces.flatMap(({ stalled, forgotten }) => [
    ...Array.from(stalled, ([node, awaited]) => [node, whyStalled(awaited)] as const),
    ...Array.from(forgotten, ([node, pause]) => [node, whyForgotten(pause)] as const),
  ]);
  const ran = nodesRunIn(traces);
  // A node that waits for one which never runs is only a consequence.
  const isConsequence = new Set(
    traces.flatMap(({ stalled }) => [...stalled].filter(([, awaited]) => !ran.has(awaited)).map(([node]) => node)),
  );
  return causes
    .filter(([node]) => !ran.has(node) && !isConsequence.has(node))
    .map(([node, why]) => [node, { why, severity: "error" }]);
}

export const nodesRunIn = oncePer(
  (traces: readonly Trace[]) => new Set(traces.flatMap(({ turns }) => [...turns.keys()])),
);

export function whyStalled(awaited: GraphNode): string {
  return `It waits for ${quote(awaited.id)} as well, since Flowise takes edges for alternatives only when they come from the same decision. Join the branches of each decision before those of the next, or give each branch a node of its own.`;
}

export function whyForgotten(pause: GraphNode): string {
  return `The run pauses at ${quote(pause.id)}, and Flowise forgets all that was under way beside it. Put the nodes before or after that one, and not in parallel.`;
}

/** Nobody nests iterations this deep, but parents can form a cycle. */
const MAX_NESTING = 20;

/** The node itself, or the iteration around it, that lies directly in `iteration` or, with none, in the flow. */
export function standInFor(graph: Graph, node: GraphNode, iteration: GraphNode | undefined): GraphNode | undefined {
  let standIn: GraphNode | undefined = node;
  for (let depth = 0; standIn && depth < MAX_NESTING; depth++) {
    const parent = iterationOf(graph, standIn);
    if (parent === iteration) return standIn;
    standIn = parent;
  }
  return undefined;
}

/** When `reader` runs with none of `providers` before it. All of them lie directly in the same flow or iteration. */
export function shortfallOf(
  graph: Graph,
  providers: readonly GraphNode[],
  reader: GraphNode,
): "always" | "on a branch" | "in the first round" | undefined {
  const traces =
    schedulesOf(graph)
      .get(iterationOf(graph, reader))
      ?.traces.filter(({ turns }) => turns.has(reader)) ?? [];
  const short = traces.filter(
    ({ turns }) => !providers.some((each) => (turns.get(each) ?? Infinity) < turns.get(reader)!),
  );
  if (short.length === 0) return undefined;
  if (providers.some((provider) => loopsBack(graph, provider, reader))) return "in the first round";
  return short.length === traces.length ? "always" : "on a branch";
}

/** Whether a loop can bring the run back to `reader` once `provider` has run. */
function loopsBack(graph: Graph, provider: GraphNode, reader: GraphNode): boolean {
  const { traces } = schedulesOf(graph).get(iterationOf(graph, reader))!;
  return traces.some(({ turns, laterRounds }) => {
    const provided = turns.get(provider) ?? Infinity;
    return turns.get(reader)! <= provided && provided < (laterRounds.get(reader) ?? 0);
  });
}
