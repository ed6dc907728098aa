import { type Rule, unsafeFix } from "../../../contract/rule";
import { replace } from "../../../syntax/changes";
import { quote } from "../../../text/wording";
import type { RagflowWorkflow } from "../model";
import { leftoversIn, RUN_STATE_LOSS } from "../run-state";

export const leftoverRunState: Rule<RagflowWorkflow> = {
  id: "leftover-run-state",
  severity: "info",
  docs: {
    summary: "A RAGFlow file still holds a conversation or other state from a run.",
    why: "The server saves its state into the workflow, so sharing the file shares what was said and by whom.",
    fix: `Empty the value, but keep its key, which the engine needs. ${RUN_STATE_LOSS} The fix is therefore unsafe.`,
    evidence:
      "RAGFlow's `agent/canvas.py`. Its template `web_search_assistant` was published with a conversation in it.",
  },
  example: {
    dialect: "ragflow",
    diff: `
 { "graph": { "nodes": [], "edges": [] },
-  "history": [["user", "Where is my order?"]]
+  "history": []
 }`,
  },
  checkGraph({ workflow }, report) {
    for (const { path, what, blank } of leftoversIn(workflow.layout)) {
      const name = quote(path.at(-1)!);
      report({
        at: { path, part: "key" },
        message: `${name} still holds ${what}. Empty it before sharing the file.`,
        fixes: () => [unsafeFix(`Empty ${name}, which loses ${what}`, [replace(path, blank)])],
      });
    }
  },
};
