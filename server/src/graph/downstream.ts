import { groupBy } from "../util/collections";

/** The part of a React Flow edge that the traversals read. */
export interface Edge {
  source: string;
  target: string;
  sourceHandle?: string | null;
}

const AGENT_HANDLE = "agentBottom";
const TOOL_HANDLE = "tool";

export const leadsToAgent = (edge: Edge): boolean => edge.sourceHandle === AGENT_HANDLE;
export const leadsToAgentOrTool = (edge: Edge): boolean => leadsToAgent(edge) || edge.sourceHandle === TOOL_HANDLE;

/**
 * Every node reachable from `nodeIds` over edges that pass `predicate`, in RAGFlow's order: a node's direct targets
 * in edge order, then the same for each of those in turn. A start node is listed only if something reaches it.
 */
export function filterAllDownstreamNodeIds<E extends Edge>(
  edges: readonly E[],
  nodeIds: readonly string[],
  predicate: (edge: E) => boolean,
): string[] {
  const unexpanded = groupBy(edges, (edge) => edge.source);
  const found = new Set<string>();
  const pending = nodeIds.toReversed();
  for (let id = pending.pop(); id !== undefined; id = pending.pop()) {
    const targets = (unexpanded.get(id) ?? []).filter((edge) => predicate(edge)).map((edge) => edge.target);
    unexpanded.delete(id);
    for (const target of targets) found.add(target);
    for (const target of targets.reverse()) pending.push(target);
  }
  return [...found];
}

/** The sub-agents and tool boxes below `nodeIds`, at any depth. */
export function filterAllDownstreamAgentAndToolNodeIds(edges: readonly Edge[], nodeIds: readonly string[]): string[] {
  return filterAllDownstreamNodeIds(edges, nodeIds, leadsToAgentOrTool);
}

/** The sub-agents below `nodeIds`, at any depth. */
export function filterAllDownstreamAgentNodeIds(edges: readonly Edge[], nodeIds: readonly string[]): string[] {
  return filterAllDownstreamNodeIds(edges, nodeIds, leadsToAgent);
}

/** The direct sub-agents of one node, once per edge. */
export function filterDownstreamAgentNodeIds(edges: readonly Edge[], nodeId?: string): string[] {
  return edges.filter((edge) => edge.source === nodeId && leadsToAgent(edge)).map((edge) => edge.target);
}
