import { manualFix } from "../../../contract/rule";
import { replace } from "../../../syntax/changes";
import { quote } from "../../../text/wording";
import { configNameOf, PREFIXES } from "../drupal/site";
import type { FlowdropRule } from "../model";

export const misnamedFile: FlowdropRule = {
  id: "misnamed-file",
  severity: "error",
  docs: {
    summary: "The `id` of a FlowDrop workflow is not the one in the name of its Drupal configuration file.",
    why: "Drupal finds configuration by the file's name and saves it under the `id`, so the workflow ends up under another name, or takes the place of the one that has it.",
    fix: "Rename the file, or change the `id`.",
    evidence: "Drupal's `ConfigEntityBase.php`, `getConfigDependencyName`. Not confirmed on a running site.",
  },
  example: {
    dialect: "flowdrop",
    fileName: "flowdrop_workflow.flowdrop_workflow.digest.yml",
    diff: `
 {
-  "id": "weekly_digest",
+  "id": "digest",
   "nodes": [] }`,
  },
  checkGraph({ document, options }, report) {
    const named = configNameOf(options)?.slice(PREFIXES.workflow.length);
    const id = document.valueAt(["id"]);
    if (named === undefined || typeof id !== "string" || id === named) return;
    report({
      at: ["id"],
      message: `The file is named for the workflow ${quote(named)}, but the id is ${quote(id)}. Rename the file, or change the id.`,
      fixes: () => [manualFix(`Change the id to ${quote(named)}`, [replace(["id"], named)])],
    });
  },
};
