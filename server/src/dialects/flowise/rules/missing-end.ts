import type { Rule } from "../../../contract/rule";
import { MISSING_END } from "../../../contract/shared-rules";
import { quote } from "../../../text/wording";
import { endingsOf, mayEndAs } from "../chatflow";
import { chatflowsIn, dataOf, type FlowiseWorkflow } from "../model";
import { isSequential } from "../sequential";

export const missingEnd: Rule<FlowiseWorkflow> = {
  ...MISSING_END,
  checkWiring(file, report) {
    for (const { graph } of chatflowsIn(file)) {
      const { nodes, nodesPath } = graph;
      const at = { path: nodesPath!, part: "key" } as const;
      const endings = endingsOf(graph);
      if (endings.some(isSequential) && !nodes.some(({ type }) => type === "seqEnd" || type === "seqLoop")) {
        report({
          at,
          message:
            "The sequential agents have no End or Loop node, so Flowise refuses every run. Add one after the last step.",
        });
      }
      if (endings.length > 0 || !nodes.some(({ role }) => role === "step")) continue;
      const unnamed = nodes.find(
        (node) =>
          dataOf(node).category === undefined && mayEndAs(file.workflow.catalogue.get(node.type ?? "")?.category),
      );
      const cure = unnamed
        ? `It goes by "category", which ${quote(unnamed.id)} lacks.`
        : "Connect the last nodes to one.";
      report({
        at: unnamed?.idAt ?? at,
        message: `No chain, agent or engine ends this flow, so Flowise refuses every run. ${cure}`,
      });
    }
  },
};
