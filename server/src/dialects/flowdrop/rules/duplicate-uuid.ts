import { manualFix } from "../../../contract/rule";
import { replace } from "../../../syntax/changes";
import { quote } from "../../../text/wording";
import { makeRandom, randomUuid } from "../../../util/random";
import { configNameOf, PREFIXES } from "../drupal/site";
import type { FlowdropRule } from "../model";

export const duplicateUuid: FlowdropRule = {
  id: "duplicate-uuid",
  severity: "error",
  docs: {
    summary: "Two FlowDrop workflows in one folder of Drupal configuration have the same `uuid`.",
    why: "Drupal refuses to save the second. It happens when a file is copied to start a new workflow.",
    fix: "Give the copy a new `uuid`. The original must keep its own, or Drupal deletes it and makes it anew.",
    evidence: "Drupal's `ConfigEntityBase.php`, `preSave`.",
  },
  example: {
    dialect: "flowdrop",
    fileName: "flowdrop_workflow.flowdrop_workflow.copy.yml",
    siblings: {
      names: () => ["flowdrop_workflow.flowdrop_workflow.original.yml"],
      read: () => "uuid: 0b1f6c52-7d3e-4a90-8c11-5e2f9a7b3d64\n",
    },
    diff: `
 {
-  "uuid": "0b1f6c52-7d3e-4a90-8c11-5e2f9a7b3d64",
+  "uuid": "c4e8a1d7-92b5-4f36-a0de-71b3c6f58e29",
   "id": "copy", "nodes": [] }`,
  },
  checkGraph({ document, options, workflow: { site } }, report) {
    const [own, uuid] = [configNameOf(options), document.valueAt(["uuid"])];
    if (own === undefined || typeof uuid !== "string") return;
    const other = site?.workflowsWith(uuid).find((name) => name !== own);
    if (other === undefined) return;
    report({
      at: ["uuid"],
      message: `The workflow ${quote(other.slice(PREFIXES.workflow.length))} has the same "uuid", so Drupal imports only one of them. Give the copy a new one.`,
      fixes: () => [manualFix('Give this workflow a new "uuid"', [replace(["uuid"], randomUuid(makeRandom()))])],
    });
  },
};
