import { manualFix, type Rule } from "../../../contract/rule";
import { MISSING_START } from "../../../contract/shared-rules";
import type { Graph } from "../../../graph/model";
import { set } from "../../../syntax/changes";
import { isObject } from "../../../syntax/value";
import { quote } from "../../../text/wording";
import { endingsOf } from "../chatflow";
import { agentflowsIn, chatflowsIn, dataOf, type FlowiseWorkflow, inputOf } from "../model";
import { isSequential } from "../sequential";

export const missingStart: Rule<FlowiseWorkflow> = {
  ...MISSING_START,
  checkWiring(file, report) {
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
