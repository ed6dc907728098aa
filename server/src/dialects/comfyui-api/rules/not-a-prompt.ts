import type { Rule } from "../../../contract/rule";
import { type PromptWorkflow, SAVED_NOT_PROMPT } from "../read";

export const notAPrompt: Rule<PromptWorkflow> = {
  id: "not-a-prompt",
  severity: "error",
  docs: {
    summary: "A saved ComfyUI workflow stands where an API prompt is expected.",
    why: "The editor saves one form and sends another. The server, and the tools that post to it, take only the second.",
    fix: "Convert it with `flowsift export --context prompt`, or with Export (API) in the editor.",
    evidence: "ComfyUI's `execution.py`, which wants a `class_type` in every entry; a bug report to comfy-cli.",
  },
  example: {
    dialect: "comfyui-api",
    diff: `
-{ "version": 0.4, "last_node_id": 4, "nodes": [{ "id": 4, "type": "LoadImage" }] }
+{ "4": { "class_type": "LoadImage", "inputs": { "image": "cat.png" } } }`,
  },
  checkWiring({ workflow: { isSaved, graphs } }, report) {
    const message = `${SAVED_NOT_PROMPT} Convert it with \`flowsift export --context prompt\`, or with Export (API) in ComfyUI.`;
    if (isSaved) report({ at: graphs[0]!.path, message });
  },
};
