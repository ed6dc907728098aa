import { disconnection } from "../../../contract/refs";
import { manualFix, type Rule } from "../../../contract/rule";
import { scopesOf } from "../../../contract/scope";
import { quote } from "../../../text/wording";
import { groupBy } from "../../../util/collections";
import type { LangflowWorkflow } from "../read";
import { severityIn } from "../run";

export const crowdedInput: Rule<LangflowWorkflow> = {
  id: "crowded-input",
  severity: "error",
  docs: {
    summary: "Several edges enter a Langflow field that takes one.",
    why: "Only a field with `list: true` gathers its edges. For any other the backend keeps one, and which one can change when the server restarts. The editor does not let the second be drawn.",
    fix: "Remove all but one, or join the values first, as in a prompt with a variable for each.",
    evidence:
      "Langflow 1.6.4, `lfx/graph/vertex/param_handler.py`, and `isValidConnection` in `frontend/src/utils/reactflowUtils.ts`.",
  },
  example: {
    dialect: "langflow",
    diff: `
 { "nodes": [{ "id": "Input-a1" }, { "id": "File-c3" },
     { "id": "Model-b2", "data": { "node": { "template": { "question": { "list": false } } } } }],
   "edges": [
-    { "source": "File-c3", "target": "Model-b2", "data": { "targetHandle": { "fieldName": "question" } } },
     { "source": "Input-a1", "target": "Model-b2", "data": { "targetHandle": { "fieldName": "question" } } }] }`,
  },
  checkWiring(file, report) {
    for (const scope of scopesOf(file)) {
      const byInput = groupBy(scope.graph.edges, ({ source, target, inert }) =>
        inert || !source.node ? undefined : target.port,
      );
      for (const [port, [first, ...others]] of byInput) {
        if (others.length === 0 || !port.takesOneEdge) continue;
        const node = first!.target.node!;
        for (const edge of others) {
          report({
            at: edge.path,
            severity: severityIn(file, node),
            message: `The input ${quote(port.id)} of ${quote(node.id)} takes one edge, and ${quote(first!.source.nodeId!)} feeds it too, so one value is lost. Remove an edge, or join the values first.`,
            related: [{ at: first!.path, message: "This is the other edge." }],
            fixes: () => [manualFix("Remove this edge", [disconnection(scope, edge)])],
          });
        }
      }
    }
  },
};
