import { type Canvas, canvasesIn } from "../../contract/canvas/find";
import { hasNode } from "../../contract/canvas/read";
import { asObject, asString, type JsonObject, type MaybeJson } from "../../syntax/value";

export const ANCHOR_LISTS = ["inputParams", "inputAnchors", "outputAnchors"];

export function findFlows(value: MaybeJson): Canvas[] {
  return canvasesIn(value).filter(({ object }) => hasNode(object, isFlowiseNode));
}

/** Flows for the embeddable Agentflow editor leave out the lists that a node does not need. */
function isFlowiseNode(node: JsonObject): boolean {
  const data = asObject(node.data);
  return ANCHOR_LISTS.filter((key) => key in data).length >= (isAgentflowNode(node) ? 1 : 2);
}

export function isAgentflowNode({ type, data }: JsonObject): boolean {
  return (
    type === "agentFlow" ||
    type === "agentflowNode" ||
    type === "iteration" ||
    asObject(data).category === "Agent Flows"
  );
}

/** A flow as the API returns it, a list of those, or a workspace's export, which has several lists. */
export function isApiForm(value: MaybeJson): boolean {
  const records = [value, ...Object.values(asObject(value))].map((each) => (Array.isArray(each) ? each[0] : each));
  return records.some((record) => asString(asObject(record).flowData)?.includes('"outputAnchors"'));
}
