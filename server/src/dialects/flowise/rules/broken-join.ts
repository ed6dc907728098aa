import type { Rule } from "../../../contract/rule";
import type { Verdict } from "../../../contract/run";
import type { GraphNode } from "../../../graph/model";
import { quote } from "../../../text/wording";
import { agentflowRun, nodesRunIn, whyForgotten, whyStalled } from "../agentflow/run";
import { schedulesOf } from "../agentflow/scheduler";
import { agentflowsIn, type FlowiseWorkflow } from "../model";

export const brokenJoin: Rule<FlowiseWorkflow> = {
  id: "broken-join",
  severity: "warning",
  docs: {
    summary: "A node of a Flowise agentflow that several edges enter runs twice, or is left waiting.",
    why: "Flowise takes edges for alternatives when they come from the same decision, and otherwise waits for all. So parallel steps within one branch each run the node that joins them, a loop into one of two parallel steps leaves it waiting, and a pause for a person forgets what was under way.",
    fix: "Put the steps one after the other, or loop back to where they part.",
    evidence: "Runs on a Flowise 3.1.4 server.",
  },
  example: {
    dialect: "flowise",
    diff: `
 { "nodes": [{ "id": "if_0", "type": "agentFlow", "data": { "name": "conditionAgentflow" } }, { "id": "a" }, { "id": "b" }, { "id": "pay" }],
   "edges": [{ "source": "if_0", "sourceHandle": "if_0-output-0", "target": "a" }, { "source": "a", "target": "b" },
-    { "source": "a", "target": "pay" },
     { "source": "b", "target": "pay" }] }`,
  },
  checkWiring(file, report) {
    for (const { graph } of agentflowsIn(file)) {
      const { unreached } = agentflowRun(graph);
      for (const { traces } of schedulesOf(graph).values()) {
        const ran = nodesRunIn(traces);
        // If a loop can run the awaited node again, only a decision keeps it from running, as in the first round.
        const rerun = new Set(traces.flatMap(({ laterRounds }) => [...laterRounds.keys()]));
        const found = new Map<GraphNode, Verdict>();
        const add = (node: GraphNode, verdict: Verdict): void => {
          if (!unreached.has(node) && (!found.has(node) || !verdict.severity)) found.set(node, verdict);
        };
        for (const { turns, stalled, forgotten, repeated } of traces) {
          for (const [node, [one, other]] of repeated) {
            add(node, {
              why: `runs twice, after ${quote(one.id)} and again after ${quote(other.id)}. Below a decision, Flowise does not wait for parallel steps. Put them one after the other.`,
            });
          }
          for (const [node, pause] of forgotten) add(node, { why: `can be passed over. ${whyForgotten(pause)}` });
          for (const [node, awaited] of stalled) {
            if (!ran.has(awaited) || forgotten.has(node)) continue;
            if (turns.has(node) && turns.has(awaited) && !rerun.has(awaited)) {
              add(node, {
                why: `is left waiting for ${quote(awaited.id)}, which does not run as often as its other inputs. A loop must go back to where they part.`,
              });
            } else {
              add(node, {
                severity: "info",
                why: `does not run on every branch that leads to it. ${whyStalled(awaited)}`,
              });
            }
          }
        }
        for (const [node, { why, severity }] of found)
          report({ at: node.idAt, severity, message: `${quote(node.id)} ${why}` });
      }
    }
  },
};
