import { manualFix, type Rule } from "../contract/rule";
import type { Graph, GraphNode, Setting } from "../graph/model";
import { type Change, rewrite } from "../syntax/changes";
import { similarNames } from "../text/names";
import { didYouMean, quote } from "../text/wording";

export const unknownInput: Rule = {
  id: "unknown-input",
  severity: "warning",
  docs: {
    summary: "A node has an input that its type does not declare.",
    why: "The value is ignored, so a misspelt name silently leaves the real input at its default (FlowDrop R6.c).",
    fix: "Use the name that was meant, or remove the input.",
    evidence: "FlowDrop's specification, R6.c; TradingFlow's linter 0.4.6, `unknown-input`.",
  },
  example: {
    dialect: "weather",
    diff: `
 { "nodes": [{ "id": "trade", "type": "buy_node", "data": {
-  "inputs": [{ "id": "buy_tokn", "value": "APT" }] } }] }
+  "inputs": [{ "id": "buy_token", "value": "APT" }] } }] }`,
  },
  checkNode({ graph }, node, report) {
    const { settings, definition } = node;
    let unused: string[] | undefined;
    for (const setting of settings) {
      if (!setting.undeclared || !definition) continue;
      unused ??= definition.inputs.map(({ id }) => id).filter((id) => !settings.some(({ name }) => name === id));
      const similar = similarNames(setting.name, unused);
      const advice = didYouMean(similar[0], "Its value is ignored: correct the name, or remove it.");
      report({
        at: setting.nameAt ?? { path: setting.path, part: "key" },
        message: `${quote(definition.name)} has no input ${quote(setting.name)}.${advice}`,
        fixes: () =>
          similar.map((meant) => manualFix(`Change to ${quote(meant)}`, () => renaming(graph, node, setting, meant))),
      });
    }
  },
};

function renaming({ edges }: Graph, node: GraphNode, { name, nameAt, path }: Setting, meant: string): Change[] {
  if (!nameAt) return [rewrite({ path, part: "key" }, meant)];
  // An input with an entry of its own is also a port, which edges name.
  const wires = edges.filter(({ target }) => target.node === node && target.port?.id === name);
  return [nameAt, ...wires.map(({ target }) => ({ path: target.handlePath! }))].map((at) => rewrite(at, meant));
}
