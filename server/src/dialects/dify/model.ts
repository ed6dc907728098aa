import type { Workflow, WorkflowFile } from "../../contract/dialect";
import type { Graph, GraphNode } from "../../graph/model";
import type { JsonPath } from "../../syntax/path";
import type { JsonObject } from "../../syntax/value";

export const GRAPH_PATH: JsonPath = ["workflow", "graph"];
export const MODE_PATH: JsonPath = ["app", "mode"];

/** The values of `app.mode` for which Dify reads no `workflow`. */
export const GRAPHLESS_MODES: ReadonlySet<unknown> = new Set(["chat", "agent-chat", "completion", "agent"]);

export interface DifyWorkflow extends Workflow {
  /** Absent for an app without a graph, and where `app.mode` is wrong. */
  mode: "workflow" | "chatflow" | "pipeline" | undefined;
}

export type DifyFile = WorkflowFile<DifyWorkflow>;

export interface DifyNode extends GraphNode {
  readonly data: JsonObject;
}

export function dataOf(node: GraphNode): JsonObject {
  return (node as DifyNode).data;
}

export function dataPath({ path }: GraphNode, ...steps: JsonPath): JsonPath {
  return [...path, "data", ...steps];
}

export function nodesOfType({ nodes }: Graph, type: string): GraphNode[] {
  return nodes.filter((node) => node.type === type);
}

/** The keys by which a node or an edge says that it lies in a container of each kind. */
export const MEMBERSHIP = {
  iteration: { idKey: "iteration_id", flagKey: "isInIteration" },
  loop: { idKey: "loop_id", flagKey: "isInLoop" },
} as const;

export type ContainerType = keyof typeof MEMBERSHIP;

export function isContainerType(type: string | undefined): type is ContainerType {
  return type === "iteration" || type === "loop";
}

/** `variable-assigner` is the aggregator's old name. The node that writes variables is `assigner`. */
export function isAggregator({ type }: GraphNode): boolean {
  return type === "variable-aggregator" || type === "variable-assigner";
}

export function isTrigger({ type }: Pick<GraphNode, "type">): boolean {
  return type?.startsWith("trigger-") ?? false;
}
