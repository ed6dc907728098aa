// The parts of an Agentflow v2 that its engine treats in their own ways.
import type { Graph, GraphEdge, GraphNode } from "../../../graph/model";
import { edgesAt } from "../../../graph/wiring";
import { asArray, asString } from "../../../syntax/value";
import { parsedInputOf, recordOf } from "../model";

export const START = "startAgentflow";
export const CONDITION = "conditionAgentflow";
export const HUMAN_INPUT = "humanInputAgentflow";
const ITERATION = "iterationAgentflow";
export const LOOP = "loopAgentflow";
const NOTE = "stickyNoteAgentflow";

/** The setting in which a loop holds `<id>-<label>`. */
export const LOOP_TARGET = "loopBackToNode";

/** How many outputs a node chooses among. Only a decision has any. */
export function branchCountOf(node: GraphNode): number {
  if (node.type === CONDITION) return asArray(parsedInputOf(node, "conditions")).length + 1;
  if (node.type === "conditionAgentAgentflow") return asArray(parsedInputOf(node, "conditionAgentScenarios")).length;
  return node.type === HUMAN_INPUT ? 2 : 0;
}

/** The branch that an edge belongs to. The engine goes by the spelling of its handle, and not by the anchors. */
export function branchOf({ source: { node, handle } }: GraphEdge): number | undefined {
  const prefix = `${node?.id}-output-`;
  const digits = handle?.startsWith(prefix) ? handle.slice(prefix.length) : "";
  return node && /^(?:0|[1-9]\d*)$/.test(digits) && Number(digits) < branchCountOf(node) ? Number(digits) : undefined;
}

/** The iteration that runs a node once for each item. The engine reads `parentNode`, and never `parentId`. */
export function iterationOf({ nodesById }: Graph, node: GraphNode): GraphNode | undefined {
  const parent = nodesById.get(asString(recordOf(node).parentNode) ?? "");
  return parent?.type === ITERATION && parent !== node ? parent : undefined;
}

export function crossesIteration(graph: Graph, { source, target }: GraphEdge): boolean {
  return !!source.node && !!target.node && iterationOf(graph, source.node) !== iterationOf(graph, target.node);
}

export function stepsOf({ nodes }: Graph): GraphNode[] {
  return nodes.filter(({ type }) => type !== NOTE);
}

/** The nodes at which the engine would begin. It refuses to run with more than one. */
export function rootsOf(graph: Graph): GraphNode[] {
  const isEntered = ({ id }: GraphNode): boolean => edgesAt(graph, graph.nodesById.get(id)!, "target").length > 0;
  return stepsOf(graph).filter((node) => recordOf(node).extent !== "parent" && !isEntered(node));
}
