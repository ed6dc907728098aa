import { type Rule, unsafeFix } from "../../../contract/rule";
import { set } from "../../../syntax/changes";
import { quote } from "../../../text/wording";
import { versionOf } from "../versions";

export const missingVersion: Rule = {
  id: "missing-version",
  severity: "warning",
  docs: {
    summary: "A node has no `version`.",
    why: "TradingFlow's linter warns of it, since nothing records which version of the type the flow was written for.",
    fix: 'Add `"version": "latest"`, or pin a version.',
    evidence: "TradingFlow's linter 0.4.6, `missing-node-version`.",
  },
  example: {
    dialect: "weather",
    diff: `
 { "nodes": [{ "id": "trade",
+  "version": "latest",
   "type": "buy_node" }] }`,
  },
  checkNode({ file }, node, report) {
    const { path, standing } = versionOf(file, node);
    if (standing !== "missing") return;
    report({
      at: node.idAt,
      message: `Node ${quote(node.id)} has no version. Add "version": "latest", or pin one.`,
      fixes: () => [unsafeFix('Add "version": "latest"', [set(path, "latest", "data")])],
    });
  },
};
