import type { Rule } from "../../../contract/rule";
import { caseDrift } from "../drift/cases";
import { categoryDrift } from "../drift/categories";
import { linkDrift } from "../drift/links";
import { nodeDrift } from "../drift/nodes";
import { toFinding } from "../drift/report";
import { valueDrift } from "../drift/values";
import type { RagflowWorkflow } from "../model";

export const graphDrift: Rule<RagflowWorkflow> = {
  id: "graph-drift",
  severity: "error",
  docs: {
    summary: "A RAGFlow file's canvas and its `components` disagree.",
    why:
      "The editor shows `graph`, the engine runs `components`, and every save rebuilds the second from the first. " +
      "The file therefore runs one way until it is saved, and another way afterwards. A difference in nodes or in " +
      "what runs next is an error. A different value, or a stale list that the engine does not follow, is a warning. " +
      "Tool ids, order, and keys that only one copy has are not reported.",
    fix: "Decide which copy is right. There is a fix for each, and neither is ever applied automatically. A fix that would add an error is not offered: mend the other findings in that copy first.",
    evidence: "RAGFlow's `web/src/pages/agent/utils.ts`, which was run on its templates, and `agent/canvas.py`.",
  },
  example: {
    dialect: "ragflow",
    diff: `
 { "graph": { "nodes": [
     { "id": "begin", "data": { "label": "Begin", "form": { "prologue": "Hello" } } }] },
   "components": { "begin": { "obj": { "component_name": "Begin",
-    "params": { "prologue": "Hi" }
+    "params": { "prologue": "Hello" }
   } } } }`,
  },
  checkWiredNode({ file }, node, report) {
    const step = file.workflow.steps.get(node.id);
    if (!hasTwoCopies(file.workflow) || step?.node !== node) return;
    for (const find of [caseDrift, categoryDrift, valueDrift]) find(file, step).map(toFinding).forEach(report);
  },
  checkWiring(file, report) {
    if (hasTwoCopies(file.workflow)) [...nodeDrift(file), ...linkDrift(file)].map(toFinding).forEach(report);
  },
};

function hasTwoCopies({ layout, isLegacy }: RagflowWorkflow): boolean {
  return !isLegacy && layout.canvasPath !== undefined && layout.hasComponents;
}
