import type { Rule } from "../../../contract/rule";
import type { GraphNode } from "../../../graph/model";
import { quote } from "../../../text/wording";
import { chatflowsIn, type FlowiseWorkflow } from "../model";
import { stepKeyOf, stepNameOf } from "../sequential";

export const duplicateStepName: Rule<FlowiseWorkflow> = {
  id: "duplicate-step-name",
  severity: "error",
  docs: {
    summary: "Two sequential agents of a Flowise flow have the same name.",
    why: "Each becomes a step of one graph under its name, in lower case and with `_` for spaces, and a name can be added only once. Every run fails.",
    fix: "Rename one of them.",
    evidence: "Runs on a Flowise 3.1.4 server.",
  },
  example: {
    dialect: "flowise",
    diff: `
 { "edges": [], "nodes": [{ "id": "seqAgent_0", "data": { "name": "seqAgent", "inputs": { "agentName": "Writer" } } },
-  { "id": "seqAgent_1", "data": { "name": "seqAgent", "inputs": { "agentName": "writer" } } }] }
+  { "id": "seqAgent_1", "data": { "name": "seqAgent", "inputs": { "agentName": "Editor" } } }] }`,
  },
  checkWiring(file, report) {
    for (const { graph } of chatflowsIn(file)) {
      const owners = new Map<string, GraphNode>();
      for (const node of graph.nodes) {
        const name = graph.idle.has(node) ? undefined : stepNameOf(node);
        if (!name) continue;
        const owner = owners.get(stepKeyOf(name.value));
        if (owner)
          report({
            at: name.path,
            message: `${quote(owner.id)} has this name too, so every run fails. Rename one of them.`,
          });
        else owners.set(stepKeyOf(name.value), node);
      }
    }
  },
};
