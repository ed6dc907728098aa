import type { Rule } from "../../../contract/rule";
import { quote } from "../../../text/wording";
import type { LangflowWorkflow } from "../read";
import { entriesOf, startOf } from "../run";

export const secondInput: Rule<LangflowWorkflow> = {
  id: "second-input",
  severity: "warning",
  docs: {
    summary: "A Langflow flow has more than one Chat Input or Webhook.",
    why: "A run starts at one of them, and leaves out what follows only the others. The API prefers a Webhook, even for a chat message. The editor does not let a second be added, and a node that depends on two Chat Inputs cannot be run by itself.",
    fix: "Keep one, and connect it to all that needs the message. Or split the flow in two.",
    evidence:
      "Langflow 1.6.4, `find_start_component_id` and `sort_chat_inputs_first` in `lfx/graph/graph/utils.py`; 1.10.2, `frontend/src/utils/componentConstraints.ts`.",
  },
  example: {
    dialect: "langflow",
    diff: `
 { "nodes": [
-    { "id": "ChatInput-b2", "data": { "type": "ChatInput" } },
     { "id": "ChatInput-a1", "data": { "type": "ChatInput" } }], "edges": [] }`,
  },
  checkWiring({ document, workflow }, report) {
    for (const graph of workflow.graphs) {
      const entries = entriesOf(graph);
      if (entries.length < 2) continue;
      const start = startOf(document, graph);
      const first = start && entries.includes(start) ? start : entries[0]!;
      for (const node of entries.filter((each) => each !== first)) {
        report({
          at: node.idAt,
          message: `A flow may have one Chat Input or Webhook, and runs start at ${quote(first.id)}, not at ${quote(node.id)}. Keep one of them, or split the flow.`,
          related: [{ at: first.idAt, message: "Runs start here." }],
        });
      }
    }
  },
};
