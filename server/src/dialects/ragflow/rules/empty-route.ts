import { quote } from "../../../graph/wording";
import type { JsonPath } from "../../../json/path";
import type { Rule } from "../../rule";
import { linksFrom, type RagflowWorkflow, type Step } from "../model";

export const emptyRoute: Rule<RagflowWorkflow> = {
  id: "empty-route",
  severity: "warning",
  docs: {
    summary: "A branch of a RAGFlow Switch or Categorize node leads nowhere.",
    why: "The editor saves such a draft, and deleting or cloning a node can leave one, but the engine refuses to run the workflow until every branch has a destination.",
    fix: "Connect the branch to a node, or remove the case or category.",
  },
  check({ workflow }, report) {
    if (workflow.isLegacy) return;
    for (const step of workflow.steps.values()) {
      for (const { name, path } of emptyBranches(workflow, step)) {
        report({
          at: path,
          message: `${quote(name)} of ${quote(step.node.id)} leads nowhere. RAGFlow will not run the workflow until it is connected.`,
        });
      }
    }
  },
};

function emptyBranches(
  workflow: RagflowWorkflow,
  { node, operator, form, params }: Step,
): { name: string; path: JsonPath }[] {
  if (operator !== "Switch" && operator !== "Categorize") return [];
  // A branch that has an edge but no route is a disagreement, which other rules report.
  const wired = new Set(linksFrom(workflow, node.id).map(({ handle }) => handle));
  if (operator === "Categorize" && form) {
    const routed = new Set(params?.routes.flatMap(({ name, ids }) => (ids.size > 0 ? name : [])));
    return node.outputs.flatMap(({ id, handle, path }) =>
      path && !wired.has(handle) && !routed.has(id) ? { name: id, path: [...path, "name"] } : [],
    );
  }
  return (form ?? params)!.routes.filter(({ name, ids }) => ids.size === 0 && !wired.has(name));
}
