import { type Fix, manualFix, type Rule } from "../../../contract/rule";
import { set } from "../../../syntax/changes";
import { quote, quoteList } from "../../../text/wording";
import { groupBy } from "../../../util/collections";
import type { IdList } from "../id-lists";
import { linksFrom, type RagflowFile, type RagflowWorkflow, routesOf, type Step } from "../model";
import { isDestination, redrawRoutes } from "../routes";

export const routeMismatch: Rule<RagflowWorkflow> = {
  id: "route-mismatch",
  severity: "error",
  docs: {
    summary: "A case of a RAGFlow Switch leads somewhere other than its edges show.",
    why: "A Switch follows the ids in its settings, never its edges. Its handles are numbered by position, so removing a case leaves the later edges on the wrong ones.",
    fix: "Redraw the edges to follow the routes, or route the case as its edges are drawn.",
    evidence: "RAGFlow's `agent/component/switch.py` and `web/src/pages/agent/utils.ts`.",
  },
  example: {
    dialect: "ragflow",
    diff: `
 { "graph": { "nodes": [
     { "id": "Switch:Fork", "data": { "label": "Switch", "form": { "end_cpn_ids": ["Message:No"] } } },
     { "id": "Message:Yes", "data": { "label": "Message" } },
     { "id": "Message:No", "data": { "label": "Message" } }],
   "edges": [
-    { "source": "Switch:Fork", "sourceHandle": "end_cpn_ids", "target": "Message:Yes" }
+    { "source": "Switch:Fork", "sourceHandle": "end_cpn_ids", "target": "Message:No" }
   ] } }`,
  },
  checkWiring(file, report) {
    const { workflow } = file;
    if (workflow.isLegacy) return;
    for (const step of workflow.steps.values()) {
      if (step.operator !== "Switch" || !step.form) continue;
      const byHandle = groupBy(linksFrom(workflow, step.node.id), ({ handle }) => handle);
      for (const route of step.form.routes) {
        const links = (byHandle.get(route.name) ?? []).filter(({ target }) => isDestination(workflow, target));
        const drawn = [...new Set(links.map(({ target }) => target))];
        const routed = [...route.ids].filter((id) => isDestination(workflow, id));
        if (drawn.length === routed.length && drawn.every((id) => route.ids.has(id))) continue;
        const leads = routed.length > 0 ? `leads to ${quoteList(routed, "and")}` : "leads to no node";
        const shows = drawn.length > 0 ? `its edges go to ${quoteList(drawn, "and")}` : "it has no edge";
        report({
          at: route.path,
          message: `${quote(route.name)} of ${quote(step.node.id)} ${leads}, but ${shows}. The engine ignores the edges: make the two agree.`,
          related: links.map(({ edge }) => ({ at: edge!.path, message: "An edge of this case." })),
          fixes: () => [...redraw(file, step), ...(drawn.length > 0 ? [reroute(step, route, drawn)] : [])],
        });
      }
    }
  },
};

function redraw(file: RagflowFile, { node, form }: Step): Fix[] {
  const changes = redrawRoutes(file, node.id, form!.routes);
  return changes ? [manualFix("Redraw the Switch's edges to follow its routes", changes)] : [];
}

function reroute(step: Step, route: IdList, targets: readonly string[]): Fix {
  const copies = routesOf(step).filter(({ name }) => name === route.name);
  return manualFix(
    "Route this case as its edges are drawn",
    copies.map(({ path }) => set(path, targets)),
  );
}
