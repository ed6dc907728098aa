import { unsafeFix } from "../../../contract/rule";
import { replace } from "../../../syntax/changes";
import { quote } from "../../../text/wording";
import { toMachineName } from "../machine-name";
import type { FlowdropRule } from "../model";

const MAX_LENGTH = 64;

export const invalidBundleId: FlowdropRule = {
  id: "invalid-bundle-id",
  severity: "error",
  docs: {
    summary: "The workflow in a FlowDrop bundle has an id that cannot be imported.",
    why: "Import refuses an id of over 64 characters, or with anything but lower-case letters, digits and underscores (STORE-9).",
    fix: "Respell the id.",
    evidence: "FlowDrop Workflow Specification 1.0-draft, STORE-9.",
  },
  example: {
    dialect: "flowdrop",
    diff: `
 { "format": "flowdrop.bundle/v1", "payload": { "flow": {
-  "id": "Daily Digest",
+  "id": "daily_digest",
   "label": "Daily digest" } } }`,
  },
  checkGraph({ workflow }, report) {
    for (const { graph, object, bundled } of workflow.flows) {
      const { id } = object;
      if (!bundled || typeof id !== "string" || (id.length <= MAX_LENGTH && !/[^a-z0-9_]/.test(id))) continue;
      const at = [...graph.path, "id"];
      const valid = toMachineName(id)?.slice(0, MAX_LENGTH);
      report({
        at,
        message: `FlowDrop will not import the id ${quote(id)}. Use at most ${MAX_LENGTH} lower-case letters, digits and underscores.`,
        fixes: () => (valid ? [unsafeFix(`Change the id to ${quote(valid)}`, [replace(at, valid)])] : []),
      });
    }
  },
};
