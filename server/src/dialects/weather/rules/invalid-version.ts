import { type Rule, unsafeFix } from "../../../contract/rule";
import { replace } from "../../../syntax/changes";
import type { MaybeJson } from "../../../syntax/value";
import { quote } from "../../../text/wording";
import { versionOf } from "../versions";

export const invalidVersion: Rule = {
  id: "invalid-version",
  severity: "error",
  docs: {
    summary: "A node's `version` is not in an accepted form.",
    why: "TradingFlow's linter rejects it. The forms are `1.2.3`, with an optional `-pre` and `+build`; `latest` and `latest-beta`; and `1.2.3` after one of `^ ~ > >= < <=`.",
    fix: "Write all three numbers as a string, or `latest`.",
    evidence: "TradingFlow's linter 0.4.6, `invalid-version-syntax`.",
  },
  example: {
    dialect: "weather",
    diff: `
 { "nodes": [{ "id": "trade",
-  "version": "1.2" }] }
+  "version": "1.2.0" }] }`,
  },
  checkNode({ file }, node, report) {
    const { path, value, standing } = versionOf(file, node);
    if (standing !== "invalid") return;
    const meant = completed(value) ?? "latest";
    report({
      at: path,
      message: `This is not a valid version. Write it like "1.2.3", "^1.2.3" or "latest".`,
      fixes: () => [unsafeFix(`Change to ${quote(meant)}`, [replace(path, meant)])],
    });
  },
};

function completed(value: MaybeJson): string | undefined {
  const text = typeof value === "string" || typeof value === "number" ? String(value) : "";
  const match = /^([\^~]|[<>]=?)?v?(\d{1,9})(?:\.(\d{1,9}))?(?:\.(\d{1,9}))?$/.exec(text);
  return match ? `${match[1] ?? ""}${match[2]}.${match[3] ?? 0}.${match[4] ?? 0}` : undefined;
}
