// What happens over the runs that a workflow's branches allow.
import { oncePer } from "../../../util/once";
import type { RagflowFile } from "../model";
import { type Flow, flowOf, type Station } from "./flow";
import { type Need, type Needs, needsIn } from "./needs";
import { type Miss, rehearse, type Repeat } from "./rehearsal";

export interface Survey {
  flow: Flow;
  needs: Needs;
  /** The needs that some run meets. */
  met: Set<Need>;
  /** Those that some run never meets. */
  missed: Map<Need, Miss>;
  repeats: Map<Station, Repeat>;
  /** Every way through the branches was tried. */
  isComplete: boolean;
}

/** Branches multiply, so runs are tried only while the work stays in proportion to the file. */
const MAX_RUNS = 256;
const BASE_BUDGET = 20_000;
const BUDGET_PER_PART = 4;

export const surveyOf = oncePer((file: RagflowFile): Survey | undefined => {
  const flow = flowOf(file.workflow);
  if (!flow) return undefined;
  const needs = needsIn(file, flow);
  const survey: Survey = { flow, needs, met: new Set(), missed: new Map(), repeats: new Map(), isComplete: false };
  if (flow.isForGo) return survey;

  const { nodes, edges } = file.workflow.graph;
  let budget = BASE_BUDGET + BUDGET_PER_PART * (nodes.length + edges.length);
  // Each plan departs from an earlier one at one more decision, so the plainest runs come first.
  const plans: number[][] = [[]];
  let hasAllPlans = true;
  for (const plan of plans) {
    const outcome = rehearse(flow, needs, plan, budget);
    if (!outcome) return survey;
    budget -= outcome.cost;
    for (const need of outcome.met) survey.met.add(need);
    for (const [need, miss] of outcome.missed) {
      if (outcome.met.has(need)) continue;
      keepLikeliest(survey.missed, need, { ...miss, drops: miss.drops && outcome.dropped.has(need.reader) });
    }
    for (const [station, repeat] of outcome.repeats) keepLikeliest(survey.repeats, station, repeat);
    for (let fork = plan.length; fork < outcome.forks.length && hasAllPlans; fork++) {
      for (let exit = 1; exit < outcome.forks[fork]! && hasAllPlans; exit++) {
        hasAllPlans = plans.push([...plan, ...Array<number>(fork - plan.length).fill(0), exit]) < MAX_RUNS;
      }
    }
  }
  return { ...survey, isComplete: hasAllPlans };
});

function keepLikeliest<K, V extends { isDoubtful: boolean }>(map: Map<K, V>, key: K, value: V): void {
  const kept = map.get(key);
  if (!kept || (kept.isDoubtful && !value.isDoubtful)) map.set(key, value);
}
