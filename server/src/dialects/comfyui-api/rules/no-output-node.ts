import type { Rule } from "../../../contract/rule";
import { classesFor } from "../../comfyui/object-info";

export const noOutputNode: Rule = {
  id: "no-output-node",
  severity: "error",
  docs: {
    summary: "A ComfyUI prompt has no output node.",
    why: "The server runs only what feeds an output node, and rejects a prompt that has none. This needs `object_info`.",
    fix: "Add a node that saves or previews the result, such as `SaveImage`.",
    evidence: "ComfyUI's `execution.py`.",
  },
  example: {
    dialect: "comfyui-api",
    objectInfo: { LoadImage: { output: ["IMAGE"] }, SaveImage: { output_node: true } },
    diff: `
 {
+  "9": { "class_type": "SaveImage", "inputs": { "images": ["4", 0] } },
   "4": { "class_type": "LoadImage", "inputs": { "image": "cat.png" } } }`,
  },
  checkGraph({ workflow, options }, report) {
    const classes = classesFor(options, "prompt");
    for (const { nodes, path } of classes ? workflow.graphs : []) {
      if (!nodes.every(({ type }) => classes?.get(type ?? "")?.isOutput === false)) continue;
      report({ at: path, message: "No node saves or shows a result, so the server rejects this prompt. Add one." });
    }
  },
};
