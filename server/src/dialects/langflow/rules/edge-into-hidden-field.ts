import { quote } from "../../../graph/wording";
import { remove, replace } from "../../../json/changes";
import { manualFix, type Rule } from "../../rule";

export const edgeIntoHiddenField: Rule = {
  id: "edge-into-hidden-field",
  severity: "warning",
  docs: {
    summary: "An edge enters a Langflow field that has `show: false`.",
    why: "The backend skips the field, and the editor drops the edge when it loads the flow.",
    fix: "Show the field, or remove the edge.",
  },
  check({ json, workflow }, report) {
    for (const { path, target } of workflow.graphs.flatMap(({ edges }) => edges)) {
      if (!target.port?.path) continue;
      const flag = [...target.port.path, "show"];
      if (json.valueAt(flag) !== false) continue;
      report({
        at: target.handlePath!,
        message: `The field ${quote(target.port.id)} of ${quote(target.nodeId!)} is hidden, so this edge is ignored. Show the field, or remove the edge.`,
        related: [{ at: flag, message: "The field is hidden here." }],
        fixes: () => [
          manualFix("Show the field", [replace(flag, true)]),
          manualFix("Remove this edge", [remove(path)]),
        ],
      });
    }
  },
};
