import type { Rule } from "../../../contract/rule";
import type { Verdict } from "../../../contract/run";
import type { Graph, GraphNode } from "../../../graph/model";
import { ancestorsOf } from "../../../graph/traversal";
import { quote } from "../../../text/wording";
import { shortfallOf, standInFor } from "../agentflow/run";
import { CONDITION, iterationOf, START } from "../agentflow/structure";
import { stateSettersIn } from "../agentflow/variables";
import { type FlowiseWorkflow } from "../model";
import { type Placeholder, placeholdersOf, stateKeyOf } from "../references";

export const unresolvedVariable: Rule<FlowiseWorkflow> = {
  id: "unresolved-variable",
  severity: "warning",
  docs: {
    summary: "A variable in a Flowise agentflow exists, but has no value at this place.",
    why: "Flowise passes the braces on as text. `$iteration` has a value only inside an iteration, a key of the state only once a node has set it, and Start and Condition nodes have no text to give.",
    fix: "Declare the key in Start's state, or use a variable that has a value here.",
    evidence: "Runs on a Flowise 3.1.4 server.",
  },
  example: {
    dialect: "flowise",
    diff: `
 { "edges": [], "nodes": [{ "id": "reply_0", "type": "agentFlow", "data": {
   "inputParams": [{ "name": "directReplyMessage", "acceptVariable": true }],
-  "inputs": { "directReplyMessage": "{{ $iteration }}" } } }] }
+  "inputs": { "directReplyMessage": "{{ question }}" } } }] }`,
  },
  checkWiredNode({ file, graph }, node, report) {
    if (!file.workflow.agentflows.has(graph)) return;
    for (const placeholder of placeholdersOf(node)) {
      const verdict = placeholder.isRead ? judge(graph, node, placeholder) : undefined;
      if (!verdict) continue;
      const { path, start, end, name, suffix } = placeholder;
      report({
        at: { path, start, end: end + suffix.length },
        severity: verdict.severity,
        message: `${quote(name + suffix)} has no value here, so Flowise passes the braces on as text. ${verdict.why}`,
      });
    }
  },
};

function judge(graph: Graph, reader: GraphNode, placeholder: Placeholder): Verdict | undefined {
  const { name, suffix } = placeholder;
  if (name === "$iteration" && !iterationOf(graph, reader))
    return { why: "Only the nodes inside an iteration have an item." };
  const type = suffix === "" ? graph.nodesById.get(name)?.type : undefined;
  if (type === START) return { why: 'Start has no text of its own. Use "question" for the message.' };
  if (type === CONDITION) return { why: "A condition has no text of its own. Refer to the node that it tests." };

  const setters = stateSettersIn(graph).get(stateKeyOf(placeholder) ?? "");
  if (!setters || setters.some(({ isEntry }) => isEntry)) return undefined;
  // The state is handed into an iteration, so a setter before any of those around the reader will do.
  const shortfalls = [reader, ...ancestorsOf(graph, reader)].map((node) => {
    const standIns = setters.flatMap((setter) => standInFor(graph, setter, iterationOf(graph, node)) ?? []);
    return shortfallOf(graph, standIns, node);
  });
  if (shortfalls.includes(undefined)) return undefined;
  return {
    severity: shortfalls.includes("in the first round") ? "info" : undefined,
    why: `${quote(setters[0]!.id)} sets that key, but need not have run yet. Declare it in Start's state.`,
  };
}
