import type { WorkflowFile } from "../../contract/dialect";
import type { PromptRequest } from "../../contract/prompt";
import type { GraphEdge, GraphNode } from "../../graph/model";
import { findCycles } from "../../graph/traversal";
import { toJsonText } from "../../syntax";
import type { NewValue } from "../../syntax/changes";
import { FlowsiftError } from "../../syntax/error";
import { exactValueAt, verbatimAt } from "../../syntax/exact-value";
import { parentOf } from "../../syntax/path";
import { asArray, asObject, setMember } from "../../syntax/value";
import { quote } from "../../text/wording";
import { isStandIn } from "./inputs";

/** The engine's `flow_json`. */
export async function toPrompt(file: WorkflowFile, request: PromptRequest): Promise<string> {
  const { graphs, title } = file.workflow;
  const graph = graphs[0]!;
  if (graph.nodesById.size !== asArray(asObject(file.document.value).nodes).length) {
    throw new FlowsiftError(
      "refused",
      "Every node needs an id of its own. Run `flowsift check` to see which lacks one.",
    );
  }
  const nodes: NewValue[] = [];
  for (const node of graph.nodes) {
    if (node.type === undefined) throw new FlowsiftError("refused", `Node ${quote(node.id)} has no type.`);
    nodes.push({ id: node.id, type: node.type, config: await configOf(file, node, request) });
  }
  if (graph.nodes.some(({ type }) => type === "telegram_sender_node")) {
    request.note(`The engine's Telegram node takes "chat_id" in its config. "account_to_send" was left as it is.`);
  }
  if (findCycles(graph.nodes, graph.edges).length > 0) {
    request.note("The flow has a cycle, whose nodes will wait for each other. Run `flowsift check` to see it.");
  }
  return toJsonText({ name: title, nodes, edges: graph.edges.map(executionEdge) });
}

async function configOf({ document }: WorkflowFile, node: GraphNode, request: PromptRequest): Promise<NewValue> {
  const config: Record<string, NewValue> = {};
  for (const { name, path } of node.settings) {
    const actual = [...parentOf(path), "_actualValue"];
    const source = document.valueAt(actual) == null ? path : actual;
    const value = exactValueAt(document, source);
    // The engine would take the editor's stand-in literally.
    if (value === undefined || (typeof value === "string" && isStandIn(value))) continue;
    const serialized = await request.serialize(node, name, value);
    if (serialized !== undefined)
      setMember(config, name, serialized === value ? verbatimAt(document, source) : serialized);
  }
  return config;
}

function executionEdge({ source, target }: GraphEdge, index: number): NewValue {
  if (!source.node || !target.node) {
    throw new FlowsiftError(
      "refused",
      `Edge ${index + 1} does not join two nodes. Run \`flowsift check\` for the details.`,
    );
  }
  return {
    source: source.nodeId,
    target: target.nodeId,
    source_handle: source.port?.id ?? source.handle,
    target_handle: target.port?.id ?? target.handle,
  };
}
