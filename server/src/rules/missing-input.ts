import { nodeRef } from "../contract/refs";
import { type FindingDraft, levelOf, manualFix, type Rule, unsafeFix } from "../contract/rule";
import { type Scope, scopesOf } from "../contract/scope";
import { tryEdit } from "../edits/apply";
import { allSettingsOf, type GraphNode, type Port, type Starvation } from "../graph/model";
import { isSupplied } from "../graph/wiring";
import { similarNames } from "../text/names";
import { quote } from "../text/wording";
import { severityAt } from "./certainty";

export const missingInput: Rule = {
  id: "missing-input",
  severity: "warning",
  docs: {
    summary: "A node lacks a required input: there is no value for it, and no edge that brings one.",
    why: "The node fails when it runs (FlowDrop R6.b). In ComfyUI a link brings nothing from a muted node, or from a bypassed one with nothing to pass on. A built-in table may be out of date, so it gives no error. What a template leaves for its user, such as a credential, is a hint.",
    fix: "Add the input, with its default if it has one, or connect it.",
    evidence:
      "ComfyUI's `execution.py`; FlowDrop's specification, R6.b; TradingFlow's linter 0.4.6, `missing-required-input`.",
  },
  example: {
    dialect: "weather",
    diff: `
 { "nodes": [{ "id": "feed", "type": "x_listener_node", "data": {
-  "inputs": [] } }] }
+  "inputs": [{ "id": "accounts", "value": ["news"] }] } }] }`,
  },
  checkWiring(file, report) {
    for (const scope of scopesOf(file)) {
      for (const node of scope.graph.nodes) {
        for (const spec of node.definition?.inputs ?? []) {
          if (!spec.required || allSettingsOf(node).some((setting) => setting.spec === spec)) continue;
          if (isSupplied(scope.graph, node, spec)) continue;
          const port = node.inputs.find((each) => each.spec === spec);
          const causes = port && scope.graph.starved?.get(port);
          if (causes) {
            for (const cause of causes) report(starvation(scope, node, port, cause));
            continue;
          }
          const strays = node.settings.filter((setting) => !setting.spec).map(({ name }) => name);
          const [misnamed] = similarNames(spec.id, strays);
          const advice = misnamed === undefined ? "Add it." : `Rename ${quote(misnamed)} to that, or add it.`;
          const complaint = port?.path || spec.needsEdge ? "is not connected. Connect it." : `is missing. ${advice}`;
          const isNewer = node.predates?.includes(spec);
          const doubt = isNewer
            ? ` Earlier releases may do without it, but ${file.workflow.catalogue?.builtInFor} does not.`
            : "";
          report({
            at: port?.path ?? node.idAt,
            severity: spec.isLeftToUser ? "hint" : isNewer ? "info" : severityAt(scope, missingInput, node, spec),
            message: `The required input ${quote(spec.id)} of ${quote(node.id)} ${complaint}${doubt}`,
            fixes() {
              const edit = { op: "set", node: nodeRef(scope, node), setting: spec.id } as const;
              const fix = misnamed === undefined ? unsafeFix : manualFix;
              return !spec.needsEdge && tryEdit(file, edit) ? [fix(`Add the input ${quote(spec.id)}`, [edit])] : [];
            },
          });
        }
      }
    }
  },
};

function starvation(scope: Scope, node: GraphNode, port: Port, { why, at, isInUse, repair }: Starvation): FindingDraft {
  const input = port.path ?? node.idAt;
  return {
    at: isInUse ? at : input,
    severity: severityAt(scope, missingInput, node),
    message: `The required input ${quote(port.id)} of ${quote(node.id)} gets nothing: ${why}`,
    related: [isInUse ? { at: input, message: "The required input." } : { at, message: "The value is lost here." }],
    // The repair brings more nodes into the run, and with them any errors of their own.
    fixes: () =>
      repair && levelOf(scope.file, missingInput) !== "error" ? [manualFix(repair.title, repair.changes)] : [],
  };
}
