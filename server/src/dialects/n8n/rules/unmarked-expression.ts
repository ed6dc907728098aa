import { manualFix, type Rule, unsafeFix } from "../../../contract/rule";
import { rewrite } from "../../../syntax/changes";
import { quote } from "../../../text/wording";
import { namesIn } from "../references/names";
import { isIgnored, textsOf } from "../references/texts";

/** Braces that begin with, or soon use, one of n8n's own variables. Other template languages have braces too. */
const EXPRESSION =
  /\{\{[^{}$]{0,80}\$(?:\(|(?:json|node|input|items?|binary|now|today|env|vars|execution|workflow|fromAI|if)\b)/;

/** Longer text, or text of several lines, is likely a prompt, which may quote the syntax on purpose. */
const MAX_VALUE_LENGTH = 200;

export const unmarkedExpression: Rule = {
  id: "unmarked-expression",
  severity: "warning",
  docs: {
    summary: "An n8n setting holds `{{ $… }}` but does not begin with `=`.",
    why: "Only a value that begins with `=` is an expression, so the braces are sent as they are written. Code, SQL and HTML that the node fills in itself are not reported. In prose it is a hint, since a prompt may quote the syntax.",
    fix: "Put `=` first.",
    evidence: "`isExpression` in n8n-workflow 2.44.1; the uses of `getResolvables` in n8n-nodes-base 2.41.2.",
  },
  example: {
    dialect: "n8n",
    diff: `
 { "nodes": [{ "name": "Fetch", "parameters": {
-  "url": "https://example.com/{{ $json.id }}" } }] }
+  "url": "=https://example.com/{{ $json.id }}" } }] }`,
  },
  checkNode({ graph }, node, report) {
    for (const each of textsOf(node)) {
      const { text, path, language } = each;
      const start = language === "plain" ? text.search(EXPRESSION) : -1;
      if (start === -1 || isIgnored(node, each) || String(path.at(-1)).startsWith("cachedResult")) continue;
      const isProse =
        (text.length > MAX_VALUE_LENGTH || /\S\s+\S+\s+\S+\s+\S/.test(text.slice(0, start))) && !/^\s*[{[]/.test(text);
      const stray = /^\s+=/.exec(text)?.[0].length ?? 0;
      const name = quote(String(path.findLast((step) => typeof step === "string")));
      report({
        at: { path, start, end: start + 2 },
        severity: isProse ? "hint" : undefined,
        message: `${name} does not begin with "=", so n8n uses these braces as plain text. Put "=" first to make it an expression.`,
        // A dead name would turn wrong text into a failed run.
        fixes: () =>
          namesIn(each).some((written) => !graph.nodesById.has(written.name))
            ? []
            : [(isProse ? manualFix : unsafeFix)('Begin with "="', [rewrite({ path, start: 0, end: stray }, "=")])],
      });
    }
  },
};
