import type { JsonPath } from "../../../syntax/path";
import { isEmpty } from "../../../syntax/value";
import { quote } from "../../../text/wording";
import type { FlowdropRule } from "../model";

export const cannotRun: FlowdropRule = {
  id: "cannot-run",
  severity: "warning",
  docs: {
    summary: "A FlowDrop workflow can be saved but not run.",
    why:
      "Running needs a workflow id, at least one node, and a type for every node (CMP-3). A new workflow often lacks " +
      "the first two, so they are only information.",
    fix: "Add what is missing. A node's type goes in `data.metadata.node_type_id`.",
    evidence: "FlowDrop Workflow Specification 1.0-draft, CMP-3.",
  },
  example: {
    dialect: "flowdrop",
    diff: `
 { "id": "greeter", "name": "Greeter", "nodes": [
-  { "id": "chat_output.1", "data": { "metadata": {} } }
+  { "id": "chat_output.1", "data": { "metadata": { "node_type_id": "chat_output" } } }
 ] }`,
  },
  checkGraph({ document, workflow }, report) {
    for (const { graph, object, bundled } of workflow.flows) {
      const at = (key: string): JsonPath => (key in object ? [...graph.path, key] : graph.path);
      if (isEmpty(object.id) && !bundled) {
        const message = 'The workflow cannot run until it has an "id". Give it one, or let the server do so on save.';
        report({ at: at("id"), severity: "info", message });
      }
      if (isEmpty(object.nodes)) {
        report({
          at: at("nodes"),
          severity: "info",
          message: "The workflow cannot run until it has a node.",
        });
      }
      for (const { id, idAt, path, type } of graph.nodes) {
        if (type !== undefined || !isEmpty(document.valueAt([...path, "type"]))) continue;
        const message = `${quote(id)} has no type, so the workflow cannot run. Name one in "data.metadata.node_type_id".`;
        report({ at: idAt, message });
      }
    }
  },
};
