import { type Canvas, canvasesIn } from "../../contract/canvas/find";
import { hasNode } from "../../contract/canvas/read";
import type { JsonPath } from "../../syntax/path";
import { asObject, asString, type JsonObject, mapObjects, type MaybeJson } from "../../syntax/value";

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

/** The `flowData` strings of a flow as the API returns it, of a list of those, or of the lists in a workspace's export. */
export function flowDataIn(value: MaybeJson): JsonPath[] {
  const holders = [
    [value, []] as const,
    ...Object.entries(asObject(value)).map(([key, each]) => [each, [key]] as const),
  ];
  return holders.flatMap(([holder, path]) =>
    Array.isArray(holder)
      ? mapObjects(holder, path, flowDataOf)
      : flowDataOf(asObject(holder), path)
        ? [[...path, "flowData"]]
        : [],
  );
}

function flowDataOf({ flowData }: JsonObject, path: JsonPath): JsonPath | undefined {
  return asString(flowData)?.includes('"outputAnchors"') ? [...path, "flowData"] : undefined;
}
