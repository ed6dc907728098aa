// What the engine can go on to from each node.
import type { GraphNode } from "../../../graph/model";
import { reachedFrom } from "../../../graph/order";
import { asArray, isEmpty, type JsonObject } from "../../../syntax/value";
import { oncePer } from "../../../util/once";
import { branchesOf, hasBranches } from "../branches";
import { isRun, linksFrom, type RagflowWorkflow, type Step } from "../model";
import { CONTAINER_STARTS, isContainerStart } from "../operators";

/** A node that the engine can run. */
export interface Station {
  node: GraphNode;
  step: Step;
  /** The settings that the engine loads. */
  values: JsonObject;
  /** A run takes one of these, and queues all its nodes in order. A Switch, a Categorize or an error route gives several. */
  exits: Station[][];
  container?: Station;
  /** For a container, the child that starts each round. */
  start?: Station;
  /** Every node that it can queue. */
  successors: GraphNode[];
}

export interface Flow {
  entry: Station;
  stations: ReadonlyMap<GraphNode, Station>;
  reached: ReadonlySet<GraphNode>;
  /** An edge or route names a node that is missing, and may be the one that was meant for any other. */
  hasStrayLinks: boolean;
  /** It has an operator that the Python engine lacks, so only the Go engine can load it. */
  isForGo: boolean;
}

/** It follows the links of both copies, since `graph-drift` reports those that only one has. */
export const flowOf = oncePer((workflow: RagflowWorkflow): Flow | undefined => {
  const { steps, graph, isLegacy } = workflow;
  const stations = new Map<GraphNode, Station>();
  for (const step of steps.values()) {
    const values = (step.params ?? step.form)?.values ?? {};
    if (isRun(step)) stations.set(step.node, { node: step.node, step, values, exits: [], successors: [] });
  }
  const stationOf = (id: string | undefined): Station | undefined => stations.get(graph.nodesById.get(id ?? "")!);
  const entry = stationOf("begin") ?? stationOf("File");
  if (!entry || isLegacy) return undefined;

  let hasStrayLinks = graph.edges.some(({ source, target }) => !source.node || !target.node);
  const resolve = (ids: Iterable<string>): Station[] => {
    const found: Station[] = [];
    for (const id of new Set(ids)) {
      const station = stationOf(id);
      if (station) found.push(station);
      else if (!steps.has(id)) hasStrayLinks = true;
    }
    return found;
  };
  for (const station of stations.values()) {
    const { step, node } = station;
    station.exits = exitsOf(workflow, station).map(resolve);
    station.successors = step.operator === "ExitLoop" ? [] : station.exits.flat().map((next) => next.node);
    const container = stationOf(node.parent?.id ?? step.component?.parentId);
    if (container?.node.role !== "container" || container === station) continue;
    station.container = container;
    if (CONTAINER_STARTS.get(container.step.operator) === step.operator) container.start ??= station;
  }
  for (const station of stations.values()) {
    const { container, node, step } = station;
    // The Go engine needs no start, and runs all the children.
    if (container && (!container.start || isContainerStart(step.operator))) container.successors.push(node);
  }
  const reached = reachedFrom([entry.node], (node) => stations.get(node)!.successors);
  return { entry, stations, reached, hasStrayLinks, isForGo: hasParallel(workflow) };
});

function exitsOf(workflow: RagflowWorkflow, { step, values }: Station): Iterable<string>[] {
  const drawn = (kind: string): string[] =>
    linksFrom(workflow, step.node.id).flatMap((link) => (link.kind === kind && step.form ? link.target : []));
  if (hasBranches(workflow, step)) {
    const routes = branchesOf(workflow, step).map(({ copies }) => [...(copies.at(-1)?.ids ?? [])]);
    const routed = new Set(routes.flat());
    const others = [...drawn("flow"), ...(step.params?.routes.flatMap(({ ids }) => [...ids]) ?? [])];
    return [...routes, ...[...new Set(others)].filter((id) => !routed.has(id)).map((id) => [id])];
  }
  const onward = [...(step.component?.downstream.ids ?? []), ...drawn("flow")];
  const onError = [...asArray(values.exception_goto).filter((id) => typeof id === "string"), ...drawn("error")];
  return isEmpty(values.exception_method) || onError.length === 0 ? [onward] : [onward, onError];
}

export function hasParallel({ graph }: Pick<RagflowWorkflow, "graph">): boolean {
  return graph.nodes.some(({ type }) => type === "Parallel");
}

/** The Python engine pauses for a form that has fields. */
export function pauses({ step, values }: Station): boolean {
  return step.operator === "UserFillUp" && !isEmpty(values.inputs);
}
