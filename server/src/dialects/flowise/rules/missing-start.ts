import { manualFix, type Rule } from "../../../contract/rule";
import type { Graph } from "../../../graph/model";
import { set } from "../../../syntax/changes";
import { isObject } from "../../../syntax/value";
import { quote } from "../../../text/wording";
import { endingsOf } from "../chatflow";
import { agentflowsIn, chatflowsIn, dataOf, type FlowiseWorkflow, inputOf } from "../model";
import { isSequential } from "../sequential";

export const missingStart: Rule<FlowiseWorkflow> = {
  id: "missing-start",
  severity: "error",
  docs: {
    summary: "A Flowise agentflow has no Start node that the engine can use.",
    why: "Every run is refused. An Agentflow v2 needs a Start whose input type is set, and sequential agents need a Start too.",
    fix: "Add a Start node, and connect it to the first step.",
    evidence: "Runs on a Flowise 3.1.4 server; `server/src/utils/buildAgentGraph.ts`.",
  },
  example: {
    dialect: "flowise",
    diff: `
 { "edges": [], "nodes": [{ "id": "startAgentflow_0", "type": "agentFlow", "data": { "name": "startAgentflow",
-  "inputs": {} } }] }
+  "inputs": { "startInputType": "chatInput" } } }] }`,
  },
  checkGraph(file, report) {
    const reportAbsence = ({ nodesPath }: Graph): void =>
      report({
        at: { path: nodesPath!, part: "key" },
        message: "There is no Start node, so Flowise refuses every run. Add one, and connect it to the first step.",
      });
    for (const { graph } of chatflowsIn(file)) {
      const isSequentialFlow = endingsOf(graph).some(isSequential);
      if (isSequentialFlow && !graph.nodes.some(({ type }) => type === "seqStart")) reportAbsence(graph);
    }
    for (const { graph } of agentflowsIn(file)) {
      const start = graph.nodes.find(({ isEntry }) => isEntry);
      if (!start) reportAbsence(graph);
      if (!start || inputOf(start, "startInputType")) continue;
      const inputs = start.settingsPaths![0]!;
      report({
        at: start.idAt,
        message: `${quote(start.id)} has no "startInputType", so Flowise refuses every run. Set it, to "chatInput" for a chat.`,
        fixes: () => [
          manualFix("Start with a chat message", [
            isObject(dataOf(start).inputs)
              ? set([...inputs, "startInputType"], "chatInput")
              : set(inputs, { startInputType: "chatInput" }),
          ]),
        ],
      });
    }
  },
};
