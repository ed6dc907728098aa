import { manualFix, type Rule } from "../contract/rule";
import { quote } from "../text/wording";
import { set } from "../syntax/changes";
import { isEmpty } from "../syntax/value";

export const emptyInput: Rule = {
  id: "empty-input",
  severity: "warning",
  docs: {
    summary: "A required input is empty, and no edge feeds it.",
    why: "The node fails when it runs.",
    fix: "Give the input a value, or connect it.",
  },
  example: {
    dialect: "weather",
    diff: `
 { "nodes": [{ "id": "trade", "type": "buy_node", "data": {
-  "inputs": [{ "id": "buy_token", "value": "" }] } }] }
+  "inputs": [{ "id": "buy_token", "value": "APT" }] } }] }`,
  },
  check({ workflow }, report) {
    for (const graph of workflow.graphs) {
      for (const node of graph.nodes) {
        for (const { spec, blank, path, value, nameAt } of node.settings) {
          if (!blank || !spec?.required || node.inputs.some((port) => port.spec === spec && port.wired)) continue;
          report({
            at: value === undefined && nameAt ? nameAt : path,
            message: `The required input ${quote(spec.id)} of ${quote(node.id)} is empty. Give it a value, or connect it.`,
            fixes: () =>
              isEmpty(spec.default) ? [] : [manualFix("Use the default value", [set(path, spec.default!)])],
          });
        }
      }
    }
  },
};
