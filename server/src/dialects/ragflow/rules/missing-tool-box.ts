import { quote } from "../../../text/wording";
import { isEmpty } from "../../../syntax/value";
import { idMaker } from "../../../contract/editing";
import { type Fix, manualFix, type Rule } from "../../../contract/rule";
import { Drawing } from "../drawing";
import { linksFrom, type RagflowFile, type RagflowWorkflow, type Step } from "../model";
import { HANDLE } from "../operators";

export const missingToolBox: Rule<RagflowWorkflow> = {
  id: "missing-tool-box",
  severity: "info",
  docs: {
    summary: "A RAGFlow agent has tools that the canvas does not show.",
    why: "The editor draws an agent's tools in a Tool node below it. Without that node the tools still run, unseen.",
    fix: "Add the Tool node, or remove the tools from the agent's settings.",
  },
  example: {
    dialect: "ragflow",
    diff: `
 { "graph": { "nodes": [
+    { "id": "Tool:Box", "data": { "label": "Tool" } },
     { "id": "Agent:Scout", "data": { "label": "Agent", "form": { "tools": [{ "name": "Google" }] } } }],
   "edges": [
+    { "source": "Agent:Scout", "sourceHandle": "tool", "target": "Tool:Box", "targetHandle": "end" }
   ] } }`,
  },
  check(file, report) {
    const { workflow } = file;
    for (const step of workflow.steps.values()) {
      const { node, operator, form } = step;
      if (operator !== "Agent" || !form || (isEmpty(form.values.tools) && isEmpty(form.values.mcp))) continue;
      if (linksFrom(workflow, node.id).some(({ kind }) => kind === "tool")) continue;
      report({
        at: node.idAt,
        message: `${quote(node.id)} has tools, but no Tool node shows them on the canvas. Add one.`,
        fixes: () => [addBox(file, step)],
      });
    }
  },
};

function addBox(file: RagflowFile, { node }: Step): Fix {
  const id = idMaker({ file, graph: file.workflow.graph })({ ...node, id: "Tool:" });
  const drawing = new Drawing(file);
  drawing.addBeside(node, { id, operator: "Tool", name: id, form: {} });
  drawing.links.push({ kind: "tool", source: node.id, target: id, handle: HANDLE.tool });
  return manualFix("Add a Tool node", drawing.changes());
}
