import { nodeRef } from "../../../contract/refs";
import { type Rule, unsafeFix } from "../../../contract/rule";
import type { Graph } from "../../../graph/model";
import { quote } from "../../../text/wording";
import { oncePer } from "../../../util/once";
import { isStandIn } from "../inputs";

export const leftoverStandIn: Rule = {
  id: "leftover-stand-in",
  severity: "warning",
  docs: {
    summary: "An input says `RECEIVING INPUT`, but no edge feeds it.",
    why: "The editor shows those words on a connected input. Left behind, they would reach the node as its value.",
    fix: "Connect the input again, or clear it and give it a value.",
    evidence: "Inferred: a helper in TradingFlow's linter knows the words, and its engine does not.",
  },
  example: {
    dialect: "weather",
    diff: `
 { "nodes": [{ "id": "trade", "type": "buy_node", "data": {
-  "inputs": [{ "id": "buy_token", "value": "RECEIVING INPUT" }] } }] }
+  "inputs": [{ "id": "buy_token", "value": "APT" }] } }] }`,
  },
  checkWiredNode({ file, graph }, node, report) {
    const { settings, inputs } = node;
    let fed: Set<string> | undefined;
    for (const { name, value, path } of settings) {
      if (!isStandIn(value) || handlesAstray(graph).has(name)) continue;
      if ((fed ??= new Set(inputs.filter((port) => graph.wired.has(port)).map(({ id }) => id))).has(name)) continue;
      report({
        at: path,
        message: `The input ${quote(name)} says RECEIVING INPUT, but no edge feeds it. Connect it, or give it a value.`,
        fixes: () => [
          unsafeFix("Clear RECEIVING INPUT, which leaves the input empty", [
            { op: "set", node: nodeRef({ file, graph }, node), setting: name, value: "" },
          ]),
        ],
      });
    }
  },
};

/** An edge that has gone astray may be the one meant for the input, and is what to mend. */
const handlesAstray = oncePer(
  ({ edges }: Graph) => new Set(edges.filter(({ target }) => !target.node).map(({ target }) => target.handle)),
);
