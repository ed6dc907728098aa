import { type Fix, type Rule, unsafeFix } from "../contract/rule";
import type { GraphNode } from "../graph/model";
import { ancestorsOf } from "../graph/traversal";
import { append, Copy, remove } from "../syntax/changes";
import { parentOf } from "../syntax/path";
import { quote } from "../text/wording";

export const parentOrder: Rule = {
  id: "parent-order",
  severity: "warning",
  docs: {
    summary: "A node comes before its parent in the list of nodes.",
    why: "React Flow places nodes in order, so the child is positioned as if it had no parent. A node that is its own ancestor is an error.",
    fix: "Move the parent before its first child.",
    evidence: "The source of React Flow 12.11, which warns that a parent must come before its children.",
  },
  example: {
    dialect: "react-flow",
    diff: `
 { "nodes": [
+  { "id": "group" },
   { "id": "load", "parentId": "group" },
-  { "id": "group" },
   { "id": "save" }] }`,
  },
  checkWiring({ workflow }, report) {
    for (const graph of workflow.graphs) {
      const seen = new Set<GraphNode>();
      for (const node of graph.nodes) {
        const parent = node.parent && graph.nodesById.get(node.parent.id);
        const comesLater = parent && !seen.has(parent) && typeof node.path.at(-1) === "number";
        seen.add(node);
        if (!comesLater) continue;
        const at = node.parent.path;
        const ancestors = ancestorsOf(graph, node);
        if (ancestors.has(node)) {
          const message = `${quote(node.id)} is its own ancestor. Change or remove its parent.`;
          report({ at, severity: "error", message });
          continue;
        }
        const late = [...ancestors].filter((ancestor) => !seen.has(ancestor)).reverse();
        report({
          at,
          message: `${quote(node.id)} comes before its parent ${quote(parent.id)}. Move the parent before it.`,
          related: [{ at: parent.idAt, message: "This is the parent." }],
          fixes: () => [moveBefore(node, late)],
        });
      }
    }
  },
};

function moveBefore(child: GraphNode, ancestors: readonly GraphNode[]): Fix {
  const index = child.path.at(-1) as number;
  return unsafeFix(
    "Move the parent before this node",
    ancestors.flatMap(({ path }) => [remove(path), append(parentOf(path), new Copy(path), index)]),
  );
}
