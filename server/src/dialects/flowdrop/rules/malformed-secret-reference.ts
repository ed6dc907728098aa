import { unsafeFix } from "../../../contract/rule";
import { rewrite } from "../../../syntax/changes";
import { forEachString } from "../../../syntax/value";
import type { FlowdropRule } from "../model";

const WITHOUT_DOLLAR = /(?<!\$)\{\{\s{0,20}secrets\.\w{0,200}/g;

export const malformedSecretReference: FlowdropRule = {
  id: "malformed-secret-reference",
  severity: "warning",
  docs: {
    summary: "A FlowDrop setting refers to a secret without the leading `$`.",
    why: "Only `${{ secrets.NAME }}` is replaced by the secret. Without the `$`, the node gets the text as it stands (R6.l).",
    fix: "Add the `$`.",
    evidence: "FlowDrop Workflow Specification 1.0-draft, R6.l.",
  },
  example: {
    dialect: "flowdrop",
    diff: `
 { "nodes": [{ "id": "http_request.1", "data": { "config": {
-  "authorization": "Bearer {{ secrets.CRM }}"
+  "authorization": "Bearer \${{ secrets.CRM }}"
 } } }] }`,
  },
  checkNode(_scope, { settings }, report) {
    for (const setting of settings) {
      forEachString(setting.value, setting.path, (text, path) => {
        if (!text.includes("secrets.")) return;
        for (const { index: start, 0: found } of text.matchAll(WITHOUT_DOLLAR)) {
          report({
            at: { path, start, end: start + found.length },
            message: 'Without a "$" before it, this stays as text. Write "${{ secrets.NAME }}".',
            fixes: () => [unsafeFix('Add the "$"', [rewrite({ path, start, end: start }, "$")])],
          });
        }
      });
    }
  },
};
