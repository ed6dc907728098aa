import { manualFix, type Rule } from "../../../contract/rule";
import type { GraphNode } from "../../../graph/model";
import { replace } from "../../../syntax/changes";
import { quote } from "../../../text/wording";
import { type DifyWorkflow, isTrigger, MODE_PATH } from "../model";

const isOfChatflow = ({ type }: GraphNode): boolean => type === "answer";
const isOfWorkflow = (node: GraphNode): boolean => node.type === "end" || isTrigger(node);

export const wrongAppMode: Rule<DifyWorkflow> = {
  id: "wrong-app-mode",
  severity: "warning",
  docs: {
    summary: "A Dify node belongs to the other kind of app.",
    why: "A chatflow replies by `answer` nodes. A workflow gives its outputs by `end` nodes, and may begin at a trigger. The editor refuses to import a file that mixes them over an open app. As a new app it is imported, and its caller does not get what it expects.",
    fix: "Change `app.mode`, or use the node that this mode has.",
    evidence: "Dify's `web/app/components/workflow/update-dsl-modal.tsx`.",
  },
  example: {
    dialect: "dify",
    diff: `
-{ "app": { "mode": "workflow" },
+{ "app": { "mode": "advanced-chat" },
   "workflow": { "graph": { "nodes": [{ "id": "reply", "data": { "type": "answer", "answer": "Hello" } }] } } }`,
  },
  checkGraph({ workflow: { mode, graphs } }, report) {
    if (mode !== "workflow" && mode !== "chatflow") return;
    const [isOwn, isForeign] = mode === "workflow" ? [isOfWorkflow, isOfChatflow] : [isOfChatflow, isOfWorkflow];
    const other = mode === "workflow" ? "advanced-chat" : "workflow";
    for (const { nodes } of graphs) {
      const fixes = nodes.some(isOwn)
        ? []
        : [manualFix(`Change the mode to ${quote(other)}`, [replace(MODE_PATH, other)])];
      for (const { type, typePath } of nodes.filter(isForeign)) {
        report({
          at: typePath!,
          message: `A ${mode} has no ${quote(type!)} nodes. They belong in an app whose mode is ${quote(other)}: change the mode, or the node.`,
          fixes: () => fixes,
        });
      }
    }
  },
};
