import { nodeRef } from "../contract/refs";
import { manualFix, type Rule } from "../contract/rule";
import { scopesOf } from "../contract/scope";
import type { InputSpec } from "../graph/catalogue";
import { allSettingsOf, type GraphNode } from "../graph/model";
import { isSupplied } from "../graph/wiring";
import { isEmpty } from "../syntax/value";
import { quote } from "../text/wording";
import { severityAt } from "./certainty";

export const emptyInput: Rule = {
  id: "empty-input",
  severity: "warning",
  docs: {
    summary: "A required input is empty, and no edge feeds it.",
    why: "The node fails when it runs. What a template leaves for its user, such as a key or an upload, is a hint.",
    fix: "Give the input a value, or connect it.",
    evidence:
      "TradingFlow's linter 0.4.6, `required-input-empty`; `validateNode` in Langflow's `frontend/src/utils/reactflowUtils.ts`.",
  },
  example: {
    dialect: "weather",
    diff: `
 { "nodes": [{ "id": "trade", "type": "buy_node", "data": {
-  "inputs": [{ "id": "buy_token", "value": "" }] } }] }
+  "inputs": [{ "id": "buy_token", "value": "APT" }] } }] }`,
  },
  checkWiring(file, report) {
    for (const scope of scopesOf(file)) {
      const { graph } = scope;
      for (const node of graph.nodes) {
        for (const { name, spec, blank, path, value, nameAt } of allSettingsOf(node)) {
          if (!blank || !spec?.required || isSupplied(graph, node, spec)) continue;
          report({
            at: value === undefined && nameAt ? nameAt : path,
            severity: spec.isLeftToUser ? "hint" : severityAt(scope, emptyInput, node, spec),
            message: `The required input ${quote(spec.id)} of ${quote(node.id)} ${complaintAbout(node, spec)}`,
            fixes: () =>
              isEmpty(spec.default)
                ? []
                : [manualFix("Use the default value", [{ op: "set", node: nodeRef(scope, node), setting: name }])],
          });
        }
      }
    }
  },
};

function complaintAbout({ inputs }: GraphNode, spec: InputSpec): string {
  if (spec.needsEdge) return "is not connected. Connect it.";
  if (spec.isLeftToUser) return "is empty. Fill it in before the workflow is run.";
  return `is empty. Give it a value${inputs.some((port) => port.spec === spec) ? ", or connect it" : ""}.`;
}
