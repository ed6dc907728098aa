import type { Rule } from "../contract/rule";
import { scopesOf } from "../contract/scope";
import type { Port } from "../graph/model";
import { typesClash } from "../graph/wiring";
import { quote } from "../text/wording";
import { severityAt } from "./certainty";
import { removeEdgesFix } from "./rewiring";

export const typeMismatch: Rule = {
  id: "type-mismatch",
  severity: "warning",
  docs: {
    summary: "An edge joins ports whose types cannot be connected.",
    why: "The receiving node rejects the value. Most applications coerce values, so only certain mismatches are reported.",
    fix: "Connect an output of the right type, or remove the edge.",
    evidence:
      "ComfyUI's `execution.py`; TradingFlow's `weather-syntax.md`; the connection checks of Flowise's and Langflow's editors.",
  },
  example: {
    dialect: "weather",
    diff: `
 { "nodes": [
     { "id": "wallet", "type": "vault_node", "data": { "outputs": [{ "id": "vault" }] } },
     { "id": "trade", "type": "buy_node", "data": { "inputs": [{ "id": "vault" }, { "id": "slippery" }] } }],
   "edges": [{ "source": "wallet", "sourceHandle": "vault", "target": "trade",
-    "targetHandle": "slippery" }] }
+    "targetHandle": "vault" }] }`,
  },
  checkWiring(file, report) {
    for (const scope of scopesOf(file)) {
      for (const edge of scope.graph.edges) {
        const { source, target } = edge;
        const given = (edge.givenBy ?? [source.port]).find((port) => typesClash(port, target.port));
        if (!given || !target.port) continue;
        const way = given === source.port ? "" : `, which comes by way of ${quote(source.nodeId!)},`;
        // Then the clash is in what the ports hold, and their declared types would only confuse.
        const describe = given.type === target.port.type ? ({ id }: Port): string => quote(id) : withType;
        report({
          at: edge.path,
          severity:
            edge.inert && !scope.graph.idle.has(target.node) ? "warning" : severityAt(scope, typeMismatch, target.node),
          message: `The output ${describe(given)}${way} cannot feed the input ${describe(target.port)}. Connect another output.`,
          fixes: () => removeEdgesFix(scope, [edge]),
        });
      }
    }
  },
};

function withType({ id, type }: Port): string {
  return type === undefined ? quote(id) : `${quote(id)} of type ${quote(type)}`;
}
