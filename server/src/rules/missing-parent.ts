import type { GraphEdit } from "../contract/graph-edit";
import { nodeRef } from "../contract/refs";
import { correction, manualFix, type Rule, suggestionFixes } from "../contract/rule";
import { scopesOf } from "../contract/scope";
import { suggester } from "../text/names";
import { didYouMean, quote } from "../text/wording";

export const missingParent: Rule = {
  id: "missing-parent",
  severity: "error",
  docs: {
    summary: "A node's parent does not exist.",
    why: "React Flow 11 throws, and later versions draw the node in the wrong place.",
    fix: "Name the container that was meant, or take the node out of it.",
    evidence: "The source of `@reactflow/core` 11.11.4, and of React Flow 12.11.",
  },
  example: {
    dialect: "react-flow",
    diff: `
 { "nodes": [
   { "id": "group" },
-  { "id": "load", "parentId": "groop" }] }
+  { "id": "load", "parentId": "group" }] }`,
  },
  checkWiring(file, report) {
    const suggest = suggester();
    for (const scope of scopesOf(file)) {
      const { nodes, nodesById } = scope.graph;
      for (const node of nodes) {
        const { parent } = node;
        if (!parent || nodesById.has(parent.id)) continue;
        const similar = suggest(parent.id, nodesById).filter(
          (id) => id !== node.id && nodesById.get(id)!.parent?.id !== node.id,
        );
        const advice = didYouMean(similar[0], "Name an existing node, or remove the field.");
        const moveInto = (id: string | null): GraphEdit[] => [{ op: "move", node: nodeRef(scope, node), parent: id }];
        report({
          at: parent.path,
          message: `The parent of ${quote(node.id)} is ${quote(parent.id)}, but no node has that id.${advice}`,
          fixes: () => [
            ...suggestionFixes(similar, (id) => correction(parent.id, id, moveInto(id))),
            manualFix("Take the node out of its parent", moveInto(null)),
          ],
        });
      }
    }
  },
};
