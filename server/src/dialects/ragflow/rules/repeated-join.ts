import type { Rule } from "../../../contract/rule";
import { quote, quoteList } from "../../../text/wording";
import type { RagflowWorkflow } from "../model";
import type { Station } from "../run/flow";
import type { Repeat } from "../run/rehearsal";
import { surveyOf } from "../run/survey";

export const repeatedJoin: Rule<RagflowWorkflow> = {
  id: "repeated-join",
  severity: "warning",
  docs: {
    summary: "Parallel branches meet at a RAGFlow node, which then runs once for each.",
    why: "The Python engine does not wait at a join. The node runs when the first branch arrives, without the other's result, and again for the next, as does all that follows it. Only a prompt or message that refers to the later branch holds its node back, and not after a UserFillUp. The Go engine waits. Where the way there passes two Switches that test the same thing, no run may take it, so this is information.",
    fix: "Put the branches in a row, or have the node's prompt or message refer to the last node of each.",
    evidence: "Runs of the scheduler in RAGFlow's `agent/canvas.py`; `internal/agent/canvas/scheduler.go`.",
  },
  example: {
    dialect: "ragflow",
    diff: `
 { "components": {
-  "begin": { "obj": { "component_name": "Begin" }, "downstream": ["Message:Done", "Invoke:Notify"] },
+  "begin": { "obj": { "component_name": "Begin" }, "downstream": ["Invoke:Notify"] },
   "Invoke:Notify": { "obj": { "component_name": "Invoke" }, "downstream": ["Message:Done"] },
   "Message:Done": { "obj": { "component_name": "Message", "params": { "content": ["Done."] } } } } }`,
  },
  checkWiring(file, report) {
    for (const [station, repeat] of surveyOf(file)?.repeats ?? []) {
      report({
        at: station.node.idAt,
        severity: repeat.isDoubtful ? "info" : undefined,
        message: describe(station, repeat),
      });
    }
  },
};

function describe({ node, container }: Station, { after, isStaggered }: Repeat): string {
  const ids = after.map((each) => each.node.id);
  if (node === container?.start?.node) {
    return `${quoteList(ids, "and")} both end a round of ${quote(container.node.id)}, and the Python engine starts the next after each. Lead the branches into one last node.`;
  }
  const order = isStaggered
    ? `after ${quote(ids[0]!)}, and again after ${quote(ids[1]!)}`
    : `once for each of ${quoteList(ids, "and")}`;
  return `The Python engine does not wait for both branches into ${quote(node.id)}: it runs ${order}. Put the branches in a row.`;
}
