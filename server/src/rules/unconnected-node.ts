import type { Rule } from "../contract/rule";
import { schemaErrors } from "../contract/shape";
import { samePath } from "../syntax/path";
import { quote } from "../text/wording";

export const unconnectedNode: Rule = {
  id: "unconnected-node",
  severity: "off",
  docs: {
    summary: "No edge touches a node, in a workflow that has others.",
    why: "It is usually a forgotten wire. It is a warning in Weather, whose engine runs such a node on its own, and off in the other formats until you turn it on.",
    fix: "Connect the node, or delete it.",
    evidence: "TradingFlow's linter 0.4.6, `isolated-node`.",
  },
  example: {
    dialect: "weather",
    diff: `
 { "nodes": [{ "id": "model" }, { "id": "trade" }],
-  "edges": [] }
+  "edges": [{ "source": "model", "target": "trade" }] }`,
  },
  checkWiring(file, report) {
    for (const { nodes, edges, edgesPath, idle } of file.workflow.graphs) {
      // A malformed list of edges is what to mend, and every node would only repeat that.
      if (edgesPath && schemaErrors(file).some(({ path }) => samePath(path, edgesPath))) continue;
      const steps = nodes.filter((node) => node.role === "step");
      // An edge that has gone astray may be the one that was meant for the node.
      if (steps.length < 2 || edges.some(({ source, target }) => !source.node || !target.node)) continue;
      const touched = new Set<string | undefined>();
      for (const { source, target } of edges) touched.add(source.nodeId).add(target.nodeId);
      for (const node of steps) {
        const { id, idAt, parent } = node;
        if (touched.has(id) || parent || idle.has(node)) continue;
        report({ at: idAt, message: `No edge touches ${quote(id)}. Connect it, or delete it.` });
      }
    }
  },
};
