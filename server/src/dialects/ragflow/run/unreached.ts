// The nodes that no run reaches, and whether that does harm.
import type { Verdict } from "../../../contract/run";
import type { GraphNode } from "../../../graph/model";
import { quote } from "../../../text/wording";
import { linksInto, type RagflowWorkflow } from "../model";
import { ENTRY_IDS, isContainerStart } from "../operators";
import { type Flow, pauses, type Station } from "./flow";
import { connecting } from "./repairs";
import type { Survey } from "./survey";

/** What a workflow is run for. */
const DELIVERS = new Set(["Message", "Tokenizer", "Compiler"]);

/** These have an effect of their own, so a branch may well end with one. */
const ACTS = new Set([...DELIVERS, "Email", "Invoke", "ExeSQL", "CodeExec", "VariableAssigner", "UserFillUp"]);

export function unreachedIn(workflow: RagflowWorkflow, survey: Survey): Map<GraphNode, Verdict> {
  const { flow } = survey;
  const verdicts = afterLostForms(flow);
  if (flow.hasStrayLinks || flow.reached.size === flow.stations.size) return verdicts;
  const parked = [...flow.stations.values()].filter(({ node }) => !flow.reached.has(node));
  const followers = new Set(parked.flatMap(({ successors }) => successors));
  const missed = missedNodes(survey, parked);
  const looseEnds = looseEndsIn(flow);
  for (const station of parked) {
    const { node, step, container } = station;
    // Other rules report a start with no container, and a parent that is none.
    if (followers.has(node) || isContainerStart(step.operator) || (node.parent && !container)) continue;
    if (container && !flow.reached.has(container.node)) continue;
    const looseEnd = looseEnds.get(container);
    const hint = looseEnd ? ` Nothing follows ${quote(looseEnd.node.id)}, so an edge may have been lost there.` : "";
    const unconnected: Verdict = {
      severity: looseEnd || missed.has(node) ? undefined : "info",
      why: `No edge leads to it, so the Python engine leaves it out, while the Go engine starts it out of turn.${hint} Connect it, or delete it.`,
      fixes: () => (looseEnd ? connecting(workflow, looseEnd, station) : []),
    };
    verdicts.set(node, unfollowedLink(workflow, flow, station) ?? unconnected);
  }
  return verdicts;
}

/** A reason other than the lack of an edge. */
function unfollowedLink(workflow: RagflowWorkflow, flow: Flow, { node, step }: Station): Verdict | undefined {
  if (ENTRY_IDS.has(step.operator)) {
    return {
      why: `The Python engine starts only at ${quote(flow.entry.node.id)}. Connect what follows this node to that one, and delete this one.`,
    };
  }
  const link = linksInto(workflow, node.id).find(({ source }) => workflow.steps.has(source));
  if (!link) return undefined;
  const source = quote(link.source);
  if (link.kind === "error")
    return { why: `Only the error route of ${source} leads to it. Set "exception_method" there to "goto".` };
  return { why: `The engine does not go on from ${source}, which alone leads to it. Connect it to another node.` };
}

/** The parked nodes that lead to something that the run lacks. */
function missedNodes({ flow, needs }: Survey, parked: readonly Station[]): Set<GraphNode> {
  const missed = new Set<GraphNode>();
  for (const [reader, own] of needs) {
    if (flow.reached.has(reader.node)) for (const source of own.keys()) missed.add(source);
  }
  const delivers = [...flow.reached].some((node) => DELIVERS.has(flow.stations.get(node)!.step.operator));
  const isWanted = (node: GraphNode): boolean =>
    flow.reached.has(node) || DELIVERS.has(flow.stations.get(node)!.step.operator);
  const predecessors = new Map<GraphNode, GraphNode[]>();
  for (const { node, step, successors } of parked) {
    if (successors.some(isWanted) || (!delivers && DELIVERS.has(step.operator))) missed.add(node);
    for (const next of successors) if (!predecessors.get(next)?.push(node)) predecessors.set(next, [node]);
  }
  for (const node of missed) for (const earlier of predecessors.get(node) ?? []) missed.add(earlier);
  return missed;
}

/** By container, a node at which a run stops with nothing to show for it. */
function looseEndsIn({ stations, reached }: Flow): Map<Station | undefined, Station> {
  const ends = new Map<Station | undefined, Station>();
  for (const station of stations.values()) {
    const { node, step, exits, container } = station;
    const mayEnd = container ? station !== container.start : ACTS.has(step.operator);
    if (reached.has(node) && !mayEnd && exits.some((exit) => exit.length === 0)) ends.set(container, station);
  }
  return ends;
}

/** The Python engine knows a paused run by the id of its form. */
function afterLostForms({ stations, reached, isForGo }: Flow): Map<GraphNode, Verdict> {
  const verdicts = new Map<GraphNode, Verdict>();
  for (const station of isForGo ? [] : stations.values()) {
    if (!pauses(station) || !reached.has(station.node) || /userfillup/i.test(station.node.id)) continue;
    verdicts.set(station.node, {
      why: 'The Python engine pauses for this form, but resumes only if its id holds "UserFillUp", and else starts over. Give it such an id.',
    });
  }
  return verdicts;
}
