import { type Fix, manualFix, type Report } from "../../../contract/rule";
import { knowsPortsOn, portsOn } from "../../../graph/model";
import { remove, replace } from "../../../syntax/changes";
import { similarNames } from "../../../text/names";
import { describeType, didYouMean, quote } from "../../../text/wording";
import type { Binding, FlowdropFile, FlowdropRule, WorkflowPort } from "../model";
import { hiddenPorts } from "../ports";

/** The data types whose difference is certain. `json`, `mixed` and a host's own types may hold anything. */
const PLAIN_TYPES = new Map([
  ...["string", "number", "boolean", "array"].map((type) => [type, type] as const),
  ["integer", "number"],
  ["float", "number"],
]);

export const invalidBinding: FlowdropRule = {
  id: "invalid-binding",
  severity: "error",
  docs: {
    summary: "An input or output of a FlowDrop workflow is not properly bound to a node's port.",
    why:
      "A server refuses a binding that names only a node or only a port (R4.c), and an entry with several bindings " +
      "(MAN-20). Where the node's type is known, a port that the node lacks (R4.d) and a port of another data " +
      "type (R4.f) are warnings.",
    fix: "Bind it to one port of one node, or leave it unbound.",
    evidence: "FlowDrop Workflow Specification 1.0-draft, R4.c, R4.d, R4.f and MAN-20.",
  },
  example: {
    dialect: "flowdrop",
    diff: `
 { "nodes": [{ "id": "chat_input.1" }],
   "input_ports": [
-    { "name": "question", "node_id": "chat_input.1" }
+    { "name": "question", "node_id": "chat_input.1", "port": "message" }
   ] }`,
  },
  checkWiring(file, report) {
    for (const port of file.workflow.flows.flatMap(({ ports }) => ports)) {
      for (const binding of port.bindings) checkBinding(file, port, binding, report);
      const [, ...extra] = port.bindings;
      if (extra.length === 0) continue;
      report({
        at: [...port.path, "bindings"],
        message: `A workflow port takes one binding, and this has ${port.bindings.length}. Keep one.`,
        fixes: () => [
          manualFix(
            "Keep the first binding, and remove the others",
            extra.flatMap(({ records }) => records).map(remove),
          ),
        ],
      });
    }
  },
};

function checkBinding(file: FlowdropFile, { side, type }: WorkflowPort, binding: Binding, report: Report): void {
  const { node, nodeId, port: portId, portPath } = binding;
  const unbind = (): Fix => manualFix("Leave the workflow port unbound", binding.records.map(remove));
  if ((nodeId === undefined) !== (portId === undefined)) {
    const [given, missing] = nodeId === undefined ? [portPath, binding.nodeIdPath] : [binding.nodeIdPath, portPath];
    const message = `The binding has ${quote(given.at(-1)!)} but no ${quote(missing.at(-1)!)}. Give both or neither.`;
    report({ at: given, message, fixes: () => [unbind()] });
  }
  if (!node || portId === undefined || !knowsPortsOn(node, side)) return;

  const ports = portsOn(node, side);
  const port = ports.find(({ id }) => id === portId);
  const [declared, actual] = [type, port?.type].map((each) => PLAIN_TYPES.get(each ?? ""));
  if (!port) {
    // A workflow's input can also fill a setting that takes no edge.
    if (side === "target" && node.definition?.inputs.some(({ id }) => id === portId)) return;
    const hidden = hiddenPorts(file, node, side);
    const exposed = ports.map(({ id }) => id).filter((id) => !hidden.has(id));
    const similar = similarNames(portId, exposed);
    const fact = `${quote(node.id)} has no ${side === "target" ? "input" : "output"} ${quote(portId)}.`;
    report({
      at: portPath,
      severity: "warning",
      message: fact + didYouMean(similar[0], "Bind the workflow port to one that it has."),
      fixes: () => [...similar.map((id) => manualFix(`Change to ${quote(id)}`, [replace(portPath, id)])), unbind()],
    });
  } else if (declared && actual && declared !== actual) {
    const message = `The workflow port is declared as ${describeType(declared)}, but ${quote(portId)} is ${describeType(actual)}. Make them agree.`;
    report({ at: portPath, severity: "warning", message });
  }
}
