import { type Rule, unsafeFix } from "../../../contract/rule";
import { EXTRA_START } from "../../../contract/shared-rules";
import { set } from "../../../syntax/changes";
import { quote } from "../../../text/wording";
import { iterationOf, rootsOf } from "../agentflow/structure";
import { agentflowsIn, chatflowsIn, type FlowiseWorkflow } from "../model";

export const extraStart: Rule<FlowiseWorkflow> = {
  ...EXTRA_START,
  checkWiring(file, report) {
    for (const { graph } of chatflowsIn(file)) {
      for (const node of graph.nodes.filter(({ type }) => type === "seqStart").slice(1)) {
        report({
          at: node.idAt,
          message: `${quote(node.id)} is a second Start, so Flowise refuses every run. Delete one of them.`,
        });
      }
    }
    for (const scope of agentflowsIn(file)) {
      const { graph } = scope;
      const roots = rootsOf(graph);
      // An edge that has gone astray, or the Start that is missing, may be what was meant to lead to the node.
      if (!graph.nodes.some(({ isEntry }) => isEntry) || graph.edges.some(({ target }) => !target.node)) continue;
      const first = roots.find(({ isEntry }) => isEntry) ?? roots[0];
      for (const node of roots.filter(({ id }) => id !== first?.id)) {
        const isInside = iterationOf(graph, node) !== undefined;
        const cause = node.isEntry
          ? "is a second Start"
          : isInside
            ? 'lies in an iteration but lacks "extent": "parent", and counts as a second start'
            : "has no edge into it, and counts as a second start";
        const cure = node.isEntry ? "Delete one of them." : isInside ? "Add that." : "Connect it, or delete it.";
        report({
          at: node.idAt,
          message: `${quote(node.id)} ${cause}, so Flowise refuses every run. ${cure}`,
          fixes: () =>
            isInside ? [unsafeFix('Add "extent": "parent"', [set([...node.path, "extent"], "parent")])] : [],
        });
      }
    }
  },
};
