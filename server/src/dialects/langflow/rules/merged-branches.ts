import type { Rule } from "../../../contract/rule";
import { scopesOf } from "../../../contract/scope";
import type { Graph, GraphNode } from "../../../graph/model";
import { reachedFrom } from "../../../graph/order";
import { quote } from "../../../text/wording";
import { isIfElse } from "../component";
import type { LangflowWorkflow } from "../read";
import { fedBy, MAX_SEARCHES, neighbours } from "../run";
import { isSavedSince } from "../version";

export const mergedBranches: Rule<LangflowWorkflow> = {
  id: "merged-branches",
  severity: "warning",
  docs: {
    summary: "Both branches of a Langflow If-Else lead to the same node.",
    why: "Before 1.10.1, If-Else stops everything after the branch that it does not take, even what the other branch leads to as well. A flow that a later release saved is not reported.",
    fix: "Give each branch its own copy of the node, or run the flow on 1.10.1 or later.",
    evidence: "Langflow 1.6.4 and 1.10.2, `exclude_branch_conditionally` in `lfx/graph/graph/base.py`.",
  },
  example: {
    dialect: "langflow",
    diff: `
 { "nodes": [{ "id": "Router-a1", "data": { "type": "ConditionalRouter" } }, { "id": "Reply-b2" }, { "id": "Reply-c3" }],
   "edges": [{ "source": "Router-a1", "data": { "sourceHandle": { "name": "true_result" } }, "target": "Reply-b2" },
     { "source": "Router-a1", "data": { "sourceHandle": { "name": "false_result" } },
-      "target": "Reply-b2" }] }
+      "target": "Reply-c3" }] }`,
  },
  checkWiring(file, report) {
    for (const scope of scopesOf(file)) {
      if (isSavedSince(scope, [1, 10, 1])) continue;
      const routers = scope.graph.nodes.filter(({ type }) => isIfElse(type)).slice(0, MAX_SEARCHES);
      const merges = new Map(
        routers.flatMap((router) => mergesAfter(scope.graph, router).map((node) => [node, router])),
      );
      for (const [node, router] of merges) {
        report({
          at: node.idAt,
          message: `Both branches of ${quote(router.id)} lead to ${quote(node.id)}, and Langflow before 1.10.1 stops it with the branch that is not taken. Give each branch its own copy.`,
          related: [{ at: router.idAt, message: "This is the If-Else." }],
        });
      }
    }
  },
};

/** The first nodes that both branches reach. */
function mergesAfter(graph: Graph, router: GraphNode): GraphNode[] {
  const [ifTrue, ifFalse] = ["true_result", "false_result"].map((output) =>
    reachedFrom(fedBy(graph, router, output), neighbours(graph, "source")),
  );
  // In a cycle, each turn lifts the stop of the last.
  if (ifTrue!.has(router) || ifFalse!.has(router)) return [];
  const shared = new Set([...ifTrue!].filter((node) => ifFalse!.has(node)));
  return [...shared].filter((node) => !neighbours(graph, "target")(node).some((earlier) => shared.has(earlier)));
}
