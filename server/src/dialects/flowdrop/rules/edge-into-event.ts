import { disconnection } from "../../../contract/refs";
import { manualFix } from "../../../contract/rule";
import { scopedEdges } from "../../../contract/scope";
import { quote } from "../../../text/wording";
import type { FlowdropRule } from "../model";

export const edgeIntoEvent: FlowdropRule = {
  id: "edge-into-event",
  severity: "warning",
  docs: {
    summary: "An edge enters the `event` input of a FlowDrop node.",
    why:
      "That input is filled by whatever starts the run, and a server refuses an edge into it (R16). It is a warning " +
      "because it rests on the node type that the file embeds.",
    fix: "Remove the edge, or lead it to another input.",
    evidence: "FlowDrop Workflow Specification 1.0-draft, R16.",
  },
  example: {
    dialect: "flowdrop",
    diff: `
 { "nodes": [{ "id": "text.1" },
     { "id": "cron.1", "data": { "metadata": { "inputs": [{ "id": "event" }] } } }],
   "edges": [
-    { "source": "text.1", "target": "cron.1", "targetHandle": "cron.1-input-event" }
   ] }`,
  },
  checkWiring(file, report) {
    for (const { scope, edge } of scopedEdges(file)) {
      const { target } = edge;
      // Only the node type's own counts: a dynamic port of that name is the author's.
      if (target.port?.id !== "event" || !target.port.path || target.port.idPath) continue;
      report({
        at: target.handlePath!,
        message: `The "event" input of ${quote(target.nodeId!)} is filled when the run starts, and takes no edge. Remove this one.`,
        fixes: () => [manualFix("Remove this edge", [disconnection(scope, edge)])],
      });
    }
  },
};
