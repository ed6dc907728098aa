import { type Rule, unsafeFix } from "../../../contract/rule";
import { append, set } from "../../../syntax/changes";
import { asString, type JsonObject } from "../../../syntax/value";
import { quote } from "../../../text/wording";
import { groupBy } from "../../../util/collections";
import { dataOf, type FlowiseWorkflow, ownParamOf, recordOf } from "../model";
import { nameOf } from "../params";
import { placeholdersOf } from "../references";

export const missingParam: Rule<FlowiseWorkflow> = {
  id: "missing-param",
  severity: "warning",
  docs: {
    summary: "A Flowise node's `inputParams` lacks what the server reads from it.",
    why: "The list looks like a form's schema, so hand-written nodes leave it out. But the server puts variables only into the settings that it marks with `acceptVariable`, and fails on a node that has no list at all.",
    fix: "Add the setting's entry to `inputParams`.",
    evidence: "Runs on a Flowise 3.1.4 server.",
  },
  example: {
    dialect: "flowise",
    diff: `
 { "edges": [], "nodes": [{ "id": "reply_0", "type": "agentFlow", "data": { "name": "directReplyAgentflow",
-  "inputParams": [],
+  "inputParams": [{ "name": "directReplyMessage", "type": "string", "acceptVariable": true }],
   "inputs": { "directReplyMessage": "You said {{ question }}" } } }] }`,
  },
  checkNode({ file, graph }, node, report) {
    const component = file.workflow.catalogue.get(node.type ?? "");
    if (!component || node.role === "note") return;
    const listPath = [...node.path, "data", "inputParams"];
    const { inputParams } = dataOf(node);
    const entryFor = (param: JsonObject): JsonObject => ({
      label: nameOf(param),
      ...param,
      id: `${node.id}-input-${nameOf(param)}-${asString(param.type)}`,
    });
    if (inputParams === undefined && (file.workflow.agentflows.has(graph) || node.settings.length > 0)) {
      report({
        at: node.idAt,
        // The embeddable editor draws such a node, and its application may never send it to a server as it is.
        severity: recordOf(node).type === "agentflowNode" ? "info" : undefined,
        message: `${quote(node.id)} has no "inputParams", so the server fails when it comes to the node. Add the list.`,
        fixes: () => [
          unsafeFix('Add "inputParams"', [
            set(listPath, component.params.filter((param) => param.acceptVariable).map(entryFor), "inputs"),
          ]),
        ],
      });
    }
    if (!Array.isArray(inputParams)) return;
    for (const [{ name }, [first]] of groupBy(placeholdersOf(node), ({ setting }) => setting)) {
      const param = component.params.find((each) => each.name === name && each.acceptVariable);
      const own = ownParamOf(node, name);
      // Without the mark, a chatflow still hands over a node that a setting names.
      const isHandedOver =
        first!.suffix.startsWith(".data.instance") ||
        (first!.name.startsWith("$") && !file.workflow.agentflows.has(graph));
      if (!param || own?.acceptVariable || isHandedOver) continue;
      report({
        at: { path: first!.path, start: first!.start, end: first!.end },
        message: `The variables in ${quote(name)} stay as text, because "inputParams" does not mark it with "acceptVariable". Add that.`,
        fixes: () => [
          unsafeFix(`Let ${quote(name)} take variables`, [
            own
              ? set([...listPath, inputParams.indexOf(own), "acceptVariable"], true)
              : append(listPath, entryFor(param)),
          ]),
        ],
      });
    }
  },
};
