import { correction, manualFix, type Rule, suggestionFixes } from "../contract/rule";
import { recordsOf } from "../graph/model";
import { suggester } from "../text/names";
import { didYouMean, quote } from "../text/wording";
import { remove, replace } from "../syntax/changes";

export const missingParent: Rule = {
  id: "missing-parent",
  severity: "error",
  docs: {
    summary: "A node's parent does not exist.",
    why: "React Flow 11 throws, and later versions draw the node in the wrong place.",
    fix: "Name the container that was meant, or take the node out of it.",
  },
  example: {
    dialect: "react-flow",
    diff: `
 { "nodes": [
   { "id": "group" },
-  { "id": "load", "parentId": "groop" }] }
+  { "id": "load", "parentId": "group" }] }`,
  },
  check({ workflow, json }, report) {
    const suggest = suggester();
    for (const { nodes, nodesById } of workflow.graphs) {
      for (const node of nodes) {
        const { parent } = node;
        if (!parent || nodesById.has(parent.id)) continue;
        const others = suggest(parent.id, nodesById.keys());
        const similar = others.filter((id) => id !== node.id && nodesById.get(id)!.parent?.id !== node.id);
        const advice = didYouMean(similar[0], "Name an existing node, or remove the field.");
        const extent = [...node.path, "extent"];
        const records = recordsOf(parent);
        const detach = [...records.map(remove), ...(json.valueAt(extent) === "parent" ? [remove(extent)] : [])];
        report({
          at: parent.path,
          message: `The parent of ${quote(node.id)} is ${quote(parent.id)}, but no node has that id.${advice}`,
          fixes: () => [
            ...suggestionFixes(similar, (id) =>
              correction(
                parent.id,
                id,
                records.map((path) => replace(path, id)),
              ),
            ),
            manualFix("Take the node out of its parent", detach),
          ],
        });
      }
    }
  },
};
