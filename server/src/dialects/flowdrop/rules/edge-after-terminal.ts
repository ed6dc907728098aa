import { disconnection } from "../../../contract/refs";
import { manualFix } from "../../../contract/rule";
import { scopedEdges } from "../../../contract/scope";
import { asString, type JsonObject } from "../../../syntax/value";
import { quote } from "../../../text/wording";
import { type FlowdropRule, typeFactsOf } from "../model";

export const edgeAfterTerminal: FlowdropRule = {
  id: "edge-after-terminal",
  severity: "warning",
  docs: {
    summary: "An edge leaves a FlowDrop node that ends the run.",
    why: "Nothing runs after a terminal node (W-T). Only the node's type, embedded or in a file beside the workflow, shows which nodes those are.",
    fix: "Remove the edge, or start it from an earlier node.",
    evidence: "FlowDrop Workflow Specification 1.0-draft, W-T.",
  },
  example: {
    dialect: "flowdrop",
    diff: `
 { "nodes": [{ "id": "ask.1" }, { "id": "log.1" },
     { "id": "end.1", "data": { "metadata": { "type": "terminal" } } }],
   "edges": [
-    { "source": "end.1", "target": "log.1" }
+    { "source": "ask.1", "target": "log.1" }
   ] }`,
  },
  checkWiring(file, report) {
    for (const { scope, edge } of scopedEdges(file)) {
      const { source, target } = edge;
      if (!source.node || !endsRun(typeFactsOf(file, source.node))) continue;
      report({
        at: source.at,
        message: `${quote(source.node.id)} ends the run, so this edge never leads to ${quote(target.nodeId ?? "")}. Remove it, or start it earlier.`,
        fixes: () => [manualFix("Remove this edge", [disconnection(scope, edge)])],
      });
    }
  },
};

/** The editor draws the nodes that start a run as terminals too. */
function endsRun({ type, id, node_type_id, executor_plugin, category }: JsonObject): boolean {
  if (type !== "terminal") return false;
  return ![id, node_type_id, executor_plugin, category].some((name) =>
    /trigger|start|input/i.test(asString(name) ?? ""),
  );
}
