import type { Workflow } from "../../../contract/dialect";
import type { Rule } from "../../../contract/rule";
import type { ComfyNode } from "../model";
import { describeNode } from "../wording";

export const noOutputNode: Rule<Workflow & { lacksOutput: boolean }> = {
  id: "no-output-node",
  severity: "error",
  docs: {
    summary: "A ComfyUI workflow or prompt has no output node that runs.",
    why: "The server runs only what feeds an output node, and rejects a prompt that has none. Without a catalogue this is a warning. A file with a node of an unknown class is not reported, and neither is a subgraph blueprint.",
    fix: "Add a node that saves or previews the result, such as `SaveImage`, or switch one back on.",
    evidence: "ComfyUI's `execution.py`.",
  },
  example: {
    dialect: "comfyui-api",
    diff: `
 {
+  "9": { "class_type": "SaveImage", "inputs": { "images": ["4", 0] } },
   "4": { "class_type": "LoadImage", "inputs": { "image": "cat.png" } } }`,
  },
  checkWiring({ workflow: { graphs, lacksOutput } }, report) {
    if (!lacksOutput) return;
    const nodes = graphs.flatMap((graph) => graph.nodes as readonly Partial<ComfyNode>[]);
    const off = nodes.find(({ nodeClass, mode }) => nodeClass?.isOutput && mode !== "normal") as ComfyNode | undefined;
    const { path, nodesPath } = graphs[0]!;
    const problem = "No node saves or shows a result, so the server rejects this prompt";
    if (off)
      report({
        at: [...off.path, "mode"],
        message: `${problem}: ${describeNode(off)} is ${off.mode}. Switch it back on.`,
      });
    else report({ at: nodesPath ? { path: nodesPath, part: "key" } : path, message: `${problem}. Add one.` });
  },
};
