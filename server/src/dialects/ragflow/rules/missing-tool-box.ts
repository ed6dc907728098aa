import { quote } from "../../../graph/wording";
import { append } from "../../../json/changes";
import { isEmpty } from "../../../json/value";
import { idMaker } from "../../editing";
import { type Fix, manualFix, type Rule } from "../../rule";
import { drawEdges } from "../links";
import { linksFrom, type RagflowFile, type RagflowWorkflow, type Step } from "../model";
import { drawingOf, HANDLE } from "../operators";

const DROP = 140;

export const missingToolBox: Rule<RagflowWorkflow> = {
  id: "missing-tool-box",
  severity: "info",
  docs: {
    summary: "A RAGFlow agent has tools that the canvas does not show.",
    why: "The editor draws an agent's tools in a Tool node below it. Without that node the tools still run, unseen.",
    fix: "Add the Tool node, or remove the tools from the agent's settings.",
  },
  check(file, report) {
    const { workflow } = file;
    for (const step of workflow.steps.values()) {
      const { node, operator, form } = step;
      if (operator !== "Agent" || !form || (isEmpty(form.values.tools) && isEmpty(form.values.mcp))) continue;
      if (linksFrom(workflow, node.id).some(({ kind }) => kind === "tool")) continue;
      report({
        at: node.idAt,
        message: `${quote(node.id)} has tools, but no Tool node shows them on the canvas.`,
        fixes: () => [addBox(file, step)],
      });
    }
  },
};

function addBox(file: RagflowFile, { node }: Step): Fix {
  const { graph } = file.workflow;
  const id = idMaker({ file, graph })({ ...node, id: "Tool:" });
  const { x = 0, y = 0 } = node.position ?? {};
  const box = {
    id,
    type: drawingOf("Tool"),
    position: { x, y: y + DROP },
    data: { label: "Tool", name: id, form: {} },
    parentId: node.parent?.id,
  };
  const edge = drawEdges(file, [{ kind: "tool", source: node.id, target: id, handle: HANDLE.tool }]);
  return manualFix("Add a Tool node", [append([...graph.path, "nodes"], box), ...edge]);
}
