import { unsafeFix } from "../../../contract/rule";
import { remove } from "../../../syntax/changes";
import { asObject, isEmpty } from "../../../syntax/value";
import type { FlowdropRule } from "../model";

export const emptyInterface: FlowdropRule = {
  id: "empty-interface",
  severity: "warning",
  docs: {
    summary: "A workflow read from a FlowDrop server has an `interface` with no entries.",
    why:
      "A server must leave the key out when there is nothing in it (STORE-14). In a request it is legal, so only " +
      "workflows with the server's `created` and `changed` are checked.",
    fix: "Correct the server that wrote the response, and remove the key.",
    evidence: "FlowDrop Workflow Specification 1.0-draft, STORE-14.",
  },
  example: {
    dialect: "flowdrop",
    diff: `
 { "id": "greeter", "name": "Greeter",
-  "interface": { "inputs": [], "outputs": [] },
   "created": 1767225600,
   "changed": 1767225600 }`,
  },
  checkGraph({ workflow }, report) {
    for (const { graph, object } of workflow.flows) {
      const { inputs, outputs } = asObject(object.interface);
      if (!["created", "changed", "interface"].every((key) => key in object)) continue;
      if (!isEmpty(inputs) || !isEmpty(outputs)) continue;
      const at = [...graph.path, "interface"];
      report({
        at,
        message: 'A response must leave "interface" out when it has no entries. Remove it.',
        fixes: () => [unsafeFix('Remove "interface"', [remove(at)])],
      });
    }
  },
};
