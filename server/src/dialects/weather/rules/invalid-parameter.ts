import { manualFix, type Rule } from "../../../contract/rule";
import { replace } from "../../../syntax/changes";
import type { JsonPath } from "../../../syntax/path";
import { asObject, mapObjects, type MaybeJson } from "../../../syntax/value";
import { quote } from "../../../text/wording";

const RANGES = new Map<MaybeJson, [min: number, max: number]>([
  ["temperature", [0, 2]],
  ["max_tokens", [1, 4000]],
  ["top_p", [0, 1]],
  ["frequency_penalty", [-2, 2]],
  ["presence_penalty", [-2, 2]],
]);

export const invalidParameter: Rule = {
  id: "invalid-parameter",
  severity: "warning",
  docs: {
    summary: "A sampling setting among an AI node's `parameters` is out of range.",
    why: "The model's provider rejects it, or it is clamped.",
    fix: "Use a value within the range.",
    evidence: "TradingFlow's documentation of its AI node, and its engine at commit ace607a.",
  },
  example: {
    dialect: "weather",
    diff: `
 { "nodes": [{ "id": "model", "type": "ai_model_node", "data": {
-  "inputs": [{ "id": "parameters", "value": [{ "name": "temperature", "value": 7 }] }] } }] }
+  "inputs": [{ "id": "parameters", "value": [{ "name": "temperature", "value": 0.7 }] }] } }] }`,
  },
  checkNode(_scope, { type, settings }, report) {
    const parameters = type === "ai_model_node" ? settings.find(({ name }) => name === "parameters") : undefined;
    for (const { name, value, at } of parameters ? entriesOf(parameters.value, parameters.path) : []) {
      const [min, max] = RANGES.get(name) ?? [-Infinity, Infinity];
      const number = typeof value === "number" ? value : typeof value === "string" ? Number.parseFloat(value) : NaN;
      if (!(number < min || number > max)) continue;
      const nearest = number < min ? min : max;
      report({
        at,
        message: `The parameter ${quote(name as string)} must be between ${min} and ${max}. Correct it.`,
        fixes: () => [
          manualFix(`Change to ${nearest}`, [replace(at, typeof value === "string" ? String(nearest) : nearest)]),
        ],
      });
    }
  },
};

/** Parameters come as a list of `{name, value}` or as an object. */
function entriesOf(parameters: MaybeJson, path: JsonPath): { name: MaybeJson; value: MaybeJson; at: JsonPath }[] {
  return [
    ...mapObjects(parameters, path, ({ name, id, value }, at) => ({ name: name ?? id, value, at: [...at, "value"] })),
    ...Object.entries(asObject(parameters)).map(([name, value]) => ({ name, value, at: [...path, name] })),
  ];
}
