import { type Fix, manualFix, type Report } from "../../../contract/rule";
import { type GraphNode, portsOn, type Side, SIDES } from "../../../graph/model";
import { remove, replace } from "../../../syntax/changes";
import { parentOf, toPointer } from "../../../syntax/path";
import { asString } from "../../../syntax/value";
import { freshName } from "../../../text/names";
import { quote } from "../../../text/wording";
import { repeats } from "../../../util/collections";
import { toMachineName } from "../machine-name";
import type { FlowdropRule, WorkflowPort } from "../model";
import { RESERVED_PORTS } from "../ports";

const RESERVED_NAME = "__interrupt_id__";

export const invalidPortName: FlowdropRule = {
  id: "invalid-port-name",
  severity: "error",
  docs: {
    summary: "A FlowDrop workflow port or dynamic port has a name that a server refuses.",
    why:
      "A workflow's input or output is named with lower-case letters, digits, `_` and `-` (R4.a), once on its side (R4.b), " +
      "and never `__interrupt_id__` (R4.e). A node's dynamic port starts with a letter, goes on with letters, digits and " +
      "`_`, and cannot be both an input and an output (DYN-3). `trigger` and `tool` are reserved on both sides, " +
      "`input` and `loop_back` among inputs, and `output` and `error` among outputs.",
    fix: "Rename the port, along with whatever uses it.",
    evidence: "FlowDrop Workflow Specification 1.0-draft, R4.a, R4.b, R4.e and DYN-3.",
  },
  example: {
    dialect: "flowdrop",
    diff: `
 { "nodes": [{ "id": "chat_input.1" }],
   "input_ports": [
-    { "name": "User Question", "node_id": "chat_input.1", "port": "message" }
+    { "name": "user_question", "node_id": "chat_input.1", "port": "message" }
   ] }`,
  },
  checkWiring({ workflow }, report) {
    for (const { graph, ports } of workflow.flows) {
      checkWorkflowPorts(ports, report);
      for (const node of graph.nodes) checkDynamicPorts(node, report);
    }
  },
};

function checkWorkflowPorts(ports: readonly WorkflowPort[], report: Report): void {
  const taken = new Set(ports.map(({ name }) => name));
  // Callers use the name, so changing it is the author's decision.
  const renaming = ({ namePath }: WorkflowPort, name: string): Fix[] => {
    const wanted = toMachineName(name);
    const free = wanted && taken.has(wanted) ? freshName(wanted, (each) => taken.has(each)) : wanted;
    return free ? [manualFix(`Rename the port to ${quote(free)}`, [replace(namePath, free)])] : [];
  };
  for (const port of ports) {
    const { name, namePath } = port;
    if (typeof name !== "string" || (/^[a-z0-9_-]+$/.test(name) && name !== RESERVED_NAME)) continue;
    const advice = name === RESERVED_NAME ? "It is reserved." : 'Use lower-case letters, digits, "_" and "-".';
    const message = `A workflow port cannot be named ${quote(name)}. ${advice}`;
    report({ at: namePath, message, fixes: () => renaming(port, name) });
  }
  const keyOf = ({ name, path }: WorkflowPort): string | undefined =>
    typeof name === "string" ? toPointer([...parentOf(path), name]) : undefined;
  for (const [port, first] of repeats(ports, keyOf)) {
    const name = asString(port.name) ?? "";
    report({
      at: port.namePath,
      message: `Another workflow ${port.side === "target" ? "input" : "output"} is named ${quote(name)}. Rename or remove one.`,
      related: [{ at: first.namePath, message: "The first port of that name." }],
      fixes: () => [...renaming(port, name), manualFix("Remove this port with all its settings", [remove(port.path)])],
    });
  }
}

function checkDynamicPorts(node: GraphNode, report: Report): void {
  const inputs = new Map(node.inputs.filter((port) => port.idPath).map((port) => [port.id, port]));
  for (const side of SIDES) {
    for (const { id, idPath } of portsOn(node, side)) {
      if (!idPath) continue;
      const advice = adviceOnDynamicName(id, side);
      const input = side === "source" ? inputs.get(id) : undefined;
      if (advice !== undefined) {
        report({ at: idPath, message: `A dynamic port cannot be named ${quote(id)}. ${advice}` });
      } else if (input) {
        report({
          at: idPath,
          message: `${quote(id)} names both a dynamic input and a dynamic output of ${quote(node.id)}. Rename one.`,
          related: [{ at: input.idPath!, message: "The input of that name." }],
        });
      }
    }
  }
}

function adviceOnDynamicName(name: string, side: Side): string | undefined {
  if (RESERVED_PORTS[side].includes(name)) return "It is reserved for a port of FlowDrop's own. Choose another name.";
  return /^[A-Za-z]\w*$/.test(name) ? undefined : 'Start with a letter, and go on with letters, digits and "_".';
}
