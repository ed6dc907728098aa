import { type Fix, manualFix, type Rule } from "../../../contract/rule";
import { nodeIdMaker } from "../../../contract/writing/node-ids";
import { isEmpty } from "../../../syntax/value";
import { quote } from "../../../text/wording";
import { connectionFor, scopeOf } from "../links";
import { linksFrom, type RagflowFile, type RagflowWorkflow, type Step } from "../model";
import { HANDLE } from "../operators";
import { ROW_HEIGHT } from "../writing/drawing";

export const missingToolBox: Rule<RagflowWorkflow> = {
  id: "missing-tool-box",
  severity: "info",
  docs: {
    summary: "A RAGFlow agent has tools that the canvas does not show.",
    why: "The editor draws an agent's tools in a Tool node below it. Without that node the tools still run, unseen.",
    fix: "Add the Tool node, or remove the tools from the agent's settings.",
    evidence:
      "RAGFlow's `web/src/pages/agent/utils.ts`, which takes an agent's tools from its form and not from the box.",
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
  checkWiring(file, report) {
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
  return manualFix("Add a Tool node", () => {
    const id = nodeIdMaker(scopeOf(file))({ id: "Tool:" });
    const { x, y } = node.position ?? { x: 0, y: 0 };
    return [
      { op: "add", id, type: "Tool", position: { x, y: y + ROW_HEIGHT }, parent: node.parent?.id },
      connectionFor({ kind: "tool", source: node.id, target: id, handle: HANDLE.tool }),
    ];
  });
}
