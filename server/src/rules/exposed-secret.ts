import { manualFix, type Rule } from "../contract/rule";
import { findSecrets } from "../contract/secrets";
import { type Change, rewrite } from "../syntax/changes";
import type { Span } from "../syntax/text-edits";

export const exposedSecret: Rule = {
  id: "exposed-secret",
  severity: "warning",
  survivesSyntaxErrors: true,
  docs: {
    summary: "The file holds a password, token or key.",
    why: "Whoever can read the file or its git history can use it. Secret inputs are reported, and text anywhere that has the shape of a well-known key. Placeholders and variable names are not. The value is never printed.",
    fix: "Keep the secret somewhere else, blank it here, and replace it if it was ever committed. Conversion and `--fix` leave it, since the file may hold the only copy.",
    evidence:
      "Exports leave secrets in: RAGFlow's `web/src/pages/agent/utils/clear-sensitive-fields.ts`, and Flowise's `ui/src/utils/genericHelper.js`.",
  },
  example: {
    dialect: "weather",
    diff: `
 { "nodes": [{ "id": "feed", "type": "rss_listener_node", "data": {
-  "inputs": [{ "id": "token", "value": "correct horse" }] } }] }
+  "inputs": [{ "id": "token", "value": "" }] } }] }`,
  },
  checkGraph(file, report) {
    const secrets = findSecrets(file);
    const textOf = ({ start, end }: Span): string => file.document.text.slice(start, end);
    for (const { at, span, kind, inValue } of secrets) {
      // Formats that keep two copies of a setting must not be left with one.
      const blanking = (): Change[] =>
        secrets
          .filter((each) => each.inValue && textOf(each.span) === textOf(span))
          .map((copy) => rewrite(copy.at, ""));
      report({
        at,
        span,
        message: `This looks like ${kind}. Take it out before sharing the file, and replace it if it was ever committed.`,
        fixes: () => (inValue ? [manualFix("Blank the secret", blanking)] : []),
      });
    }
  },
};
