import type { Rule } from "../../../contract/rule";
import { quote } from "../../../text/wording";
import { versionOf } from "../versions";

export const prereleaseVersion: Rule = {
  id: "prerelease-version",
  severity: "warning",
  docs: {
    summary: "A node is pinned to a prerelease.",
    why: "It may change or be withdrawn, which matters in a flow that trades.",
    fix: "Pin a released version.",
    evidence: "TradingFlow's linter 0.4.6, `prerelease-version`.",
  },
  example: {
    dialect: "weather",
    diff: `
 { "nodes": [{ "id": "trade",
-  "version": "1.2.0-beta" }] }
+  "version": "1.2.0" }] }`,
  },
  checkNode({ file }, node, report) {
    const { path, standing } = versionOf(file, node);
    if (standing !== "prerelease") return;
    report({ at: path, message: `Node ${quote(node.id)} is pinned to a prerelease. Pin a released version.` });
  },
};
