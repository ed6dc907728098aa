// Which results each node asks for.
import { nodeIdsAt } from "../../../contract/owners";
import type { GraphNode } from "../../../graph/model";
import { linksInto, type RagflowFile, type RagflowWorkflow } from "../model";
import { references } from "../references";
import type { Timing } from "../slots";
import type { Flow, Station } from "./flow";

export interface Need {
  source: Station;
  reader: Station;
  /** The strictest among the reader's references to the source. */
  timing: Timing;
}

/** By reader, and then by source. */
export type Needs = ReadonlyMap<Station, ReadonlyMap<GraphNode, Need>>;

const STRICTNESS: readonly Timing[] = ["after a round", "when it runs", "before it starts"];

/** No agent has this many above it, unless they own each other. */
const MAX_OWNERS = 50;

export function needsIn(file: RagflowFile, flow: Flow): Needs {
  const { nodesById } = file.workflow.graph;
  const needs = new Map<Station, Map<GraphNode, Need>>();
  for (const { kind, name, at, timing, asksForNoResult } of references(file)) {
    const source = kind === "node" && !asksForNoResult ? flow.stations.get(nodesById.get(name)!) : undefined;
    const reader = source && stationFor(file.workflow, flow, nodeIdsAt(file, at)[0]);
    if (!reader || !timing) continue;
    const own = needs.get(reader) ?? new Map<GraphNode, Need>();
    const earlier = own.get(source.node);
    if (earlier && STRICTNESS.indexOf(earlier.timing) >= STRICTNESS.indexOf(timing)) continue;
    needs.set(reader, own.set(source.node, { source, reader, timing }));
  }
  return needs;
}

/** A sub-agent runs as a part of the agent at the top. */
export function stationFor(workflow: RagflowWorkflow, { stations }: Flow, id: string | undefined): Station | undefined {
  let step = workflow.steps.get(id ?? "");
  for (let depth = 0; step?.isSubAgent && depth < MAX_OWNERS; depth++) {
    step = workflow.steps.get(linksInto(workflow, step.node.id).find(({ kind }) => kind === "agent")?.source ?? "");
  }
  return step && stations.get(step.node);
}
