import { type Rule, unsafeFix } from "../../../contract/rule";
import { allNodes } from "../../../contract/scope";
import { set } from "../../../syntax/changes";
import { asObject, isObject } from "../../../syntax/value";
import { quote } from "../../../text/wording";
import { serverComponent } from "../catalogue";
import { codeOf, componentOf, componentPath, lacksCode } from "../component";
import type { LangflowWorkflow } from "../read";

export const missingCode: Rule<LangflowWorkflow> = {
  id: "missing-code",
  severity: "error",
  docs: {
    summary: "A Langflow component has no Python in `template.code.value`.",
    why: "The backend builds every node from that code and never from its type, even a node that is not connected. If no node has any, it may have been taken out for reading, so that is a warning.",
    fix: "Copy the code from your server's component. With a [catalogue](configuration.md#catalogues), the fix does that.",
    evidence: "Langflow 1.6.4 and 1.10.2, `instantiate_class` in `lfx/interface/initialize/loading.py`.",
  },
  example: {
    dialect: "langflow",
    diff: `
 { "nodes": [{ "id": "Greeter-a1", "data": { "node": { "template": {
+  "code": { "type": "code", "value": "class Greeter(Component): ..." },
   "_type": "Component" } } } }], "edges": [] }`,
  },
  checkWiring(file, report) {
    const { document, workflow } = file;
    const nodes = allNodes(file);
    const lacking = nodes.filter((node) => lacksCode(document, node));
    const isStripped = lacking.length > 0 && nodes.every((node) => codeOf(componentOf(document, node)) === undefined);
    for (const node of lacking) {
      const path = [...componentPath(node), "template", "code"];
      report({
        at: node.idAt,
        severity: isStripped ? "warning" : undefined,
        message: `${quote(node.id)} has no code in "template.code.value", so the backend cannot load the flow. Copy it from your server's component.`,
        fixes() {
          const server = serverComponent(workflow.servers, node.type);
          const code = server && codeOf(server);
          if (code === undefined) return [];
          const field = { ...asObject(asObject(server!.template).code), type: "code" };
          const change = isObject(document.valueAt(path)) ? set([...path, "value"], code) : set(path, field);
          return [unsafeFix("Copy the server's code", [change])];
        },
      });
    }
  },
};
