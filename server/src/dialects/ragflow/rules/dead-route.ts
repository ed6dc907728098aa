import { similarNames } from "../../../graph/names";
import { didYouMean, quote } from "../../../graph/wording";
import { replace } from "../../../json/changes";
import { manualFix, type Rule, unsafeFix } from "../../rule";
import { dropEntry } from "../id-lists";
import { linksFrom, type RagflowWorkflow } from "../model";

export const deadRoute: Rule<RagflowWorkflow> = {
  id: "dead-route",
  severity: "error",
  docs: {
    summary: "A case of a RAGFlow Switch leads to a node that does not exist.",
    why: "A Switch follows the ids in its own settings, and the editor can leave one behind when a node is deleted. The run fails when that case is taken.",
    fix: "Remove the id from both copies of the case, or correct it.",
  },
  check({ workflow }, report) {
    const { steps, components, isLegacy, layout } = workflow;
    // Without a canvas the routes are the edges, and `dangling-edge` reports them.
    if (isLegacy || !layout.canvasPath) return;
    for (const { node, operator, form, params } of steps.values()) {
      if (operator !== "Switch") continue;
      const routes = [...(form?.routes ?? []), ...(params?.routes ?? [])];
      for (const { name, entries, ids } of routes) {
        for (const { id, path } of entries) {
          if (steps.has(id) || components.has(id)) continue;
          const drawn = linksFrom(workflow, node.id).filter(
            ({ handle, target }) => handle === name && steps.has(target),
          );
          const [meant] = similarNames(
            id,
            drawn.flatMap(({ target }) => (ids.has(target) ? [] : target)),
          );
          report({
            at: path,
            message: `${quote(name)} of ${quote(node.id)} leads to ${quote(id)}, which is not a node.${didYouMean(meant)}`,
            fixes() {
              const copies = routes.flatMap((route) =>
                route.name === name ? route.entries.filter((each) => each.id === id) : [],
              );
              const removal = (meant ? manualFix : unsafeFix)("Remove it from the route", copies.map(dropEntry));
              if (meant === undefined) return [removal];
              return [
                manualFix(
                  `Change it to ${quote(meant)}`,
                  copies.map((each) => replace(each.path, meant)),
                ),
                removal,
              ];
            },
          });
        }
      }
    }
  },
};
