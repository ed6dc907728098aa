import { safeFix, unsafeFix } from "../../../contract/rule";
import { asArray } from "../../../syntax/value";
import { quote } from "../../../text/wording";
import { CONFIG_DEPENDENCIES, driftOf, entryFor, mendDependencies } from "../drupal/dependencies";
import type { FlowdropRule } from "../model";

export const staleDependency: FlowdropRule = {
  id: "stale-dependency",
  severity: "warning",
  docs: {
    summary: "The `dependencies` of a FlowDrop workflow are not the node types that it uses.",
    why: "Drupal orders an import by them, and does not work them out again. A workflow can then be imported before a type that it needs, or be deleted with one that it does not. FlowDrop 1.x lists none.",
    fix: "Add or remove the entry, as the next save would. Flowsift's own edits do so.",
    evidence: "Drupal's `StorageComparer.php` and `ConfigEntityBase.php`, and the exports of FlowDrop 2.3.",
  },
  example: {
    dialect: "flowdrop",
    diff: `
 { "dependencies": { "config": [
-    "flowdrop_node_type.flowdrop_node_type.chat_input"
+    "flowdrop_node_type.flowdrop_node_type.logger"
   ] },
   "nodes": [{ "id": "logger.1", "data": { "metadata": { "node_type_id": "logger" } } }] }`,
  },
  checkGraph(file, report) {
    const { document, workflow } = file;
    const { missing, unused } = driftOf(file);
    for (const type of missing) {
      const isThere = workflow.site?.has(entryFor(type));
      // An entry that names no file stops an import.
      if (workflow.site?.isComplete && !isThere) continue;
      const fix = isThere ? safeFix : unsafeFix;
      report({
        at: workflow.graphs[0]!.nodes.find((node) => node.type === type)!.typePath!,
        message: `The node type ${quote(type)} is not among the workflow's "dependencies", so Drupal may import the workflow before it. Add it.`,
        fixes: () => [
          fix(`Add ${quote(type)} to the dependencies`, mendDependencies(file, { missing: [type], unused: [] })),
        ],
      });
    }
    for (const type of unused) {
      report({
        at: [...CONFIG_DEPENDENCIES, asArray(document.valueAt(CONFIG_DEPENDENCIES)).indexOf(entryFor(type))],
        message: `No node is of the type ${quote(type)}, so the workflow does not depend on it. Remove this entry.`,
        fixes: () => [safeFix("Remove this dependency", mendDependencies(file, { missing: [], unused: [type] }))],
      });
    }
  },
};
