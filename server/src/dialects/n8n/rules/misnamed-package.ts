import { manualFix, type Rule, unsafeFix } from "../../../contract/rule";
import { scopesOf } from "../../../contract/scope";
import { replace } from "../../../syntax/changes";
import { didYouMean, quote } from "../../../text/wording";
import { packageOf, withPackageMeant } from "../type-names";

export const misnamedPackage: Rule = {
  id: "misnamed-package",
  severity: "error",
  docs: {
    summary: "An n8n node's type lacks its package, or has a short form of it.",
    why: "n8n looks for the package before the dot, finds none, and cannot run the workflow. No catalogue is needed to tell.",
    fix: "Begin the type with `n8n-nodes-base.`, `@n8n/n8n-nodes-langchain.` or the name of a community package.",
    evidence: "`getNode` in `load-nodes-and-credentials.ts` of n8n 2.41.3.",
  },
  example: {
    dialect: "n8n",
    diff: `
 { "nodes": [{ "name": "Fetch",
-  "type": "nodes-base.httpRequest" }] }
+  "type": "n8n-nodes-base.httpRequest" }] }`,
  },
  checkWiring(file, report) {
    for (const { graph } of scopesOf(file)) {
      for (const node of graph.nodes) {
        const { type, typePath } = node;
        const meant = type && withPackageMeant(type);
        if (!meant) continue;
        const named = packageOf(type);
        report({
          at: typePath!,
          severity: graph.idle.has(node) ? "warning" : undefined,
          message: `${named ? `n8n has no package ${quote(named)}` : `The type ${quote(type)} names no package`}.${didYouMean(meant)}`,
          fixes: () => [(named ? unsafeFix : manualFix)(`Change to ${quote(meant)}`, [replace(typePath!, meant)])],
        });
      }
    }
  },
};
