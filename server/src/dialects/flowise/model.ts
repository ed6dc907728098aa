import type { Workflow, WorkflowFile } from "../../contract/dialect";
import { type Scope, scopesOf } from "../../contract/scope";
import type { Graph, GraphNode } from "../../graph/model";
import { asArray, asObject, childOf, isObject, type JsonObject, type MaybeJson } from "../../syntax/value";
import { groupBy } from "../../util/collections";
import { oncePer } from "../../util/once";
import type { Components } from "./components";

export interface FlowiseWorkflow extends Workflow {
  /** The graphs that are Agentflow v2, in which an edge means "runs next". In the others it supplies a dependency. */
  agentflows: ReadonlySet<Graph>;
  catalogue: Components;
}

export type FlowiseFile = WorkflowFile<FlowiseWorkflow>;

interface FlowiseNode extends GraphNode {
  readonly record: JsonObject;
}

/** The node as the file has it. */
export function recordOf(node: GraphNode): JsonObject {
  return (node as FlowiseNode).record;
}

export function dataOf(node: GraphNode): JsonObject {
  return asObject(recordOf(node).data);
}

export function inputOf(node: GraphNode, name: string): MaybeJson {
  return childOf(dataOf(node).inputs, name);
}

/** The server takes a list or an object both as it is and as JSON in a string. Text that does not parse gives nothing. */
export function parsedInputOf(node: GraphNode, name: string): MaybeJson {
  const value = inputOf(node, name);
  if (typeof value !== "string") return value;
  try {
    return JSON.parse(value) as MaybeJson;
  } catch {
    return undefined;
  }
}

/** The entry of the node's own `inputParams`, by which the server decides where to put variables. */
export function ownParamOf(node: GraphNode, name: string): JsonObject | undefined {
  return ownParamsOf(node).get(name)?.[0];
}

const ownParamsOf = oncePer((node: GraphNode) =>
  groupBy(asArray(dataOf(node).inputParams).filter(isObject), ({ name }) => name),
);

export function agentflowsIn(file: FlowiseFile): Scope<FlowiseWorkflow>[] {
  return scopesOf(file).filter(({ graph }) => file.workflow.agentflows.has(graph));
}

export function chatflowsIn(file: FlowiseFile): Scope<FlowiseWorkflow>[] {
  return scopesOf(file).filter(({ graph }) => !file.workflow.agentflows.has(graph));
}
