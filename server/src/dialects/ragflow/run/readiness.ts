// Whether a result is there when a node asks for it.
import type { Fix } from "../../../contract/rule";
import type { Verdict } from "../../../contract/run";
import { Order } from "../../../graph/order";
import { quote } from "../../../text/wording";
import { oncePer } from "../../../util/once";
import type { RagflowWorkflow } from "../model";
import type { Station } from "./flow";
import type { Need } from "./needs";
import type { Miss } from "./rehearsal";
import { connecting } from "./repairs";
import type { Survey } from "./survey";

/** RAGFlow's own templates have joined alternatives with these, which works on the Go engine and up to v0.21. */
const JOINS_TEXT = new Set(["Message", "StringTransform"]);

/** A search can take a pass over the graph, so searching stops when it has taken this many, beyond a fixed allowance. */
const PASSES = 20;
const BASE_BUDGET = 200_000;

const successorSetOf = oncePer(({ successors }: Station) => new Set(successors));

export class Readiness {
  private readonly order: Order;
  private budget = BASE_BUDGET;
  private readonly verdicts = new Map<Need, Verdict | undefined>();

  constructor(
    private readonly workflow: RagflowWorkflow,
    private readonly survey: Survey,
  ) {
    const { stations, entry } = survey.flow;
    for (const { successors } of stations.values()) this.budget += PASSES * (1 + successors.length);
    this.order = new Order([entry.node], (node) => {
      const { successors, container } = stations.get(node)!;
      this.budget -= 1 + successors.length;
      return container ? successors.filter((next) => next !== container.start?.node) : successors;
    });
  }

  verdictOn(need: Need): Verdict | undefined {
    if (!this.verdicts.has(need)) this.verdicts.set(need, this.judge(need));
    return this.verdicts.get(need);
  }

  private judge(need: Need): Verdict | undefined {
    const { flow, met, missed, isComplete } = this.survey;
    const { source, reader, timing } = need;
    if (!flow.reached.has(reader.node) || source === flow.entry) return undefined;
    if (!flow.reached.has(source.node)) {
      if (flow.hasStrayLinks) return undefined;
      return { why: `No run reaches it. ${effectOf(need)} Connect it ahead of this node, or refer to another.` };
    }
    if (timing === "after a round" || this.budget < 0) return undefined;
    const miss = missed.get(need);
    // Inside a container, a node may read what the round before left.
    const hasEarlierRound = reader.container !== undefined && reader.container === source.container;
    const isAhead = this.leadsTo(source, reader);
    if (met.has(need)) {
      if (miss?.drops) return sometimesDropped(need, miss);
      return hasEarlierRound ? undefined : isAhead ? leftInside(need) : aheadByChance(source);
    }
    const isLater = !isAhead && (source === reader || this.leadsTo(reader, source));
    if (isLater && (miss?.drops || !hasEarlierRound)) return tooLate(need);
    // A source that is ahead and never ran was itself dropped, which is reported there.
    if (!miss || (isAhead && !miss.isTooSoon)) return undefined;
    const verdict = isLater ? tooLate(need) : neverMet(need, miss, isAhead);
    // Such a reader is dropped at first, and runs when the new edge queues it again.
    const wouldWait = miss.drops && miss.isTooSoon && !isAhead;
    const fixes = (): Fix[] => (wouldWait ? connecting(this.workflow, source, reader) : []);
    return { ...verdict, severity: isComplete ? undefined : "info", fixes };
  }

  /** A container's children come before all that follows the container. */
  private leadsTo(earlier: Station, later: Station): boolean {
    if (successorSetOf(earlier).has(later.node) || this.order.leadsTo(earlier.node, later.node)) return true;
    const { container } = earlier;
    return !!container && container !== later.container && this.order.leadsTo(container.node, later.node);
  }
}

function effectOf({ timing, reader }: Need, drops = timing === "before it starts"): string {
  return drops
    ? `The Python engine then drops ${quote(reader.node.id)} from the run without a word, and the Go engine reads nothing.`
    : "The reference then comes out empty.";
}

function tooLate(need: Need): Verdict {
  const cause = need.source === need.reader ? "A node cannot read its own result." : "It comes later.";
  return { why: `${cause} ${effectOf(need)} Refer to a node that comes earlier.` };
}

function neverMet(need: Need, { isTooSoon, drops }: Miss, isAhead: boolean): Verdict {
  const effect = effectOf(need, drops);
  if (isAhead) {
    return {
      why: `Another edge starts both at once, and the Python engine does not wait. ${effect} Remove that edge.`,
    };
  }
  return isTooSoon
    ? { why: `It is on a parallel branch, and nothing waits for it. ${effect} Connect it ahead of this node.` }
    : { why: `It is on a branch that such a run does not take. ${effect} Refer to a node on this branch.` };
}

function sometimesDropped({ reader }: Need, miss: Miss): Verdict {
  return {
    severity: miss.isDoubtful || JOINS_TEXT.has(reader.step.operator) ? "info" : undefined,
    why: `Some branches lead here without it. The Go engine then reads nothing, but since v0.22 the Python engine drops ${quote(reader.node.id)} from the run. Pass the result through a VariableAggregator.`,
  };
}

function leftInside({ source: { container }, reader }: Need): Verdict | undefined {
  if (container?.step.operator !== "Iteration" || container === reader.container) return undefined;
  if (container === reader.container?.container) return undefined;
  return {
    severity: "info",
    why: `It runs once for each item of ${quote(container.node.id)}, which leaves at most the last item's result. Refer to an output of the Iteration for them all.`,
  };
}

function aheadByChance({ node }: Station): Verdict {
  return {
    severity: "info",
    why: `No edge orders the two. The Python engine happens to run ${quote(node.id)} first, but the Go engine need not. Connect it ahead of this node.`,
  };
}
