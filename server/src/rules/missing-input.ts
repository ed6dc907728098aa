import { nodeRef } from "../contract/refs";
import { manualFix, type Rule, unsafeFix } from "../contract/rule";
import { scopesOf } from "../contract/scope";
import { tryEdit } from "../edits/apply";
import { allSettingsOf } from "../graph/model";
import { isSupplied } from "../graph/wiring";
import { similarNames } from "../text/names";
import { quote } from "../text/wording";
import { severityAt } from "./certainty";

export const missingInput: Rule = {
  id: "missing-input",
  severity: "warning",
  docs: {
    summary: "A node lacks a required input: there is neither a value nor an edge for it.",
    why: "The node fails when it runs (FlowDrop R6.b). A built-in table may be out of date, so it gives no error. What a template leaves for its user, such as a credential, is a hint.",
    fix: "Add the input, with its default if it has one, or connect it.",
    evidence:
      "ComfyUI's `execution.py`; FlowDrop's specification, R6.b; TradingFlow's linter 0.4.6, `missing-required-input`.",
  },
  example: {
    dialect: "weather",
    diff: `
 { "nodes": [{ "id": "feed", "type": "x_listener_node", "data": {
-  "inputs": [] } }] }
+  "inputs": [{ "id": "accounts", "value": ["news"] }] } }] }`,
  },
  checkGraph(file, report) {
    for (const scope of scopesOf(file)) {
      for (const node of scope.graph.nodes) {
        for (const spec of node.definition?.inputs ?? []) {
          if (!spec.required || allSettingsOf(node).some((setting) => setting.spec === spec)) continue;
          if (isSupplied(scope.graph, node, spec)) continue;
          const port = node.inputs.find((each) => each.spec === spec);
          const strays = node.settings.filter((setting) => !setting.spec).map(({ name }) => name);
          const [misnamed] = similarNames(spec.id, strays);
          const advice = misnamed === undefined ? "Add it." : `Rename ${quote(misnamed)} to that, or add it.`;
          const complaint = port?.path || spec.needsEdge ? "is not connected. Connect it." : `is missing. ${advice}`;
          report({
            at: port?.path ?? node.idAt,
            severity: spec.isLeftToUser ? "hint" : severityAt(scope, missingInput, node, spec),
            message: `The required input ${quote(spec.id)} of ${quote(node.id)} ${complaint}`,
            fixes() {
              const edit = { op: "set", node: nodeRef(scope, node), setting: spec.id } as const;
              const fix = misnamed === undefined ? unsafeFix : manualFix;
              return !spec.needsEdge && tryEdit(file, edit) ? [fix(`Add the input ${quote(spec.id)}`, [edit])] : [];
            },
          });
        }
      }
    }
  },
};
