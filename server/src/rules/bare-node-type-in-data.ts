import { manualFix, type Rule } from "../contract/rule";
import { renameKey } from "../syntax/changes";
import { quote } from "../text/wording";
import { PROPER_NAMES } from "./bare-node-type";
import { nodeTypeKeys } from "./node-type-keys";

export const bareNodeTypeInData: Rule = {
  id: "bare-node-type-in-data",
  severity: "hint",
  survivesSyntaxErrors: true,
  docs: {
    summary: "Data that belongs to you or to a node's author has a `node_type` key.",
    why: "The name is ambiguous there too, but it may well mean something else, such as a Drupal content type, and whatever reads it expects that spelling.",
    fix: "Rename it only if it names a workflow node's type and you control its reader. It is never renamed for you.",
    evidence:
      "FlowDrop Workflow Specification 1.0-draft, STORE-13. No application rejects it in data, which is why this is a hint.",
  },
  example: {
    dialect: "react-flow",
    diff: `
 { "nodes": [{ "id": "load", "data": {
-  "node_type": "loader" } }] }
+  "node_type_id": "loader" } }] }`,
  },
  checkGraph(file, report) {
    for (const { path, owner, ruling } of nodeTypeKeys(file)) {
      if (ruling.kind !== "data") continue;
      report({
        at: { path, part: "key" },
        message: `This data has a bare "node_type" key. Leave it, unless it means a workflow node's type and you control what reads it.`,
        fixes: () =>
          PROPER_NAMES.filter((name) => !Object.hasOwn(owner, name)).map((name) =>
            manualFix(
              `Rename to ${quote(name)}`,
              [path, ...(ruling.copies ?? [])].map((each) => renameKey(each, name)),
            ),
          ),
      });
    }
  },
};
