import { manualFix, type Report, type Rule } from "../../../contract/rule";
import { isFed } from "../../../graph/wiring";
import { replace } from "../../../syntax/changes";
import type { JsonPath } from "../../../syntax/path";
import { isObject, type MaybeJson } from "../../../syntax/value";
import { similarNames } from "../../../text/names";
import { didYouMean, quote } from "../../../text/wording";
import { AMOUNT, PERCENTAGE } from "../types-trade";

const PERCENT_OF_HOLDINGS = ["from_percent", "percentage", "spend_percent", "sell_percent"];
const MODES = [
  ...PERCENT_OF_HOLDINGS,
  ...["from_fixed", "number", "spend_fixed", "sell_fixed"],
  ...["to_fixed", "buy_fixed", "receive_fixed"],
  ...["to_percent", "buy_percent", "receive_percent"],
];

export const invalidAmount: Rule = {
  id: "invalid-amount",
  severity: "warning",
  docs: {
    summary: "A trade's amount is not above zero, spends over 100 percent, or has an unknown mode.",
    why: "The engine refuses the first two. It takes an unknown mode as a fixed sum, so a misspelt percentage would spend that many tokens.",
    fix: "Correct the amount or the mode. Nothing here is changed for you.",
    evidence: "The trade nodes of TradingFlow's engine, at commit ace607a.",
  },
  example: {
    dialect: "weather",
    diff: `
 { "nodes": [{ "id": "trade", "type": "buy_node", "data": {
-  "inputs": [{ "id": "amount_in_human_readable", "value": { "mode": "spend_precent", "value": 25 } }] } }] }
+  "inputs": [{ "id": "amount_in_human_readable", "value": { "mode": "spend_percent", "value": 25 } }] } }] }`,
  },
  checkWiredNode({ graph }, node, report) {
    for (const { spec, value, path, blank, opaque } of node.settings) {
      if (spec?.id !== AMOUNT && spec?.id !== PERCENTAGE) continue;
      if (blank || opaque || isFed(graph, node, spec)) continue;
      if (isObject(value)) checkSwitch(value.mode, value.value, path, report);
      else if (spec.id === AMOUNT || (typeof value !== "object" && !Number.isNaN(Number(value))))
        checkNumber(value, spec.id === PERCENTAGE, path, report);
    }
  },
};

function checkSwitch(mode: MaybeJson, amount: MaybeJson, path: JsonPath, report: Report): void {
  if (typeof mode === "string" && !MODES.includes(mode)) {
    const at = [...path, "mode"];
    const similar = similarNames(mode, MODES);
    report({
      at,
      message: `${quote(mode)} is not a mode, so the engine would spend the value as a fixed sum.${didYouMean(similar[0], "Correct it.")}`,
      fixes: () => similar.map((name) => manualFix(`Change to ${quote(name)}`, [replace(at, name)])),
    });
  }
  checkNumber(amount, PERCENT_OF_HOLDINGS.includes(mode as string), [...path, "value"], report);
}

function checkNumber(value: MaybeJson, isPercentage: boolean, at: JsonPath, report: Report): void {
  const amount = typeof value === "string" || typeof value === "number" ? Number(value) : NaN;
  if (Number.isNaN(amount))
    report({ at, message: "The amount is not a number. Write digits only, with a dot for decimals." });
  else if (amount <= 0) report({ at, message: "The amount must be above 0. Correct it." });
  else if (isPercentage && amount > 100)
    report({ at, message: "A percentage to spend must be at most 100. Correct it." });
}
