import { contentStart } from "../../../syntax/lines";
import { configNameOf } from "../drupal/site";
import type { FlowdropRule } from "../model";

export const byteOrderMark: FlowdropRule = {
  id: "byte-order-mark",
  severity: "warning",
  docs: {
    summary: "A file of Drupal configuration begins with a byte order mark.",
    why: "Drupal's YAML library takes the mark as a part of the first key. That is usually `uuid`, without which an import deletes the workflow and makes it anew.",
    fix: "Save the file as UTF-8 without the mark.",
    evidence: "A run of Symfony's YAML component 5.4; Drupal's `StorageComparer.php`.",
  },
  example: {
    dialect: "flowdrop",
    fileName: "flowdrop_workflow.flowdrop_workflow.digest.yml",
    diff: `
-\uFEFF{ "id": "digest", "nodes": [] }
+{ "id": "digest", "nodes": [] }`,
  },
  checkGraph({ document, options }, report) {
    const [first] = document.keysAt([]);
    if (first === undefined || contentStart(document.text) === 0 || configNameOf(options) === undefined) return;
    report({
      at: { path: [first], part: "key" },
      message:
        "Drupal reads the byte order mark before this key as a part of it, so the value is lost. Save the file without the mark.",
    });
  },
};
