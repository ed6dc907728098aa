import { type Fix, manualFix, type Rule, unsafeFix } from "../../../contract/rule";
import { replace } from "../../../syntax/changes";
import { similarNames } from "../../../text/names";
import { didYouMean, quote } from "../../../text/wording";
import { dropEntries } from "../id-lists";
import { linksFrom, type RagflowWorkflow, routesOf, type Step } from "../model";
import { deadEntriesOf } from "../routes";

export const deadRoute: Rule<RagflowWorkflow> = {
  id: "dead-route",
  severity: "error",
  docs: {
    summary: "A case of a RAGFlow Switch leads to a node that does not exist.",
    why: "A Switch follows the ids in its own settings, and the editor can leave one behind when a node is deleted. The run fails when that case is taken.",
    fix: "Remove the id from both copies of the case, or correct it.",
    evidence: "RAGFlow's `agent/component/switch.py` and `agent/canvas.py`.",
  },
  example: {
    dialect: "ragflow",
    diff: `
 { "graph": { "nodes": [
   { "id": "Message:Reply", "data": { "label": "Message" } },
   { "id": "Switch:Fork", "data": { "label": "Switch", "form": {
-    "end_cpn_ids": ["Message:Reply", "Agent:Deleted"]
+    "end_cpn_ids": ["Message:Reply"]
   } } }] } }`,
  },
  checkWiring({ workflow }, report) {
    // Without a canvas the routes are the edges, and `dangling-edge` reports them.
    if (workflow.isLegacy || !workflow.layout.canvasPath) return;
    for (const step of workflow.steps.values()) {
      for (const { route, id, path } of deadEntriesOf(workflow, step)) {
        const unrouted = linksFrom(workflow, step.node.id).flatMap(({ handle, target }) =>
          handle === route.name && workflow.steps.has(target) && !route.ids.has(target) ? target : [],
        );
        const [meant] = similarNames(id, unrouted);
        const advice = didYouMean(meant, "Name an existing node, or remove it from the route.");
        report({
          at: path,
          message: `${quote(route.name)} of ${quote(step.node.id)} leads to ${quote(id)}, which is not a node.${advice}`,
          fixes: () => fixesFor(step, route.name, id, meant),
        });
      }
    }
  },
};

function fixesFor(step: Step, name: string, id: string, meant: string | undefined): Fix[] {
  const copies = routesOf(step).filter((route) => route.name === name && route.ids.has(id));
  const fixes: Fix[] = [];
  if (meant !== undefined) {
    const entries = copies.flatMap((route) => route.entries.filter((entry) => entry.id === id));
    const changes = entries.map(({ path }) => replace(path, meant));
    fixes.push(manualFix(`Change it to ${quote(meant)}`, changes));
  }
  if (copies.every(({ ids }) => ids.size > 1)) {
    const changes = dropEntries(copies, (each) => each === id);
    fixes.push((meant === undefined ? unsafeFix : manualFix)("Remove it from the route", changes));
  }
  return fixes;
}
