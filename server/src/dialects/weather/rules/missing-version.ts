import { quote } from "../../../text/wording";
import { set } from "../../../syntax/changes";
import { type Rule, unsafeFix } from "../../../contract/rule";
import { doubtfulVersions } from "../versions";

export const missingVersion: Rule = {
  id: "missing-version",
  severity: "warning",
  docs: {
    summary: "A node has no `version`.",
    why: "TradingFlow's linter warns of it, since nothing records which version of the type the flow was written for.",
    fix: 'Add `"version": "latest"`, or pin a version.',
  },
  example: {
    dialect: "weather",
    diff: `
 { "nodes": [{ "id": "trade",
+  "version": "latest",
   "type": "buy_node" }] }`,
  },
  check(file, report) {
    for (const { node, path, standing } of doubtfulVersions(file)) {
      if (standing !== "missing") continue;
      report({
        at: node.idAt,
        message: `Node ${quote(node.id)} has no version. Add "version": "latest", or pin one.`,
        fixes: () => [unsafeFix('Add "version": "latest"', [set(path, "latest", "data")])],
      });
    }
  },
};
