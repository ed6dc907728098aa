import { quote } from "../../../text/wording";
import { groupBy } from "../../../util/collections";
import type { FlowdropRule } from "../model";

export const loopbackOnly: FlowdropRule = {
  id: "loopback-only",
  severity: "off",
  docs: {
    summary: "Only loopback edges lead to a FlowDrop node.",
    why: "A loopback edge runs a node again, but cannot start it, and a node with any incoming edge does not start by itself, says the specification (CMP-6). Working workflows rely on such a node running all the same, so the rule is off unless you turn it on.",
    fix: "Connect one of the node's other inputs.",
    evidence: "FlowDrop Workflow Specification 1.0-draft, CMP-6.",
  },
  example: {
    dialect: "flowdrop",
    rules: { "loopback-only": "warning" },
    diff: `
 { "nodes": [{ "id": "list.1" }, { "id": "foreach.1" }, { "id": "save.1" }],
   "edges": [
+    { "source": "list.1", "target": "foreach.1", "targetHandle": "foreach.1-input-items" },
     { "source": "save.1", "target": "foreach.1", "targetHandle": "foreach.1-input-loop_back" }
   ] }`,
  },
  checkWiring({ workflow }, report) {
    for (const { edges } of workflow.graphs) {
      for (const [node, incoming] of groupBy(edges, ({ target }) => target.node)) {
        if (!incoming.every(({ target }) => target.handle?.endsWith("-input-loop_back"))) continue;
        const message = `Only loopback edges lead to ${quote(node.id)}, and by the specification a loop needs a forward edge to start it. Connect another of its inputs.`;
        report({ at: node.idAt, message });
      }
    }
  },
};
