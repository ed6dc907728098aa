import { type Rule, unsafeFix } from "../../../contract/rule";
import { replace } from "../../../syntax/changes";
import { quote } from "../../../text/wording";
import { typeOfNode } from "../read";

export const retiredNodeType: Rule = {
  id: "retired-node-type",
  severity: "warning",
  docs: {
    summary: "A node's type has been withdrawn.",
    why: "TradingFlow's linter rejects it, and the engine no longer loads most such types.",
    fix: "Move to the successor that the message names. Where the ports are the same, changing `type` is enough.",
    evidence: "Commit 699aee0 of TradingFlow's linter, which withdrew them.",
  },
  example: {
    dialect: "weather",
    diff: `
 { "nodes": [{ "id": "price",
-  "type": "binance_price_node" }] }
+  "type": "price_node" }] }`,
  },
  checkNode(_scope, node, report) {
    const retirement = typeOfNode(node)?.retirement;
    if (!retirement) return;
    const { renameTo, advice } = retirement;
    report({
      at: node.typePath!,
      message: `The type ${quote(node.type!)} is retired. ${advice}`,
      fixes: () => (renameTo ? [unsafeFix(`Change to ${quote(renameTo)}`, [replace(node.typePath!, renameTo)])] : []),
    });
  },
};
