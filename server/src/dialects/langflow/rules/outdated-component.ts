import type { Rule } from "../../../contract/rule";
import { quote } from "../../../text/wording";
import { serverComponent } from "../catalogue";
import { codeOf, componentOf, isCustom } from "../component";
import type { LangflowWorkflow } from "../read";

export const outdatedComponent: Rule<LangflowWorkflow> = {
  id: "outdated-component",
  severity: "info",
  docs: {
    summary: "The code of a Langflow component is not what the server in your catalogue has for its type.",
    why: "The node runs its own code, so it is checked against its own template alone. A server with `allow_custom_components` off refuses the flow: make this rule and `unknown-node-type` errors for such a server. A node that is marked as edited is not reported.",
    fix: "Update the component in Langflow's editor.",
    evidence: "Langflow 1.10.2, `check_flow_and_raise` in `lfx/utils/flow_validation.py`.",
  },
  example: {
    dialect: "langflow",
    catalogues: [{ helpers: { Greeter: { template: { _type: "Component", code: { value: "GREETING = 'Hello'" } } } } }],
    diff: `
 { "nodes": [{ "id": "Greeter-a1", "data": { "type": "Greeter", "node": { "template": {
-  "code": { "value": "GREETING = 'Hi'" } } } } }], "edges": [] }
+  "code": { "value": "GREETING = 'Hello'" } } } } }], "edges": [] }`,
  },
  checkNode({ file: { document, workflow } }, node, report) {
    const server = serverComponent(workflow.servers, node.type);
    if (!server) return;
    const component = componentOf(document, node);
    const [own, current] = [codeOf(component), codeOf(server)];
    if (own === undefined || current === undefined || own === current || isCustom(node.type, component)) return;
    report({
      at: node.typePath!,
      message: `The code of ${quote(node.id)} is not your server's. It runs unless the server forbids custom components. Update it in the editor.`,
    });
  },
};
