import { manualFix, type Rule } from "../contract/rule";
import { certainSecrets, isInValue } from "../contract/secrets";
import { type Change, rewrite } from "../syntax/changes";
import { groupBy } from "../util/collections";

export const exposedSecret: Rule = {
  id: "exposed-secret",
  severity: "warning",
  survivesSyntaxErrors: true,
  docs: {
    summary: "The file holds a password, token or key.",
    why: "Whoever can read the file or its git history can use it. Secret inputs are reported, values whose name gives them away, in settings, headers, addresses and code, and text anywhere that has the shape of a well-known key. Placeholders, variables and hashes are not. The value is never printed.",
    fix: "Keep the secret somewhere else, blank it here, and replace it if it was ever committed. `flowsift scrub` blanks them all. Conversion and `--fix` leave it, since the file may hold the only copy.",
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
    // Formats that keep two copies of a setting must not be left with one.
    for (const alike of groupBy(certainSecrets(file), ({ text }) => text).values()) {
      const blanking = (): Change[] => alike.filter(isInValue).map(({ at }) => rewrite(at, ""));
      for (const secret of alike) {
        report({
          at: secret.at,
          span: secret.unread,
          message: `This looks like ${secret.kind}. Take it out before sharing the file, and replace it if it was ever committed.`,
          fixes: () => (isInValue(secret) ? [manualFix("Blank the secret", blanking)] : []),
        });
      }
    }
  },
};
