import { canvasesIn } from "../../contract/canvas/find";
import { hasNode } from "../../contract/canvas/read";
import { type JsonPath, parentOf } from "../../syntax/path";
import { asObject, type JsonObject, type MaybeJson, valueAt } from "../../syntax/value";

/** The flows in a file. Each holds its canvas in `data`, or is only that canvas. */
export function findFlows(root: MaybeJson): JsonPath[] {
  return canvasesIn(root).flatMap(({ object, path }) => {
    const flowPath = path.at(-1) === "data" ? parentOf(path) : path;
    const isMarked = "last_tested_version" in asObject(valueAt(root, flowPath));
    return isMarked || hasNode(object, isLangflowNode) ? [flowPath] : [];
  });
}

function isLangflowNode({ type, data }: JsonObject): boolean {
  const component = asObject(asObject(data).node);
  // The backend needs no `type`, but it does need the template's `_type`.
  return type === "genericNode" || type === "noteNode"
    ? "template" in component
    : "_type" in asObject(component.template);
}
