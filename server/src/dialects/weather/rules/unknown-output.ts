import { type Rule, suggestionFixes } from "../../../contract/rule";
import { asObject } from "../../../syntax/value";
import { similarNames } from "../../../text/names";
import { didYouMean, quote, quoteList } from "../../../text/wording";
import { dynamicPorts } from "../inputs";
import { renamePort } from "../port-renaming";
import { typeOfNode } from "../read";

export const unknownOutput: Rule = {
  id: "unknown-output",
  severity: "warning",
  docs: {
    summary: "A node has an output that its type does not declare.",
    why: "The engine never sends anything on it, so the nodes that it feeds wait in vain. A code node's `output_handles` declare further outputs.",
    fix: "Use the name that was meant. The port is renamed together with its edges.",
    evidence: "TradingFlow's linter 0.4.6, `unknown-output`, and its engine's `nodes/node_base.py`.",
  },
  example: {
    dialect: "weather",
    diff: `
 { "nodes": [{ "id": "feed", "type": "x_listener_node", "data": {
-  "outputs": [{ "id": "latest_tweet" }] } }] }
+  "outputs": [{ "id": "latest_tweets" }] } }] }`,
  },
  checkNode({ file }, node, report) {
    const type = typeOfNode(node);
    if (!type || type.anyOutputs) return;
    for (const port of node.outputs) {
      if (port.spec || !port.idPath || type.retiredOutputs?.has(port.id)) continue;
      const data = asObject(file.document.valueAt([...node.path, "data"]));
      if (dynamicPorts(node.type, data)?.outputs.includes(port.id)) continue;
      const names = type.outputs.map(({ id }) => id);
      const similar = similarNames(port.id, names);
      const advice = didYouMean(similar[0], names.length > 0 ? `Use ${quoteList(names)}.` : "Remove it.");
      report({
        at: port.idPath,
        message: `${quote(type.name)} has no output ${quote(port.id)}.${advice}`,
        fixes: () => suggestionFixes(similar, (id) => renamePort(file, node, "source", port, id)),
      });
    }
  },
};
