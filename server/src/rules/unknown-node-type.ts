import { levelOf, manualFix, type Rule } from "../contract/rule";
import { replace } from "../syntax/changes";
import { isTypo, suggester } from "../text/names";
import { didYouMean, quote } from "../text/wording";

export const unknownNodeType: Rule = {
  id: "unknown-node-type",
  severity: "warning",
  docs: {
    summary: "A node's type is not in the catalogue.",
    why: "It is misspelt, or the application needs a node that it may not have. Weather's set of types is open, so declare your own under `nodeTypes` in `flowsift.json`. For ComfyUI, Flowise, Langflow and n8n, give a dump of your server's types as a [catalogue](configuration.md#catalogues). Without one, only a slip for a built-in type is a warning. FlowDrop's types are the files beside a workflow in Drupal's configuration (R9).",
    fix: "Use the type that was meant, or make the type known.",
    evidence: "TradingFlow's linter 0.4.6, `invalid-node-type`; ComfyUI's `execution.py`.",
  },
  example: {
    dialect: "weather",
    diff: `
 { "nodes": [{ "id": "trade",
-  "type": "buynode" }] }
+  "type": "buy_node" }] }`,
  },
  checkWiring(file, report) {
    const { catalogue } = file.workflow;
    if (!catalogue) return;
    const suggest = suggester();
    for (const { nodes, idle } of file.workflow.graphs) {
      for (const node of nodes) {
        const { type, typePath, definition, role, subgraphId, isFromExtension } = node;
        if (type === undefined || !typePath || role !== "step" || subgraphId !== undefined) continue;
        const { builtInFor, isPartial } = catalogue;
        const isKnown = definition?.origin === "file" ? catalogue.get(type) : (definition ?? catalogue.get(type));
        if (isKnown || (builtInFor && isFromExtension) || catalogue.covers?.(type) === false) continue;
        const similar = (catalogue.similarTo?.(type) ?? suggest(type, catalogue)).filter(
          (name) => !catalogue.get(name)?.retired && (!(builtInFor || isPartial) || isTypo(type, name)),
        );
        if (isPartial && similar.length === 0) continue;
        const problem = builtInFor ? `is not a node type of ${builtInFor}` : "is not a known node type";
        const advice = `${didYouMean(similar[0], "Install what provides it, or correct the name.")} To make a type known, see \`flowsift explain unknown-node-type\`.`;
        const doubt = builtInFor ? (similar.length > 0 ? "warning" : "info") : undefined;
        report({
          at: typePath,
          severity: doubt ?? (idle.has(node) && levelOf(file, unknownNodeType) === "error" ? "warning" : undefined),
          message: `${quote(type)} ${problem}.${advice}`,
          // The set is open, so it may be a real type with a name like another's.
          fixes: () => similar.map((name) => manualFix(`Change to ${quote(name)}`, [replace(typePath, name)])),
        });
      }
    }
  },
};
