import type { Rule } from "../../../contract/rule";
import { portFor } from "../../../graph/model";
import { quote } from "../../../text/wording";
import { promptsIn } from "../prompts";
import type { LangflowWorkflow } from "../read";

export const emptyVariable: Rule<LangflowWorkflow> = {
  id: "empty-variable",
  severity: "info",
  docs: {
    summary: "The field for a variable of a Langflow prompt has neither a value nor an edge.",
    why: "The prompt runs, with nothing in the variable's place. That is right only if each request sets it as a tweak.",
    fix: "Connect the field, give it a value, or take the variable out.",
    evidence: "Langflow 1.6.4, `DefaultPromptField` in `lfx/inputs/inputs.py`.",
  },
  example: {
    dialect: "langflow",
    diff: `
 { "nodes": [{ "id": "Prompt-a1", "data": { "type": "Prompt", "node": { "template": {
   "template": { "type": "prompt", "value": "Be {tone}." },
-  "tone": { "value": "" } } } } }], "edges": [] }
+  "tone": { "value": "brief" } } } } }], "edges": [] }`,
  },
  checkWiredNode({ file, graph }, node, report) {
    // Other components, and the chains of early versions, may fill their variables themselves.
    const braces = promptsIn(file.document, node).flatMap((prompt) => (prompt.isStock ? prompt.braces : []));
    if (braces.length === 0) return;
    const used = new Set(braces.map(({ name }) => name?.text));
    for (const { name, blank, spec, nameAt } of node.settings) {
      if (!used.has(name) || !blank || !spec || spec.required || graph.wired.has(portFor(node, "target", name)!))
        continue;
      const message = `The variable ${quote(name)} of ${quote(node.id)} is filled with nothing. Connect its field, or give it a value.`;
      report({ at: nameAt!, message });
    }
  },
};
