import { type Rule, unsafeFix } from "../../../contract/rule";
import { append } from "../../../syntax/changes";
import { asArray } from "../../../syntax/value";
import type { ComfyNode, ComfyWorkflow } from "../model";
import { VALUES } from "../settings";
import { suits } from "../table-fit";
import { CONTROL, layOut } from "../widgets";
import { showId } from "../wording";
import { isSeedName } from "../writing/fresh";

export const missingControlValue: Rule<ComfyWorkflow> = {
  id: "missing-control-value",
  severity: "warning",
  docs: {
    summary: "A ComfyUI node's values lack the control mode that follows a seed.",
    why: "The editor adds a widget after every seed, and loads values by position. Without a value for it, each later one lands in the widget before its own. Scripts that write a workflow from a prompt make this mistake.",
    fix: 'Put `"fixed"` or `"randomize"` after the seed.',
    evidence: "`LGraphNode.configure` in `@comfyorg/litegraph` 0.17.2, and the workflows of ComfyUI's own examples.",
  },
  example: {
    dialect: "comfyui",
    diff: `
 { "version": 0.4, "nodes": [{ "id": 3, "type": "KSampler",
-  "widgets_values": [42, 20, 8, "euler", "normal", 1] }] }
+  "widgets_values": [42, "fixed", 20, 8, "euler", "normal", 1] }] }`,
  },
  checkNode(_scope, node, report) {
    const { nodeClass, raw, settings } = node as ComfyNode;
    const values = asArray(raw[VALUES]);
    if (!nodeClass?.isCore || !nodeClass.declared.some(({ name }) => isSeedName(name))) return;
    const { widgets } = layOut(nodeClass, raw[VALUES]);
    const index = widgets.findIndex(({ name }) => name === CONTROL);
    const control = widgets[index];
    if (!control || !isSeedName(widgets[index - 1]!.name) || suits(control, values[index])) return;
    const mended = values.toSpliced(index, 0, "fixed");
    if (mended.length !== widgets.length || !widgets.every((widget, position) => suits(widget, mended[position])))
      return;
    report({
      at: settings[index]!.path,
      message: `The control mode after the seed of node ${showId(node.id)} is missing, so the editor loads each later value into the wrong widget. Insert "fixed" here.`,
      fixes: () => [unsafeFix('Insert "fixed"', [append([...node.path, VALUES], "fixed", index)])],
    });
  },
};
