import type { Rule } from "../../../contract/rule";
import { quote } from "../../../text/wording";
import { branchesOf, emptyCopyOf, hasBranches } from "../branches";
import type { RagflowWorkflow } from "../model";

const REFUSAL = "RAGFlow refuses to run the workflow";

export const emptyRoute: Rule<RagflowWorkflow> = {
  id: "empty-route",
  severity: "error",
  docs: {
    summary: "A branch of a RAGFlow Switch or Categorize node leads nowhere, or the node has none.",
    why: "The editor saves such a draft, but the engine checks every branch on loading and refuses the whole workflow, even if nothing leads to the node.",
    fix: "Connect the branch to a node, or remove the case or category.",
    evidence: "RAGFlow's `agent/component/switch.py` and `categorize.py`.",
  },
  example: {
    dialect: "ragflow",
    diff: `
 { "components": {
   "Switch:Fork": { "obj": { "component_name": "Switch", "params": {
     "conditions": [{ "to": ["Message:Yes"] }],
-    "end_cpn_ids": []
+    "end_cpn_ids": ["Message:No"]
   } } } } }`,
  },
  checkWiring({ workflow }, report) {
    for (const step of workflow.steps.values()) {
      if (!hasBranches(workflow, step)) continue;
      const { id, idAt } = step.node;
      const branches = branchesOf(workflow, step);
      // A Switch always has its "else".
      const [noun, least] = step.operator === "Switch" ? ["case", 2] : ["category", 1];
      if (branches.length < least)
        report({ at: idAt, message: `${quote(id)} has no ${noun}, so ${REFUSAL}. Add one.` });
      for (const branch of branches) {
        const at = emptyCopyOf(branch);
        const message = `${quote(branch.name)} of ${quote(id)} leads nowhere, so ${REFUSAL}. Connect it to a node.`;
        if (at) report({ at, message });
      }
    }
  },
};
