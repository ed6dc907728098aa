import type { Rule } from "../../../contract/rule";
import { portsOn, SIDES } from "../../../graph/model";
import { quote } from "../../../text/wording";
import { renamePort } from "../port-renaming";
import { typeOfNode } from "../read";

export const retiredPort: Rule = {
  id: "retired-port",
  severity: "warning",
  docs: {
    summary: "A node has a port that its type has renamed or dropped.",
    why: "The engine ignores it. A trade with `order_type` or `limited_price` is made at the market price.",
    fix: "Use the replacement that the message names. A renamed port is changed together with its edges.",
    evidence: "The nodes of TradingFlow's engine, at commit ace607a.",
  },
  example: {
    dialect: "weather",
    diff: `
 { "nodes": [{ "id": "trade", "type": "buy_node", "data": {
-  "inputs": [{ "id": "buy_token" }, { "id": "limited_price", "value": 4.2 }] } }] }
+  "inputs": [{ "id": "buy_token" }] } }] }`,
  },
  checkNode({ file }, node, report) {
    for (const side of SIDES) {
      const retired = typeOfNode(node)?.[side === "source" ? "retiredOutputs" : "retiredInputs"];
      for (const port of retired ? portsOn(node, side) : []) {
        const { renameTo, advice } = retired?.get(port.id) ?? {};
        if (advice === undefined || !port.idPath) continue;
        report({
          at: port.idPath,
          message: `The ${side === "source" ? "output" : "input"} ${quote(port.id)} is retired. ${advice}`,
          fixes: () => (renameTo === undefined ? [] : [renamePort(file, node, side, port, renameTo) ?? []].flat()),
        });
      }
    }
  },
};
