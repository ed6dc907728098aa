import { type Rule, unsafeFix } from "../../../contract/rule";
import { SIDES } from "../../../graph/model";
import { replace } from "../../../syntax/changes";
import { asObject } from "../../../syntax/value";
import { quote } from "../../../text/wording";
import { HANDLE_SUFFIX } from "../read";

export const handleSuffix: Rule = {
  id: "handle-suffix",
  severity: "warning",
  docs: {
    summary: "An edge's handle ends in `-handle`.",
    why: "That is the editor's internal spelling. TradingFlow's linter tolerates it, but the engine routes by the exact port id. A `_handle` ending, as in `error_handle`, is part of the id.",
    fix: "Write the port's id alone.",
    evidence: "TradingFlow's `weather-syntax.md`, and its engine's `nodes/node_base.py`.",
  },
  example: {
    dialect: "weather",
    diff: `
 { "nodes": [{ "id": "feed", "data": { "outputs": [{ "id": "latest_tweets" }] } }, { "id": "model" }],
-  "edges": [{ "source": "feed", "sourceHandle": "latest_tweets-handle", "target": "model" }] }
+  "edges": [{ "source": "feed", "sourceHandle": "latest_tweets", "target": "model" }] }`,
  },
  checkWiring({ workflow, document }, report) {
    for (const edge of workflow.graphs[0]!.edges) {
      const object = asObject(document.valueAt(edge.path));
      for (const side of SIDES) {
        const { port, handlePath } = edge[side];
        if (!port || !handlePath || object[handlePath.at(-1)!] !== port.id + HANDLE_SUFFIX) continue;
        report({
          at: handlePath,
          message: `The engine does not expect the "${HANDLE_SUFFIX}" suffix. Write ${quote(port.id)}.`,
          fixes: () => [unsafeFix(`Change to ${quote(port.id)}`, [replace(handlePath, port.id)])],
        });
      }
    }
  },
};
