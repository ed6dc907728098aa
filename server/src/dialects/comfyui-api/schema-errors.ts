import type { SchemaErrorOverride, WorkflowFile } from "../../contract/dialect";
import type { SchemaError } from "../../contract/shape";
import { parentOf } from "../../syntax/path";
import { asObject, isObject } from "../../syntax/value";
import { similarNames } from "../../text/names";
import { quote } from "../../text/wording";

/** An editor that lacks a node's pack exports the node with no class, and calls its widgets `UNKNOWN`. */
export function overrideSchemaError(
  { document }: WorkflowFile,
  { path, value }: SchemaError,
): SchemaErrorOverride | undefined {
  if (path.at(-1) !== "class_type" || value != null) return undefined;
  const node = asObject(document.valueAt(parentOf(path)));
  const isMisspelt = similarNames("class_type", Object.keys(node)).length > 0;
  if (isMisspelt || !isObject(node.inputs)) return undefined;
  const isExported = "_meta" in node || "UNKNOWN" in node.inputs;
  const cure = "install the node pack, open the saved workflow and export again";
  const advice = isExported
    ? `It was exported while its pack was missing: ${cure}.`
    : `Add it, or if ComfyUI exported this, ${cure}.`;
  return {
    message: `Node ${quote(String(path.at(-2)))} has no "class_type", so the server rejects the prompt. ${advice}`,
  };
}
