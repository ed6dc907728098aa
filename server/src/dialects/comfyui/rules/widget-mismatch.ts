import { manualFix, type Rule } from "../../../contract/rule";
import { Copy, replace } from "../../../syntax/changes";
import { sameValue } from "../../../syntax/value";
import { quote } from "../../../text/wording";
import type { ComfyWorkflow } from "../model";
import { NAMED_VALUES, VALUES } from "../settings";
import { showId } from "../wording";

export const widgetMismatch: Rule<ComfyWorkflow> = {
  id: "widget-mismatch",
  severity: "warning",
  docs: {
    summary: "A ComfyUI widget has one value in `widgets_values` and another in `widgets_values_named`.",
    why: "The editor loads the first by default, and the second when `Comfy.Workflow.NamedValuesRestore` is on.",
    fix: "Copy the value that you mean over the other.",
    evidence: "Measured on frontend 1.59.1 by the authors of `comfyui-workflow-compiler`.",
  },
  example: {
    dialect: "comfyui",
    diff: `
 { "version": 0.4, "nodes": [{ "id": 5, "type": "EmptyLatentImage",
   "widgets_values": [768, 512, 1],
-  "widgets_values_named": { "width": 512, "height": 512, "batch_size": 1 } }] }
+  "widgets_values_named": { "width": 768, "height": 512, "batch_size": 1 } }] }`,
  },
  checkNode({ file: { document } }, node, report) {
    for (const { name, value, path, copies } of node.settings) {
      const named = copies?.[0];
      if (!named || sameValue(value, document.valueAt(named))) continue;
      report({
        at: named,
        message: `Widget ${quote(name)} of node ${showId(node.id)} has another value in "${VALUES}", which is the one that loads by default.`,
        related: [{ at: path, message: `The value in "${VALUES}".` }],
        fixes: () => [
          manualFix(`Use the value in "${VALUES}", and lose the other`, [replace(named, new Copy(path))]),
          manualFix(`Use the value in "${NAMED_VALUES}", and lose the other`, [replace(path, new Copy(named))]),
        ],
      });
    }
  },
};
