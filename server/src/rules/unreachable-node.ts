import type { Rule } from "../contract/rule";
import { scopesOf } from "../contract/scope";
import { quote } from "../text/wording";

export const unreachableNode: Rule = {
  id: "unreachable-node",
  severity: "warning",
  docs: {
    summary: "No run reaches a node.",
    why: "No edge leads to it from where runs start, or it waits for a node that never runs. The run ends without it, and most engines report success. The nodes after it are not reported again. A node that is only parked, and that no run misses, is information.",
    fix: "Connect the node, take away the edge that it waits on, or delete it.",
    evidence:
      "Runs on a Flowise 3.1.4 server; runs of the scheduler in RAGFlow's `agent/canvas.py`, and of Dify's engine, graphon 0.7.0.",
  },
  example: {
    dialect: "ragflow",
    diff: `
 { "components": {
-  "begin": { "obj": { "component_name": "Begin", "params": {} }, "downstream": [] },
+  "begin": { "obj": { "component_name": "Begin", "params": {} }, "downstream": ["Message:Reply"] },
   "Message:Reply": { "obj": { "component_name": "Message", "params": { "content": ["Hello"] } } } } }`,
  },
  checkWiring(file, report) {
    for (const scope of scopesOf(file)) {
      for (const [node, verdict] of file.dialect.runOf?.(scope)?.unreached ?? []) {
        const { why, ...rest } = verdict;
        report({ ...rest, at: node.idAt, message: `${quote(node.id)} never runs. ${why}` });
      }
    }
  },
};
