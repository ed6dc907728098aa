import type { Rule } from "../contract/rule";
import { schemaErrors } from "../contract/shape";
import { quote } from "../text/wording";

export const unconnectedNode: Rule = {
  id: "unconnected-node",
  severity: "off",
  docs: {
    summary: "No edge touches a node, in a workflow that has others.",
    why: "It is usually a forgotten wire. It is a warning in the formats where that matters, such as Weather, whose engine runs such a node on its own.",
    fix: "Connect the node, or delete it.",
  },
  example: {
    dialect: "weather",
    diff: `
 { "nodes": [{ "id": "model" }, { "id": "trade" }],
-  "edges": [] }
+  "edges": [{ "source": "model", "target": "trade" }] }`,
  },
  check(file, report) {
    // The list of edges is the fault to mend, and every node would only echo it.
    if (schemaErrors(file).some(({ path }) => path.length === 1 && path[0] === "edges")) return;
    for (const { nodes, edges } of file.workflow.graphs) {
      const steps = nodes.filter((node) => node.role === "step");
      // With an edge astray, that is the fault to mend, and this would only be its echo.
      if (steps.length < 2 || edges.some(({ source, target }) => !source.node || !target.node)) continue;
      const touched = new Set<string | undefined>();
      for (const { source, target } of edges) touched.add(source.nodeId).add(target.nodeId);
      for (const { id, idAt, parent, idle } of steps) {
        if (touched.has(id) || parent || idle) continue;
        report({ at: idAt, message: `No edge touches ${quote(id)}. Connect it, or delete it.` });
      }
    }
  },
};
