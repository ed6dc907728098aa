import { manualFix, type Rule, safeFix } from "../contract/rule";
import { removeShadowed } from "../syntax/changes";
import { quote } from "../text/wording";

export const duplicateKey: Rule = {
  id: "duplicate-key",
  severity: "warning",
  docs: {
    summary: "An object has the same key twice.",
    why: "Applications read the last one and ignore the rest, while a reviewer is likely to read the first.",
    fix: "Remove the ignored member. That is safe when both values are the same.",
    evidence: "`JSON.parse`, Python's `json` and PyYAML all keep the last.",
  },
  example: {
    dialect: "weather",
    diff: `
 { "nodes": [{ "id": "trade",
-  "type": "buy_node",
   "type": "sell_node" }] }`,
  },
  checkGraph({ document }, report) {
    for (const { path, shadowed, winner, identical } of document.duplicateKeys) {
      const key = quote(String(path.at(-1)));
      report({
        at: path,
        span: shadowed,
        message: `This ${key} is ignored, because the same key comes again in this object. Remove one of them.`,
        related: [{ at: path, span: winner, message: "This is the one that is read." }],
        fixes: () => [(identical ? safeFix : manualFix)(`Remove the ignored ${key}`, [removeShadowed(path)])],
      });
    }
  },
};
