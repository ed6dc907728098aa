import { type Fix, type Rule, unsafeFix } from "../../../contract/rule";
import type { Graph } from "../../../graph/model";
import { rewrite } from "../../../syntax/changes";
import { findSyntaxFault } from "../references/syntax-faults";
import { isIgnored, type Text, textsOf } from "../references/texts";
import { isExpression } from "../values";

export const brokenExpression: Rule = {
  id: "broken-expression",
  severity: "warning",
  docs: {
    summary: "The JavaScript in an n8n expression has a stray quote or an unbalanced bracket.",
    why: 'The node fails with "invalid syntax" when it reads the setting. The usual causes are an apostrophe in the name of a node, a line break in a string, and a `}}` that ends the expression early. The code is not parsed, so other faults pass.',
    fix: "Escape the quote, or balance the brackets. Write `} }` for two closing braces inside an expression.",
    evidence: "Runs of `Expression.getParameterValue` in n8n-workflow 2.44.1.",
  },
  example: {
    dialect: "n8n",
    diff: `
 { "nodes": [{ "name": "Fetch", "parameters": {
-  "url": "={{ encodeURI($json.link }}" } }] }
+  "url": "={{ encodeURI($json.link) }}" } }] }`,
  },
  checkNode({ graph }, node, report) {
    for (const each of textsOf(node)) {
      const fault = each.language === "template" && isExpression(each.text) ? findSyntaxFault(each.text) : undefined;
      if (!fault || isIgnored(node, each)) continue;
      report({
        at: { path: each.path, start: fault.offset, end: fault.offset + 1 },
        message: `n8n cannot evaluate this expression. ${fault.problem}`,
        fixes: () => escapingName(graph, each, fault.offset),
      });
    }
  },
};

/** Only where the stray quote is part of a node's name is it certain where the string was meant to end. */
function escapingName({ nodes }: Graph, { text, path }: Text, offset: number): Fix[] {
  const quote = text[offset]!;
  const start = text.lastIndexOf(quote, offset - 1) + 1;
  const meant = nodes.find(({ id }) => id.includes(quote) && text.startsWith(id + quote, start));
  if (!meant || (quote !== "'" && quote !== '"')) return [];
  const escaped = meant.id.replaceAll("\\", "\\\\").replaceAll(quote, `\\${quote}`);
  const uses = text.split(quote + meant.id + quote).join(quote + escaped + quote);
  return [unsafeFix("Escape the quote in the node's name", [rewrite({ path, start: 0, end: text.length }, uses)])];
}
